// Help with forms: more rows, a filter over long lists of checkboxes, and arrow keys for numbers.

const FILTER_FROM = 10;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// The last row is always a new one, so it is the pattern. With no row `below`, it goes at the end.
function addRow(field, below) {
  const body = field.querySelector("tbody");
  const row = body.lastElementChild.cloneNode(true);
  for (const control of row.querySelectorAll("[name]")) {
    if (control.localName === "select") control.selectedIndex = Math.max(0, [...control.options].findIndex((o) => o.defaultSelected));
    else if (control.type === "checkbox") control.checked = control.defaultChecked;
    else control.value = control.defaultValue;
  }
  body.insertBefore(row, below);
  renumber(body, field.dataset.rows);
  for (const button of field.querySelectorAll("[data-add-row]")) {
    button.disabled = body.rows.length >= Number(field.dataset.maxRows);
  }
  row.querySelector("[name]").focus();
}

function renumber(body, prefix) {
  for (const [index, row] of [...body.rows].entries()) {
    for (const control of row.querySelectorAll("[name]")) {
      control.name = prefix + control.name.slice(prefix.length).replace(/^-\d+-/, `-${index}-`);
    }
  }
}

function addFilter(options) {
  const labels = [...options.querySelectorAll("label:has([data-filterable])")];
  const name = options.closest("[data-filter-label]")?.dataset.filterLabel;
  if (labels.length < FILTER_FROM || !name || options.querySelector(".filter")) return;
  const filter = Object.assign(document.createElement("input"), {
    type: "search",
    className: "filter",
    placeholder: name,
    ariaLabel: name,
  });
  filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  filter.addEventListener("input", () => {
    for (const label of labels) label.hidden = !fold(label.textContent).includes(fold(filter.value));
  });
  options.prepend(filter);
}

function addFilters() {
  document.querySelectorAll(".options").forEach(addFilter);
}

function stepNumber(event, box, step) {
  if (!step || !box.matches("[data-number]") || !/^[+-]?\d*$/.test(box.value)) return;
  event.preventDefault();
  const { min = -Infinity, max = Infinity } = box.dataset;
  box.value = Math.min(max, Math.max(min, (Number(box.value) || 0) + step));
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("keydown", (event) => stepNumber(event, event.target, { ArrowUp: 1, ArrowDown: -1 }[event.key]));
document.addEventListener("click", (event) => {
  const { target } = event;
  const stepper = target.closest("[data-step-by]");
  if (stepper) stepNumber(event, stepper.parentElement.querySelector("input"), Number(stepper.dataset.stepBy));
  if (target.matches("[data-add-row]")) addRow(target.closest("[data-rows]"), target.closest("tr"));
});
document.addEventListener("htmx:afterSwap", addFilters);
document.addEventListener("form:fetched", ({ target }) => {
  addFilters();
  for (const filter of target.querySelectorAll("input.filter")) filter.dispatchEvent(new Event("input"));
});
document.addEventListener("page:replaced", addFilters);
addFilters();
