// Keeps tokens and words from covering each other on the field. Lengths here are in pixels.

const TOKEN = 31;
const LINE = 15;
// About the width of a character, which is quicker than measuring it during a drag.
const LETTER = 7.5;

// The plan as it was last spread, and the metres in one of its pixels.
let svg = null;
let unit = 1;
// Each standing token, and where it is drawn.
let pieces = [];
// The distances that are written on the lines, each a box with its text.
let distances = [];

const inPixels = (text) => text.split(" ").map((metres) => metres / unit);

/** Push apart tokens that overlap. A leader line ties each to where it really is. */
export function spread(plan, metresPerPixel) {
  [svg, unit] = [plan, metresPerPixel];
  pieces = [...svg.querySelectorAll(".token:not(.down)")].map((token, index) => {
    const [x, y] = inPixels(token.dataset.at);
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
    piece.token.querySelector(".piece").style.translate = `${right}px ${down}px`;
    piece.token.querySelector(".leader").setAttribute("d", `M0 0L${right} ${down}`);
  }
  const taken = pieces.map(boxOf);
  for (const piece of pieces) {
    const name = nameOf(piece);
    const crowded = taken.some((other) => overlap(name, other));
    name.text.setAttribute("x", Math.round(name.x - piece.x));
    piece.token.classList.toggle("crowded", crowded);
    if (!crowded) taken.push(name);
  }
  distances = placeDistances(taken);
  placeNames([...taken, ...distances]);
  placeMarks();
}

// A box has its centre, and half its width and height.
const boxOf = ({ x, y }) => ({ x, y, wide: TOKEN / 2, high: TOKEN / 2 });
const halfWidth = (text) => (text.textContent.trim().length * LETTER) / 2;
const overlap = (one, other) => Math.abs(one.x - other.x) < one.wide + other.wide && Math.abs(one.y - other.y) < one.high + other.high;

/** A name goes under its token, and aside as far as it must to stay within the view. */
function nameOf({ token, x, y }) {
  const text = token.querySelector(".label");
  const [wide, view] = [halfWidth(text), svg.viewBox.baseVal];
  const within = Math.min(Math.max(x, view.x / unit + wide), (view.x + view.width) / unit - wide);
  return { x: Math.abs(within - x) < wide ? within : x, y: y + 25, wide, high: LINE / 2, text };
}

/** Put each pair's distance at the nearest free spot to the middle of its line, and return their boxes. */
function placeDistances(taken) {
  const boxes = [];
  for (const text of svg.querySelectorAll(".attack-line text")) {
    const { e, f } = text.parentNode.transform.baseVal[0].matrix;
    const [x, y, wide] = [e / unit, f / unit, halfWidth(text)];
    const offsets = [[0, -8], [0, -24], [0, 24], [0, -38], [-wide - TOKEN, 0], [wide + TOKEN, 0], [0, 44]];
    const free = offsets
      .map(([right, down]) => ({ x: x + right, y: y + down, wide, high: 6 }))
      .find((box) => ![taken, boxes].some((list) => list.some((other) => overlap(box, other))));
    text.classList.toggle("crowded", !free);
    if (!free) continue;
    text.setAttribute("x", free.x - x);
    text.setAttribute("y", free.y - y);
    boxes.push({ ...free, text });
  }
  return boxes;
}

/** Put each token's figures on a side of it that is free. With none, they wait for a zoom or the pointer. */
export function placeMarks() {
  const taken = pieces.map(boxOf);
  const { x, y, width, height } = svg.viewBox.baseVal;
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((metres) => metres / unit);
  const fits = (box) => box.x - box.wide >= left && box.x + box.wide <= right && box.y - box.high >= top && box.y + box.high <= bottom;
  const foes = pieces.filter(({ token }) => token.querySelector(".marks").textContent.trim());
  // The side away from the selected fighter comes first.
  const middle = (pieces.find(({ token }) => token.matches(".selected")) ?? { x: left }).x;
  for (const piece of foes) {
    const marks = piece.token.querySelector(".marks");
    const lines = [...marks.children].map((line) => line.textContent.length).filter(Boolean);
    const [wide, high] = [(Math.max(...lines) * LETTER) / 2, lines.length * 6];
    const [aside, above] = [(TOKEN / 2 + wide + 2) * (piece.x < middle ? -1 : 1), -(TOKEN / 2 + high + 2)];
    const offsets = [[aside, 0], [-aside, 0], [0, above], [aside, above], [-aside, above], [0, -above]];
    const boxes = offsets.map(([across, down]) => ({ x: piece.x + across, y: piece.y + down, wide, high }));
    const free = boxes.find((box) => fits(box) && !taken.some((other) => overlap(box, other)));
    const box = free ?? boxes[0];
    const transform = `translate(${Math.round(box.x - piece.x)} ${Math.round(box.y - piece.y)})`;
    if (marks.getAttribute("transform") !== transform) marks.setAttribute("transform", transform);
    marks.classList.toggle("crowded", !free);
    if (free) taken.push(free);
  }
  // Names and distances make way for the figures.
  const figures = taken.slice(pieces.length);
  for (const words of [...pieces.map(nameOf), ...distances]) {
    words.text.classList.toggle("covered", figures.some((box) => overlap(box, { ...words, high: 4 })));
  }
}

/** Put each place's name above it, or else at the nearest height where nothing else is drawn. */
function placeNames(taken) {
  const names = [...svg.querySelectorAll(".place text")];
  const widths = names.map((name) => name.getComputedTextLength());
  names.forEach((name, index) => {
    const { at, depth } = name.closest(".place").dataset;
    const [x, centre, height] = inPixels(`${at} ${depth}`);
    const boxAt = (below) => ({ x, y: centre - height / 2 + below, wide: widths[index] / 2, high: LINE / 2 });
    const isFree = (one) => !taken.some((other) => overlap(one, other));
    const heights = [0, 1, 2, 3].flatMap((lines) => [-8 - lines * LINE, height + 8 + lines * LINE]);
    const below = heights.find((each) => isFree(boxAt(each))) ?? heights[0];
    name.setAttribute("y", below);
    taken.push(boxAt(below));
  });
}
