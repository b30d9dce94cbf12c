// Tapping a statistic fills in the sheet's Check form and sends it. The result opens over the page.
// On a phone, all but the essentials start folded.
import { wasTouched } from "../drafts.js";

const rolled = document.getElementById("rolled");
let tapped = null;

function roll(button) {
  const form = document.getElementById("check-form");
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.roll))) {
    form.elements[name].value = value;
    form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
  }
  tapped = form.checkValidity() ? button : null;
  if (!tapped) form.closest("details").open = true;
  form.requestSubmit();
}

function showResult({ detail }) {
  if (!tapped || detail.elt.id !== "check-form") return;
  tapped = null;
  rolled.hidden = detail.xhr.status !== 200;
  if (rolled.hidden) return;
  const result = document.querySelector("#checking .event").cloneNode(true);
  document.getElementById("rolled-result").replaceChildren(result);
}

function unfoldToPrint() {
  const folded = document.querySelectorAll(".fold:not([open])");
  for (const fold of folded) fold.open = true;
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
}

if (matchMedia("screen and (max-width: 50rem)").matches) {
  for (const fold of document.querySelectorAll(".fold")) fold.open = [...fold.querySelectorAll("form")].some(wasTouched);
}
addEventListener("beforeprint", unfoldToPrint);
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-roll]")) roll(target);
  else if (target.matches("#rolled .dismiss") || !rolled.contains(target)) rolled.hidden = true;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") rolled.hidden = true;
});
document.addEventListener("htmx:afterRequest", showResult);
