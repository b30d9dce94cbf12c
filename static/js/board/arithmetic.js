// Fetches the steps that the board leaves out of a long entry, as each result is opened.

function fetchSteps(result) {
  const steps = result.querySelector(":scope[open] > [data-from]");
  if (steps) htmx.ajax("GET", steps.dataset.from, { source: steps, target: steps, swap: "morph" });
}

document.addEventListener("toggle", ({ target }) => fetchSteps(target), true);
// What the viewer may read of them changes as the GM reveals and hides.
document.body.addEventListener("live:updated", () => document.querySelectorAll(".event[open]").forEach(fetchSteps));
