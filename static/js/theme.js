// Loaded before the page is drawn, so that a chosen theme doesn't flash.
(() => {
  const root = document.documentElement;
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const now = root.dataset.theme ?? preferred;
    localStorage.theme = root.dataset.theme = now === "dark" ? "light" : "dark";
  });
})();
