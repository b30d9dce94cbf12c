// Keeps odds up to date with the form they belong to, without disturbing whoever is reading them.
import { morph } from "./morph.js";

// Each turn brings a new form, whose panels should be as the last one's were left.
const opened = new Map();

function refresh(scope) {
  for (const odds of scope?.querySelectorAll("[data-odds]") ?? []) {
    // While a GM views the board as a player, its forms are disabled and so have no values to send.
    if (!odds.closest(":disabled")) htmx.trigger(odds, "odds:stale");
  }
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    for (const panel of fragment.querySelectorAll("details[data-remember]")) {
      panel.open = opened.get(panel.dataset.remember) ?? panel.open;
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
  if (target.dataset.remember) opened.set(target.dataset.remember, target.open);
}

document.addEventListener("toggle", remember, true);
document.addEventListener("input", ({ target }) => refresh(target.form));
document.addEventListener("spend:changed", ({ target }) => refresh(target));
document.body.addEventListener("live:bound", () => refresh(document));
document.addEventListener("form:fetched", ({ target }) => refresh(target));
htmx.onLoad(refresh);
document.addEventListener("htmx:confirm", (event) => event.target.matches(":not([open]) > [data-while-open]") && event.preventDefault());
