// The board's story: its arithmetic and the GM's notes are fetched as they are opened, and a player's own blow is shown large.

const FLASH_MS = 3_000;

const newest = () => document.querySelector("#story > :is(.routine, .moments)");
const ownBlows = () => document.querySelector(".own-blows");
const numberOf = (blows) => Number(blows?.id.split("-").pop() ?? 0);
let [first, flashed] = [newest(), numberOf(ownBlows())];

// Asking the story itself would lay the page out before its time.
let isScrolled = false;

function fetchSteps(moment) {
  const steps = moment.querySelector?.(":scope[open] > [data-from]");
  if (steps) htmx.ajax("GET", steps.dataset.from, { source: steps, target: steps, swap: "morph" });
}

function toTop(selector) {
  if (isScrolled) document.querySelector(selector)?.scrollTo(0, 0);
}

function follow() {
  // What the viewer may read of them changes as the GM reveals, hides and writes.
  document.querySelectorAll(".moment[open], #gm-notes[open]").forEach(fetchSteps);
  // The story stays put only while someone is reading it.
  if (newest() !== first) toTop("#story:not(:hover, :focus-within)");
  first = newest();
  // After an Undo, an older blow comes back. It is no news.
  const blows = ownBlows();
  if (numberOf(blows) <= flashed) return;
  flashed = numberOf(blows);
  blows.dataset.shown = "";
  setTimeout(() => delete blows.dataset.shown, FLASH_MS);
}

document.addEventListener("toggle", ({ target }) => fetchSteps(target), true);
document.addEventListener("scroll", ({ target }) => target.id === "story" && (isScrolled = target.scrollTop > 0), true);
document.addEventListener("click", () => ownBlows()?.removeAttribute("data-shown"));
document.body.addEventListener("live:updated", follow);
document.body.addEventListener("live:answered", () => toTop("#story"));
