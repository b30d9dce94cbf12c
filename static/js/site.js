// Small behaviours that any page can ask for with an attribute.
import "./fields.js";
import "./keys.js";
import "./live.js";
import "./search.js";
import "./sending.js";
import "./trouble.js";
import "./turns.js";

const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = when.format(new Date(time.dateTime));
  }
}

// The server answers before the second half of a double click, which would then be a new action.
function ignoreSecondClick(event) {
  const button = event.target.closest("button");
  const posts = button?.matches("[hx-post], form:not([method=dialog]) :not([type=button])");
  if (posts && event.detail > 0 && event.detail % 2 === 0) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// The newer clipboard API is missing over plain HTTP, which is how a table's own network is served.
function copyFieldBefore(button) {
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
}

function click(event) {
  const target = event.target.closest("button, a, input") ?? event.target;
  const { confirm: question, open: dialog } = target.dataset;
  if (question && !confirm(question)) event.preventDefault();
  if (dialog) document.getElementById(dialog).showModal();
  if ("print" in target.dataset) print();
  if (target.dataset.copy) copyFieldBefore(target);
  if (target.matches(".toast")) target.textContent = "";
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(target) && !target.closest(".menu label")) menu.open = false;
  }
}

document.addEventListener("click", ignoreSecondClick, true);
document.addEventListener("click", click);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
  for (const toast of document.querySelectorAll(".toast")) toast.textContent = "";
});
document.body.addEventListener("live:updated", showLocalTimes);
document.addEventListener("page:replaced", showLocalTimes);
showLocalTimes();
