// How the field is looked at: pan, zoom, the scale bar, and tokens kept apart when they crowd.
// The server draws in metres. Tokens and labels keep their size on screen through `--px`.

const MARGIN = 34;
const TOKEN = 31;
const ROOM_FOR_A_NAME = 58;
const LINE = 15;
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
  spread();
}

/** Push apart tokens that overlap. A leader line ties each to where it really is. */
function spread() {
  const unit = view.px * size();
  const pieces = [...plan().querySelectorAll(".token:not(.down)")].map((token, index) => {
    const [x, y] = numbers(token.dataset.at).map((metres) => metres / unit);
    // Those on the very same spot need a direction to part in.
    return { token, home: [x, y], x: x + Math.cos(index * 2.4) / 10, y: y + Math.sin(index * 2.4) / 10 };
  });
  for (let pass = 0, crowded = true; crowded && pass < 60; pass++) {
    crowded = false;
    pieces.forEach((one, index) => {
      for (const other of pieces.slice(index + 1)) {
        const [right, down] = [other.x - one.x, other.y - one.y];
        if (Math.abs(right) >= TOKEN || Math.abs(down) >= TOKEN) continue;
        const gap = Math.hypot(right, down);
        if (gap >= TOKEN - 1) continue;
        const push = (TOKEN - gap) / gap / 2;
        [one.x, one.y, other.x, other.y] = [one.x - right * push, one.y - down * push, other.x + right * push, other.y + down * push];
        crowded = true;
      }
    });
  }
  for (const piece of pieces) {
    const [right, down] = [piece.x - piece.home[0], piece.y - piece.home[1]].map(Math.round);
    const covers = ({ x, y }) => Math.abs(x - piece.x) < ROOM_FOR_A_NAME && y - piece.y > -12 && y - piece.y < 44;
    piece.token.querySelector(".piece").style.translate = `${right}px ${down}px`;
    piece.token.querySelector(".leader").setAttribute("d", `M0 0L${right} ${down}`);
    piece.token.classList.toggle("crowded", pieces.some((other) => other !== piece && covers(other)));
  }
  placeNames(pieces, unit);
}

/** Put each place's name above it, or else at the nearest height where nothing else is drawn. */
function placeNames(pieces, unit) {
  const names = [...plan().querySelectorAll(".place text")];
  if (!names.length) return;
  // Each has its centre, and half its width and height.
  const taken = pieces.flatMap(({ token, x, y }) => [
    { x, y, wide: TOKEN / 2, high: TOKEN / 2 },
    { x, y: y + 25, wide: token.querySelector(".label").getComputedTextLength() / 2, high: LINE / 2 },
  ]);
  const widths = names.map((name) => name.getComputedTextLength());
  names.forEach((name, index) => {
    const { at, depth } = name.closest(".place").dataset;
    const [x, centre, height] = numbers(`${at} ${depth}`).map((metres) => metres / unit);
    const boxAt = (below) => ({ x, y: centre - height / 2 + below, wide: widths[index] / 2, high: LINE / 2 });
    const isFree = (one) => taken.every((other) => Math.abs(one.x - other.x) >= one.wide + other.wide || Math.abs(one.y - other.y) >= one.high + other.high);
    const heights = [0, 1, 2, 3].flatMap((lines) => [-8 - lines * LINE, height + 8 + lines * LINE]);
    const below = heights.find((each) => isFree(boxAt(each))) ?? heights[0];
    name.setAttribute("y", below);
    taken.push(boxAt(below));
  });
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
