// Aiming a blast at a point of the field, and showing whom it would catch.
import { circle, numbers, plan } from "./plan.js";

const box = (name) => document.querySelector(`.attack [name=${name}]`);
const read = ({ value }) => (value.trim() ? Number(value.replace(",", ".")) : NaN);
const spotOf = (element) => element && numbers(element.dataset.at);

function fill(control, value) {
  if (!control || control.value === value) return;
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

export const canAim = () => Boolean(box("x") && document.querySelector(".attack [data-shot]:checked"));

/** The point or the place that the attack form is aimed at, if it is. */
function chosenSpot() {
  if (!canAim()) return null;
  const point = [box("x"), box("y")].map(read);
  if (point.every(Number.isFinite)) return point;
  return spotOf([...plan().querySelectorAll(".place")].find((each) => each.dataset.name === box("place")?.value));
}

export const targetsToken = () => document.getElementById(`token-${document.querySelector("#action [name=target]:checked")?.value}`);

export function aimAt(spot) {
  const format = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 1, useGrouping: false });
  spot.forEach((metres, axis) => fill(box("xy"[axis]), format.format(Math.round(metres * 10) / 10 + 0)));
}

export function nudgeAim(right, down) {
  const [x, y] = chosenSpot() ?? spotOf(targetsToken()) ?? [0, 0];
  aimAt([x + right, y + down]);
}

/**
 * Draw the attack form's blast where it is aimed. Otherwise draw one of this `radius`, if any, on
 * this token. The page has only the tokens that its viewer may see.
 */
export function showBlast(radius, token) {
  for (const old of plan().querySelectorAll(".blast")) old.remove();
  const chosen = chosenSpot();
  const [cx, cy] = chosen ?? spotOf(token) ?? [];
  const r = cx !== undefined && (chosen ? Number(box("x").dataset.radius) : radius);
  if (r) plan().querySelector(".guides").append(circle({ class: "blast", cx, cy, r }));
  for (const each of plan().querySelectorAll(".token:not(.dead, .fled)")) {
    const [x, y] = spotOf(each);
    each.classList.toggle("caught", Boolean(r) && Math.round(Math.hypot(x - cx, y - cy) * 10) / 10 <= r);
  }
}

// A blast has one mark, so choosing one kind lets go of the others.
function keepOneMark({ target }) {
  if (!target.matches(".attack :is([name=target], [name=place], [name=x], [name=y])") || !target.value) return;
  if (target.name !== "place") fill(box("place"), "");
  if (!["x", "y"].includes(target.name)) for (const name of "xy") fill(box(name), "");
}

document.addEventListener("input", keepOneMark);
// A target that is already ticked sends no input.
document.addEventListener("click", (event) => event.target.name === "target" && keepOneMark(event));
