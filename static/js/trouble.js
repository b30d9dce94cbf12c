// Says why a request failed, without touching the rest of the page.

export const trouble = document.getElementById("trouble");
const TROUBLES = { 401: "signedOut", 403: "forbidden", 404: "missing", 429: "busy", 503: "unsaved" };

export function report(text) {
  const notice = document.querySelector("dialog[open] #drawer-notice") ?? trouble;
  notice.textContent = text;
}

export function reportStatus(status) {
  report(trouble.dataset[TROUBLES[status] ?? "failed"]);
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") trouble.textContent = "";
});
// A `data-quiet` element asks in the background. Its failures, and a redirect to sign in, must
// not disturb someone who is filling in a form.
const isQuiet = (element) => element.hasAttribute("data-quiet");
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (isQuiet(event.target) && (xhr.status >= 400 || xhr.getResponseHeader("HX-Redirect"))) event.preventDefault();
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => isQuiet(target) || report(trouble.dataset.offline));
}
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
  if (explained) report(explained);
  else reportStatus(xhr.status);
});
