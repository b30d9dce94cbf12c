// How the field is looked at: pan, zoom and the scale bar.
// The server draws in metres. Tokens and labels keep their size on screen through `--px`.
import { placeMarks, spread } from "./spacing.js";

const MARGIN = 44;
const [CLOSEST, FARTHEST] = [0.004, 40];

// The metres at the centre of the view, and the metres in one pixel.
const view = { x: 0, y: 0, px: 0 };
let frame = null;
let chosen = false;
let isShown = false;
let isExact = false;

export const plan = () => document.querySelector("#plan svg");
export const numbers = (text) => text.split(" ").map(Number);
export const inMetres = (metres) => `${metres.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 })} m`;
export const isInView = () => isShown;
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

/** The part of the plan that nothing is drawn over, in pixels from its centre. `--clear` gives each side's share, in rem. */
function openPart(margin) {
  const { width, height } = plan().getBoundingClientRect();
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const covered = numbers(getComputedStyle(plan()).getPropertyValue("--clear").trim() || "0 0 0 0");
  const [top, right, bottom, left] = covered.map((each) => each * rem + margin * size());
  const room = (pixels) => Math.max(pixels, 40);
  return { x: (left - right) / 2, y: (top - bottom) / 2, wide: room(width - left - right), high: room(height - top - bottom), top, width, height };
}

/** The view that shows everything. A map fills it, if that leaves nobody out. */
function fitting() {
  const [left, top, width, height] = numbers(plan().dataset.bounds);
  const [mapWidth, mapHeight] = numbers(plan().dataset.map ?? "0 0");
  const open = openPart(MARGIN);
  const px = Math.max(width / open.wide, height / open.high, Math.min(mapWidth / open.width, mapHeight / open.height) || 0, CLOSEST);
  const clamp = (value, middle, slack) => Math.min(Math.max(value, middle - slack), middle + slack);
  const centre = (from, length, offset, room, map, pixels) => {
    const middle = from + length / 2 - offset * px;
    return map ? clamp(clamp(middle, 0, Math.max(map - pixels * px, 0) / 2), middle, (room * px - length) / 2) : middle;
  };
  return { x: centre(left, width, open.x, open.wide, mapWidth, open.width), y: centre(top, height, open.y, open.high, mapHeight, open.height), px };
}

export function fit() {
  Object.assign(view, fitting());
  chosen = false;
  draw();
}

/** While a point is being picked, tokens are drawn where they really are, even if they overlap. */
export function drawExactly(exactly) {
  if (exactly === isExact) return;
  isExact = exactly;
  if (isShown && plan()) draw();
}

function showsEverything() {
  const [left, top, width, height] = numbers(plan().dataset.bounds);
  const open = openPart(MARGIN / 2);
  const within = (from, length, centre, pixels) => Math.abs(from + length / 2 - centre) + length / 2 <= (pixels / 2) * view.px;
  return within(left, width, view.x + open.x * view.px, open.wide) && within(top, height, view.y + open.y * view.px, open.high);
}

function aim() {
  const { width, height } = plan().getBoundingClientRect();
  const [wide, high] = [width * view.px, height * view.px];
  plan().setAttribute("viewBox", `${view.x - wide / 2} ${view.y - high / 2} ${wide} ${high}`);
}

function draw() {
  // Measured before anything is changed, or the browser would have to lay the page out again.
  const open = openPart(0);
  aim();
  plan().style.setProperty("--px", view.px * size());
  const most = 80 * size() * view.px;
  const metres = [5, 2, 1].map((step) => step * 10 ** Math.floor(Math.log10(most))).find((each) => each <= most);
  const bar = plan().nextElementSibling;
  bar.textContent = inMetres(metres);
  bar.style.width = `${metres / view.px}px`;
  spread(plan(), view.px * size(), open.top ? view.y + (open.top - open.height / 2) * view.px : -Infinity, isExact);
}

/** Draw a plan that has just been updated. A view that someone chose, or is using, stays. */
function follow() {
  const svg = plan();
  if (!svg) return void (frame = null);
  resizing.observe(svg);
  // A phone draws its field only once that is opened.
  if (!isShown) return;
  const inUse = chosen || "holdStill" in document.body.dataset;
  const couldBeCloser = !svg.closest(".plan-frame") && fitting().px < view.px / 1.6;
  if (svg.dataset.frame !== frame || couldBeCloser || (!inUse && !showsEverything())) fit();
  else draw();
  frame = svg.dataset.frame;
}

const resizing = new ResizeObserver(() => {
  isShown = plan()?.getBoundingClientRect().width > 0;
  if (!isShown) return;
  if (chosen) draw();
  else fit();
  frame = plan().dataset.frame;
});
document.body.addEventListener("live:updated", follow);
follow();
