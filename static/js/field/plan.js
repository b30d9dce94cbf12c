// How the field is looked at: pan, zoom and the scale bar.
// The server draws in metres. Tokens and labels keep their size on screen through `--px`.
import { placeMarks, spread } from "./spacing.js";

const MARGIN = 34;
const [CLOSEST, FARTHEST] = [0.004, 40];

// The metres at the centre of the view, and the metres in one pixel.
const view = { x: 0, y: 0, px: 0 };
let frame = null;
let chosen = false;

export const plan = () => document.querySelector("#plan svg");
export const numbers = (text) => text.split(" ").map(Number);
export const inMetres = (metres) => `${metres.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 })} m`;
export const metresPerPixel = () => view.px;

export function circle(attributes) {
  const element = document.createElementNS(plan().namespaceURI, "circle");
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The table screen's tokens are larger, as its text is. */
const size = () => parseFloat(getComputedStyle(plan()).fontSize) / 16;

export function spotOf({ clientX, clientY }) {
  const box = plan().getBoundingClientRect();
  return [view.x + (clientX - box.x - box.width / 2) * view.px, view.y + (clientY - box.y - box.height / 2) * view.px];
}

export function pan(right, down) {
  Object.assign(view, { x: view.x - right * view.px, y: view.y - down * view.px });
  chosen = true;
  aim();
  placeMarks();
}

/** Zoom in by a factor, keeping one spot where it is on the screen. */
export function zoom(factor, [x, y] = [view.x, view.y]) {
  const px = Math.min(Math.max(view.px / factor, CLOSEST), FARTHEST);
  Object.assign(view, { x: x + ((view.x - x) * px) / view.px, y: y + ((view.y - y) * px) / view.px, px });
  chosen = true;
  draw();
}

export function fit() {
  const [left, top, width, height] = numbers(plan().dataset.bounds);
  const box = plan().getBoundingClientRect();
  const room = (pixels) => Math.max(pixels - 2 * MARGIN * size(), 40);
  const px = Math.max(width / room(box.width), height / room(box.height), CLOSEST);
  Object.assign(view, { x: left + width / 2, y: top + height / 2, px });
  chosen = false;
  draw();
}

function showsEverything() {
  const [left, top, width, height] = numbers(plan().dataset.bounds);
  const box = plan().getBoundingClientRect();
  const within = (from, length, centre, pixels) => Math.abs(from + length / 2 - centre) + length / 2 <= (pixels / 2 - 16) * view.px;
  return within(left, width, view.x, box.width) && within(top, height, view.y, box.height);
}

function aim() {
  const { width, height } = plan().getBoundingClientRect();
  const [wide, high] = [width * view.px, height * view.px];
  plan().setAttribute("viewBox", `${view.x - wide / 2} ${view.y - high / 2} ${wide} ${high}`);
}

function draw() {
  aim();
  plan().style.setProperty("--px", view.px * size());
  const most = 80 * size() * view.px;
  const metres = [5, 2, 1].map((step) => step * 10 ** Math.floor(Math.log10(most))).find((each) => each <= most);
  const bar = plan().nextElementSibling;
  bar.textContent = inMetres(metres);
  bar.style.width = `${metres / view.px}px`;
  spread(plan(), view.px * size());
}

/** Draw a plan that has just been updated. A view that someone chose, or is using, stays. */
function follow() {
  const svg = plan();
  if (!svg) return void (frame = null);
  resizing.observe(svg);
  const inUse = chosen || "holdStill" in document.body.dataset;
  const followsAll = !svg.closest(".plan-frame");
  if (svg.dataset.frame !== frame || followsAll || (!inUse && !showsEverything())) fit();
  else draw();
  frame = svg.dataset.frame;
}

const resizing = new ResizeObserver(() => plan() && (chosen ? draw() : fit()));
document.body.addEventListener("live:updated", follow);
follow();
