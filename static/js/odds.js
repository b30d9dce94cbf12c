// Keeps odds up to date with the form they belong to, without disturbing whoever is reading them.
import { morph } from "./morph.js";

// Each turn brings a new form, and the panels opened in the last one should still be open.
const opened = new Set();

function refresh(scope) {
  for (const odds of scope?.querySelectorAll("[data-odds]") ?? []) htmx.trigger(odds, "odds:stale");
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    for (const panel of fragment.querySelectorAll("details[data-remember]")) {
      panel.open = opened.has(panel.dataset.remember);
    }
    morph(target, fragment);
    return [...target.children];
  },
  onEvent(name, { detail }) {
    // A refused question comes back with its messages, to be shown like any answer.
    if (name === "htmx:beforeSwap" && detail.xhr.status === 400) {
      Object.assign(detail, { shouldSwap: true, isError: false });
    }
  },
});

function remember({ target }) {
  const name = target.dataset.remember;
  if (name && target.open) opened.add(name);
  else if (name) opened.delete(name);
}

document.addEventListener("toggle", remember, true);
document.addEventListener("input", ({ target }) => refresh(target.form));
document.body.addEventListener("live:updated", () => refresh(document));
htmx.onLoad((loaded) => loaded === document.body && refresh(document));
