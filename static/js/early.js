// On a slow network a page is drawn before its scripts have run. What is typed or pressed meanwhile waits for them.
(() => {
  const loading = new AbortController();
  const typed = new Set();
  let press = null;

  const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal: loading.signal });

  // Only the last press counts, since nothing on the page has answered the earlier ones.
  function hold(event, again) {
    event.preventDefault();
    event.stopPropagation();
    press = again;
  }

  listen("input", ({ target }) => typed.add(target));
  listen("submit", (event) => hold(event, () => event.target.requestSubmit()));
  listen("click", (event) => {
    const button = event.target.closest("button, [type=submit]");
    if (button) hold(event, () => button.click());
  });

  // The window hears this after the document, where htmx starts.
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const field of typed) field.dispatchEvent(new Event("input", { bubbles: true }));
    press?.();
  });
})();
