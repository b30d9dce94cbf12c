// Keeps each answer in the page's address as it is given, so that a reload loses nothing,
// and works the plus and minus buttons.
import { report } from "../trouble.js";

const UNKEPT = ["csrfmiddlewaretoken", "submission", "file"];

htmx.config.refreshOnHistoryMiss = true;

function address(step) {
  const answers = new FormData(document.getElementById("hero-form"));
  for (const name of UNKEPT) answers.delete(name);
  answers.set("step", step);
  return `${location.pathname}?${new URLSearchParams(answers)}`;
}

const here = () => address(document.getElementById("hero").dataset.step);

function count() {
  for (const share of document.querySelectorAll(".share")) {
    const boxes = [...share.querySelectorAll("input")];
    const left = (share.dataset.total ?? Infinity) - boxes.reduce((sum, box) => sum + (Number(box.value) || 0), 0);
    const shown = share.querySelector("output");
    shown?.replaceChildren(left);
    shown?.parentElement.classList.toggle("hot", left > 0);
    // Not `disabled`, which would drop the keyboard's focus.
    for (const { value, dataset, previousElementSibling: minus, nextElementSibling: plus } of boxes) {
      minus.ariaDisabled = Number(value) <= dataset.min;
      plus.ariaDisabled = Number(value) >= dataset.max || left <= 0;
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-by]");
  if (!button || button.ariaDisabled === "true") return;
  const box = button.parentElement.querySelector("input");
  box.value = (Number(box.value) || 0) + Number(button.dataset.by);
  for (const name of ["input", "change"]) box.dispatchEvent(new Event(name, { bubbles: true }));
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "hero-form") return;
  history.replaceState(history.state, "", here());
  count();
  if (target.name === "emblem") document.querySelector("#face .portrait").dataset.emblem = target.nextElementSibling.dataset.emblem;
});

// Back and "So far" take this screen's answers along.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "so-far") detail.path = here();
  if (detail.elt.id === "back") detail.path = address(new URL(detail.elt.href).searchParams.get("step"));
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "hero") return;
  report("");
  count();
});
document.addEventListener("page:replaced", count);
count();
