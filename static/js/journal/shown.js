// Puts what the GM is showing over a live page. It is loaded only once something is shown.

const onScreen = document.body.classList.contains("tv");
let wanted = "";

/** Show what is at this address, or nothing if it is empty. */
export async function show(url) {
  if (url === wanted) return;
  wanted = url;
  const answer = url && (await fetch(onScreen ? `${url}&screen` : url, { redirect: "error" }).catch(() => null));
  const html = answer?.ok ? await answer.text() : "";
  if (url !== wanted) return;
  // So that the next push tries again.
  if (url && !answer?.ok) wanted = null;
  document.getElementById("shown")?.remove();
  document.getElementById("main").insertAdjacentHTML("afterbegin", html);
  const shown = document.getElementById("shown");
  if (shown) open(shown);
}

function open(shown) {
  htmx.process(shown);
  const dialog = shown.querySelector("dialog");
  const { since } = shown.dataset;
  if (!dialog || (!onScreen && localStorage.dismissed === since)) return;
  const dismiss = () => (localStorage.dismissed = since);
  dialog.addEventListener("close", dismiss);
  // Or it would open again over the page that a link in it leads to.
  dialog.addEventListener("click", ({ target }) => target.closest("a") && dismiss());
  dialog.showModal();
  if (!onScreen) return;
  shown.addEventListener("load", () => fit(dialog), true);
  fit(dialog);
}

// Nobody scrolls a TV, so a long page gets smaller type.
function fit(dialog) {
  for (let rem = 2; rem >= 0.75; rem -= 0.125) {
    dialog.style.setProperty("--shown-size", `${rem}rem`);
    if (dialog.scrollHeight <= dialog.clientHeight) return;
  }
}
