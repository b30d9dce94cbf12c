// Keeps tokens and words from covering each other on the field. Lengths here are in pixels.

const TOKEN = 44;
// Tokens are drawn at least this far apart, centre to centre, which leaves room for their names.
const APART = 66;
// If that takes a token more metres than this from its spot, names get no room.
const MOST_ASTRAY = 1.6;
const LINE = 16;
// About the width of a character, which is quicker than measuring it during a drag.
const LETTER = 7.6;

// The plan as it was last spread, and the metres in one of its pixels.
let svg = null;
let unit = 1;
// Each standing token, and where it is drawn.
let pieces = [];

const inPixels = (text) => text.split(" ").map((metres) => metres / unit);

/** Push the tokens so many pixels apart, and give the metres that the farthest has gone. */
function pushApart(apart) {
  pieces = [...svg.querySelectorAll(".token:not(.down)")].map((token, index) => {
    const [x, y] = inPixels(token.dataset.at);
    // Those on the very same spot need a direction to part in.
    return { token, home: [x, y], x: x + Math.cos(index * 2.4) / 10, y: y + Math.sin(index * 2.4) / 10 };
  });
  for (let pass = 0, crowded = true; crowded && pass < 60; pass++) {
    crowded = false;
    pieces.forEach(keepInView);
    pieces.forEach((one, index) => {
      for (const other of pieces.slice(index + 1)) {
        const [right, down] = [other.x - one.x, other.y - one.y];
        if (Math.abs(right) >= apart || Math.abs(down) >= apart) continue;
        const gap = Math.hypot(right, down);
        if (gap >= apart - 1) continue;
        const push = (apart - gap) / gap / 2;
        [one.x, one.y, other.x, other.y] = [one.x - right * push, one.y - down * push, other.x + right * push, other.y + down * push];
        crowded = true;
      }
    });
  }
  return unit * Math.max(0, ...pieces.map(({ x, y, home }) => Math.hypot(x - home[0], y - home[1])));
}

/**
 * Push apart tokens that overlap, unless they must be `exact`. A leader line ties each to where it
 * really is. A heading covers the metres above `top`.
 */
export function spread(plan, metresPerPixel, top, exact) {
  [svg, unit] = [plan, metresPerPixel];
  if (exact) pushApart(0);
  else if (svg.closest(".crowd") || pushApart(APART) > MOST_ASTRAY) pushApart(TOKEN + 6);
  for (const piece of pieces) {
    const [right, down] = [piece.x - piece.home[0], piece.y - piece.home[1]].map(Math.round);
    piece.token.querySelector(".piece").style.transform = `translate(${right}px, ${down}px)`;
    piece.token.querySelector(".leader").setAttribute("d", `M0 0L${right} ${down}`);
  }
  const taken = pieces.map(boxOf);
  for (const piece of pieces) {
    const spots = spotsForName(piece);
    const free = spots.find((name) => !taken.some((other) => overlap(name, other)));
    piece.name = free ?? spots[0];
    piece.name.text.setAttribute("x", Math.round(piece.name.x - piece.x));
    piece.name.text.setAttribute("y", Math.round(piece.name.y - piece.y));
    piece.token.classList.toggle("crowded", !free);
    if (free) taken.push(free);
  }
  joinLines();
  placeNames(taken, top / unit);
  placeMarks();
}

/** A token isn't pushed out of the view. */
function keepInView(piece) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const within = (at, home, from, length) => Math.min(Math.max(at, Math.min(home, from / unit + APART / 2)), Math.max(home, (from + length) / unit - APART / 2));
  [piece.x, piece.y] = [within(piece.x, piece.home[0], x, width), within(piece.y, piece.home[1], y, height)];
}

// A box has its centre, and half its width and height.
const boxOf = ({ x, y }) => ({ x, y, wide: TOKEN / 2, high: TOKEN / 2 });
const halfWidth = (text) => (text.textContent.trim().length * LETTER) / 2;
const overlap = (one, other) => Math.abs(one.x - other.x) < one.wide + other.wide && Math.abs(one.y - other.y) < one.high + other.high;

/** A name goes under its token, above it or beside it, and stays within the view. */
function spotsForName({ token, x, y }) {
  const text = token.querySelector(".label");
  const [wide, view] = [halfWidth(text), svg.viewBox.baseVal];
  const [least, most] = [view.x / unit + wide, (view.x + view.width) / unit - wide];
  const within = Math.min(Math.max(x, least), most);
  const [centred, beside, below] = [Math.abs(within - x) < wide ? within : x, wide + TOKEN / 2 + 3, (TOKEN + LINE) / 2 + 3];
  const sides = [x + beside, x - beside].filter((side) => side >= least && side <= most);
  const spots = [[centred, y + below], [centred, y - below], ...sides.map((side) => [side, y])];
  return spots.map(([x, y]) => ({ x, y, wide, high: LINE / 2, text }));
}

/** An attack's line joins its two tokens where they are drawn. The attacker's half is solid. */
function joinLines() {
  const spots = new Map(pieces.map(({ token, x, y }) => [token.id.split("-")[1], [x * unit, y * unit]]));
  for (const line of svg.querySelectorAll(".attack-line")) {
    const [from, to] = line.id.split("-").slice(1).map((id) => spots.get(id));
    line.firstElementChild.setAttribute("d", `M${from}L${to}`);
    line.lastElementChild.setAttribute("d", `M${from}L${from.map((metres, axis) => (metres + to[axis]) / 2)}`);
  }
}

/** Put each token's figures on a side of it that is free. With none, they wait for a zoom or the pointer. */
export function placeMarks() {
  if (!svg) return;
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
  // Names make way for the figures.
  const figures = taken.slice(pieces.length);
  for (const words of pieces.map(({ name }) => name)) {
    words.text.classList.toggle("covered", figures.some((box) => overlap(box, { ...words, high: 4 })));
  }
}

/** Put each place's name above it, or else at the nearest height where nothing else is drawn. */
function placeNames(taken, top) {
  for (const name of svg.querySelectorAll(".place text")) {
    const { at, depth } = name.closest(".place").dataset;
    const [x, centre, height] = inPixels(`${at} ${depth}`);
    const boxAt = (below) => ({ x, y: centre - height / 2 + below, wide: halfWidth(name), high: LINE / 2 });
    const isFree = (one) => one.y > top && !taken.some((other) => overlap(one, other));
    const heights = [0, 1, 2, 3].flatMap((lines) => [-8 - lines * LINE, height + 8 + lines * LINE]);
    const below = heights.find((each) => isFree(boxAt(each)));
    name.classList.toggle("crowded", below === undefined);
    if (below === undefined) continue;
    name.setAttribute("y", below);
    taken.push(boxAt(below));
  }
}
