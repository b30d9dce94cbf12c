// Builds a Megazoria spend. Its rows are the model: after every change they are written, as the
// rules' own Plan, to the form's `plan` field, and the form fires "spend:changed".
// A button inside the form with a `data-plan` puts that plan in place of the rows.

const OPPOSITE = { close_in: "back_off", back_off: "close_in" };
const prepared = new WeakSet();
// Each worded choice's plan, as the rows write it.
const plans = new WeakMap();

const all = (root, selector) => [...root.querySelectorAll(selector)];
const rows = (form, list) => all(form, `[data-list=${list}] > *`);
const isOff = (button) => button.ariaDisabled === "true";

function valueOf(field) {
  if (field.localName === "output") return Number(field.value);
  if (field.matches(".segments")) return JSON.parse(field.querySelector("[aria-pressed=true]").dataset.set);
  return field.value;
}

function press(segments, chosen) {
  for (const button of segments.children) button.ariaPressed = String(button === chosen);
}

function readRow(row) {
  const line = Object.fromEntries(all(row, "[data-field]").map((field) => [field.dataset.field, valueOf(field)]));
  const check = Object.fromEntries(all(row, "[data-check]").map((field) => [field.dataset.check, field.value]));
  if (check.difficulty) line.check = { ...check, difficulty: Number(check.difficulty) };
  return row.dataset.move ? { move: row.dataset.move, ...line } : line;
}

function addRow(form, kind, line = {}) {
  const template = form.querySelector(`template[data-row=${kind}]`);
  const row = document.importNode(template.content.firstElementChild, true);
  form.querySelector(`[data-list=${template.dataset.into}]`).append(row);
  offerFaces(form, row);
  for (const field of all(row, "[data-field]")) {
    const value = line[field.dataset.field];
    if (field.matches(".segments")) {
      press(field, field.querySelector(`[data-set="${value}"]:not([hidden])`) ?? field.firstElementChild);
    } else if (value !== undefined) field.value = value;
  }
  for (const field of all(row, "[data-check]")) field.value = line.check?.[field.dataset.check] ?? field.value;
  return row;
}

function fill(form, { dominations = [], disarms = [], hits = [] }) {
  for (const row of all(form, ".line-item")) row.remove();
  const lines = [...dominations.map((line) => [line.move, line]), ...disarms.map((line) => ["disarm", line]), ...hits.map((line) => ["hit", line])];
  // A spend that was being built may have a line that the fight no longer offers.
  for (const [kind, line] of lines) if (form.querySelector(`template[data-row=${kind}]`)) addRow(form, kind, line);
}

// A weapon picked up deals the blows, so the faces on offer are its own.
function offerFaces(form, row) {
  const faces = row.querySelector("[data-field=face]");
  if (!faces) return;
  const weapon = form.querySelector("[data-move=pick_up] [data-field=detail]")?.value ?? "";
  for (const face of all(faces, "[data-weapon]")) face.hidden = face.dataset.weapon !== weapon;
  if (faces.querySelector("[aria-pressed=true][hidden]")) press(faces, faces.firstElementChild);
  faces.parentElement.hidden = !faces.querySelector("[data-weapon]:not([hidden])");
}

function costOf(row) {
  const extras = all(row, "output").reduce((sum, output) => sum + valueOf(output), 0);
  return Number(row.dataset.cost ?? 1) + extras + all(row, "[data-weapon][aria-pressed=true]").length;
}

function leftIn(form) {
  return all(form, ".line-item").reduce((left, row) => left - costOf(row), Number(form.dataset.budget));
}

// The power that would give up a success, other than the one being raised.
function sparePower(form, button) {
  const own = button.closest(".stepper");
  return all(form, "[data-field=power]").findLast((power) => valueOf(power) > 0 && !own?.contains(power));
}

function costsOne(button) {
  const { add, step, weapon } = button.dataset;
  const firstFace = weapon !== undefined && !button.parentElement.querySelector("[data-weapon][aria-pressed=true]");
  return add !== undefined || step === "1" || firstFace;
}

// With a single success, a new line takes the place of the only one.
function replaces(form, button) {
  return form.dataset.budget === "1" && ("add" in button.dataset || "toggle" in button.dataset);
}

