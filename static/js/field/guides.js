// What the page draws over the field: the ruler, how far a fighter can go, and the odds.
import { showBlast, targetsToken } from "./blast.js";
import { placeMarks } from "./spacing.js";
import { circle, inMetres, metresPerPixel, plan } from "./plan.js";

// In pixels, so that a finger doesn't hide the metres.
const CLEAR_OF_FINGER = 58;
// A moving token gets the figures of the nearest foes, and the rest once it has paused this long.
const NEAREST = 20;
const PAUSE_MS = 200;

const field = () => document.getElementById("field");
let figures = null;
let asking = false;
let question = null;
let pause = null;

// Elements are changed and not replaced during a drag: adding one restyles much of the page.
function set(element, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  if (text === undefined || text === element.textContent) return;
  if (element.firstChild) element.firstChild.nodeValue = text;
  else element.append(text);
}

function ruler(d, [x, y], text) {
  const [path, label] = plan().querySelector(".ruler").children;
  const above = (y - plan().viewBox.baseVal.y) / metresPerPixel() > CLEAR_OF_FINGER + 14;
  set(path, { d });
  set(label, { transform: `translate(${x} ${y})` });
  set(label.firstElementChild, { y: above ? -CLEAR_OF_FINGER : CLEAR_OF_FINGER }, text);
}

export function note(text = "") {
  field().querySelector(".plan-note").textContent = text;
}

export function drawRuler(from, to, speed = 0) {
  const metres = Math.round(Math.hypot(to[0] - from[0], to[1] - from[1]) * 10) / 10;
  const pace = speed && metres > speed ? field().dataset[metres > 2 * speed ? "tooFar" : "running"] : "";
  const text = [inMetres(metres), pace].filter(Boolean).join(" · ");
  ruler(`M${from}L${to}`, to, text);
}

export function drawArea([left, top], [right, bottom]) {
  const text = `${inMetres(Math.abs(right - left))} × ${inMetres(Math.abs(bottom - top))}`;
  ruler(`M${left} ${top}H${right}V${bottom}H${left}Z`, [right, bottom], text);
}

export function clearRuler() {
  if (plan()) ruler("", [0, 0], "");
}

/** Rings around where the fighter's move starts: as far as a walk goes, and as far as a run. */
export function drawReach(token, [cx, cy] = []) {
  const speed = Number(token?.dataset.speed ?? 0);
  const rings = speed ? [2, 1].map((times) => circle({ class: `reach times-${times}`, cx, cy, r: speed * times })) : [];
  plan().querySelector(".guides").replaceChildren(...rings);
}

/** Ask for the odds of a fighter, or of nobody. Only the latest question waits its turn. */
export function askOdds(fighter, spot) {
  const whole = fighter ? { fighter, ...(spot && { x: spot[0].toFixed(2), y: spot[1].toFixed(2) }) } : null;
  const isCrowd = spot && plan().querySelectorAll(".token").length > NEAREST;
  clearTimeout(pause);
  if (isCrowd) pause = setTimeout(() => field() && ask(whole), PAUSE_MS);
  ask(isCrowd ? { ...whole, nearest: NEAREST } : whole);
}

async function ask(latest) {
  question = latest;
  if (!question) return showOdds(null);
  if (asking) return;
  asking = true;
  for (let asked = null; question && asked !== question; ) {
    asked = question;
    const url = new URL(field().dataset.odds, location);
    for (const [name, value] of Object.entries(asked)) url.searchParams.set(name, value);
    const answer = await fetch(url).then((response) => (response.ok ? response.json() : null)).catch(() => null);
    if (!field()) question = null;
    else if (question?.fighter === asked.fighter) showOdds(answer, !asked.x);
  }
  asking = false;
}

function showOdds(answer, aloud = true) {
  figures = answer;
  const foes = new Map((answer?.foes ?? []).map((foe) => [`token-${foe.id}`, foe]));
  for (const token of plan().querySelectorAll(".token")) {
    const [holder, marks] = [token.querySelector(".marks"), foes.get(token.id)?.marks ?? []];
    if (!marks.length && !holder.textContent) continue;
    [...holder.children].forEach((line, index) => {
      const tone = marks.length > 1 ? ["for", "against"][index] : "";
      set(line, { class: tone, x: 0, y: 12 * index - 6 * (marks.length - 1) }, marks[index] ?? "");
    });
  }
  placeMarks();
  if (aloud) document.getElementById("field-odds").textContent = [...foes.values()].map((foe) => foe.text).join(" ");
  if (aloud && [...foes.values()].some((foe) => foe.chance || foe.threat) && !field().querySelector(".plan-note").textContent) note(field().dataset.legend);
  showBlastOn();
}

/** Show whom the selected fighter's blast would catch on this foe, or else on the attack form's mark. */
export function showBlastOn(token) {
  const isFoe = (each) => figures?.foes.some(({ id }) => `token-${id}` === each?.id);
  const nearest = document.getElementById(`token-${figures?.foes[0]?.id}`);
  showBlast(figures?.blast, [token, targetsToken(), nearest].find(isFoe));
}
