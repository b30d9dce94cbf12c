// Plays the table screen's new blows one after another. The GM's cues and the keys pause, step and skip.

const [HARMLESS_MS, WOUND_MS, FALL_MS] = [2_000, 3_200, 4_200];
// With more than this many still to tell, each is told faster.
const UNHURRIED = 6;
const KEYS = { " ": () => (paused ? "play" : "pause"), ArrowRight: () => "step", Escape: () => "skip" };

const blows = () => [...document.querySelectorAll(".tv-blow")];
const cueOf = () => document.getElementById("blows")?.dataset.cue.split(" ") ?? [];
let seen = new Set(blows());
let [timer, paused, cues] = [null, ["pause", "step"].includes(cueOf()[0]), Number(cueOf()[1] ?? 0)];

const untold = () => blows().filter((blow) => !seen.has(blow));

function show(blow, telling) {
  const cast = telling ? blow.dataset.cast.split(" ").flatMap((id) => [`token-${id}`, `card-${id}`]) : [];
  for (const each of document.querySelectorAll(".tv-blow, .token, .tv-card")) {
    each.toggleAttribute("data-shown", each === blow || cast.includes(each.id));
  }
  document.body.toggleAttribute("data-telling", telling);
  document.body.toggleAttribute("data-paused", paused);
}

const current = () => blows().findLast((blow) => seen.has(blow));

function tellNext() {
  clearTimeout(timer);
  const [blow, ...later] = untold();
  timer = null;
  if (!blow) return show(current(), false);
  seen.add(blow);
  show(blow, true);
  const length = blow.matches(".fells") ? FALL_MS : blow.matches(".hurts, .long") ? WOUND_MS : HARMLESS_MS;
  if (!paused) timer = setTimeout(tellNext, length * Math.max(0.4, Math.min(1, UNHURRIED / later.length)));
}

function obey(cue) {
  paused = cue === "pause" || cue === "step";
  if (cue === "skip") seen = new Set(blows());
  if (cue !== "pause") return tellNext();
  timer = clearTimeout(timer);
  show(current(), "telling" in document.body.dataset && Boolean(current()));
}

function follow() {
  // After an Undo, older blows come back above the last one told. They are no news.
  const all = blows();
  seen = new Set(all.slice(0, all.findLastIndex((blow) => seen.has(blow)) + 1));
  const [cue, count = 0] = cueOf();
  // Two quick steps can arrive as one update.
  for (let times = cue === "step" ? count - cues : Math.sign(count - cues); times > 0; times--) obey(cue);
  if (!cue) paused &&= cues === 0;
  cues = Number(count);
  const isOn = document.querySelector(".tv-blow[data-shown]");
  if (!paused && !(timer && isOn)) tellNext();
  else if (!isOn) show(current(), false);
}

document.addEventListener("keydown", ({ key }) => key in KEYS && obey(KEYS[key]()));
document.body.addEventListener("live:updated", follow);
show(current(), false);