function isBarred(form, button, left) {
  const { add, limit, step } = button.dataset;
  const count = (move) => all(form, `[data-move="${move}"]`).length;
  if (step === "-1") return valueOf(button.nextElementSibling) === 0;
  if (limit && form.dataset.budget !== "1" && (count(add) >= Number(limit) || count(OPPOSITE[add]))) return true;
  if (replaces(form, button)) return false;
  if (button.dataset.cost) return left + all(form, "[data-field=power]").reduce((sum, power) => sum + valueOf(power), 0) < Number(button.dataset.cost);
  return (costsOne(button) || "toggle" in button.dataset) && left <= 0 && !sparePower(form, button);
}

function drawPips(holder, count, full) {
  const pip = (_, index) => Object.assign(document.createElement("i"), { className: index < full ? "full" : "" });
  holder.replaceChildren(...Array.from({ length: count }, pip));
}

function planIn(form) {
  return JSON.stringify(Object.fromEntries(["dominations", "disarms", "hits"].map((list) => [list, rows(form, list).map(readRow)])));
}

function refresh(form) {
  for (const row of all(form, ".line-item")) {
    offerFaces(form, row);
    drawPips(row.querySelector(".cost"), costOf(row), costOf(row));
    const aimed = row.querySelector(".aimed:not([data-always])");
    if (aimed) aimed.hidden = !readRow(row).location;
    for (const field of all(row, ".trial")) field.hidden = !readRow(row).check;
  }
  const left = leftIn(form);
  form.querySelector("[data-left]").textContent = left;
  drawPips(form.querySelector(".pips"), Number(form.dataset.budget), left);
  // Not `disabled`, which would take the focus from the button that spent the last success.
  for (const button of all(form, ".builder button")) button.ariaDisabled = String(isBarred(form, button, left));
  form.elements.plan.value = planIn(form);
  for (const choice of all(form, ".choice")) choice.setAttribute("aria-pressed", plans.get(choice) === form.elements.plan.value);
  form.dispatchEvent(new Event("spend:changed", { bubbles: true }));
}

function showMoves(form, shown) {
  form.querySelector(".moves").hidden = !shown;
  form.querySelector("[data-toggle]").ariaExpanded = String(shown);
}

function act(form, button) {
  const { add, step, set, plan } = button.dataset;
  if (add && replaces(form, button)) fill(form, {});
  while (costsOne(button) && leftIn(form) < Number(button.dataset.cost ?? 1)) sparePower(form, button).value -= 1;
  if (plan) fill(form, JSON.parse(plan));
  if (set) press(button.parentElement, button);
  if (step) {
    const output = button.parentElement.querySelector("output");
    output.value = valueOf(output) + Number(step);
  }
  if (add) {
    const row = addRow(form, add);
    showMoves(form, false);
    (row.querySelector("input") ?? row.querySelector("button")).focus();
  }
  if ("toggle" in button.dataset) showMoves(form, button.ariaExpanded !== "true");
  if ("remove" in button.dataset) {
    button.closest(".line-item").remove();
    form.querySelector("[data-add]").focus({ preventScroll: true });
  }
}

function edited(form) {
  refresh(form);
  form.elements.plan.dispatchEvent(new Event("input", { bubbles: true }));
}

function prepare() {
  for (const form of all(document, "form.spend").filter((each) => !prepared.has(each))) {
    prepared.add(form);
    for (const choice of all(form, ".choice")) {
      fill(form, JSON.parse(choice.dataset.plan));
      plans.set(choice, planIn(form));
    }
    fill(form, JSON.parse(form.elements.plan.value));
    refresh(form);
    if (!form.querySelector(".choice[aria-pressed=true]")) form.querySelector(".own-spend").open = true;
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("form.spend button[type=button]");
  if (!button || isOff(button)) return;
  const { form } = button;
  act(form, button);
  if ("toggle" in button.dataset) refresh(form);
  else edited(form);
});
document.addEventListener("input", ({ target }) => target.closest(".builder") && !target.name && edited(target.form));
document.addEventListener("form:fetched", prepare);
document.addEventListener("htmx:afterSwap", prepare);
document.body.addEventListener("live:updated", prepare);
prepare();
