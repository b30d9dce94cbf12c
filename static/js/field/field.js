// Pointing at the field: choosing a fighter, moving them, measuring, and the GM's drawing tools.
import { aimAt, canAim, nudgeAim } from "./blast.js";
import { askOdds, clearRuler, drawArea, drawReach, drawRuler, note, showBlastOn } from "./guides.js";
import { drawExactly, fit, isInView, numbers, pan, plan, spotOf, zoom } from "./plan.js";

// A press that travels fewer pixels than this is a tap.
const SLOP = { mouse: 6, pen: 6, touch: 12 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { in: 1.5, out: 1 / 1.5, "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const SEE_THE_BLAST_MS = 900;

const field = () => document.getElementById("field");
const chooser = () => field().querySelector("#heading [name=fighter]");
const idOf = (token) => token.id.slice("token-".length);
const tokenOf = (id) => document.getElementById(`token-${id}`);
const tickOf = (id) => document.querySelector(`.tick[value="${id}"]`);
const isGm = () => "place" in field().dataset;
const mayMove = (id) => field().dataset.movable.split(" ").includes(id);
// A player with one fighter needn't say whom to move.
const onlyOwn = () => (field().dataset.own.includes(" ") ? "" : field().dataset.own);
const spot = (element) => numbers(element.dataset.at);
// A player's move is measured from where they began the round.
const startOf = (token) => (isGm() || !mayMove(idOf(token)) ? spot(token) : numbers(token.dataset.start));
// On a phone, the field took the attack's place while its point was picked.
const showFight = () => document.querySelector("[data-pane=fight]").click();
const rounded = (metres) => Math.round(metres * 10) / 10;

const pointers = new Map();
// Why a token couldn't be moved, which is shown for as long as it holds.
let refusal = "";
let tool = null;
let gesture = null;
// Getting there may take several moves.
let headedFor = null;

function select(id) {
  chooser().value = id;
  chooser().dispatchEvent(new Event("input", { bubbles: true }));
}

/** Put back what the page shows over the server's drawing. */
function refresh() {
  if (!field()) return void delete document.body.dataset.largeField;
  if (tool && !(tool === "aim" ? canAim() : isGm())) return useTool(null);
  const id = chooser().value;
  for (const token of plan().querySelectorAll(".token")) {
    token.classList.toggle("selected", idOf(token) === id || Boolean(tickOf(idOf(token))?.checked));
    token.classList.toggle("own", field().dataset.own.split(" ").includes(idOf(token)));
  }
  const destination = field().querySelector("#heading [name=to]");
  for (const option of destination.options) option.hidden = option.disabled = option.value === `towards:${id || onlyOwn()}`;
  if ([...destination.options].some(({ value }) => value === headedFor)) destination.value = headedFor;
  if (destination.selectedOptions[0].disabled) destination.selectedIndex += 1;
  for (const button of document.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  for (const button of field().querySelectorAll(".goes")) button.disabled = Boolean(id) && !mayMove(id) || !field().dataset.movable;
  for (const button of field().querySelectorAll(".ticked")) button.hidden = !document.querySelector(".tick:checked");
  field().querySelector(".plan-frame").classList.toggle("drawing", Boolean(tool));
  field().querySelector(".enlarge").setAttribute("aria-pressed", "largeField" in document.body.dataset);
  if (gesture?.moved) return;
  const token = tokenOf(id);
  drawReach(token, token ? startOf(token) : []);
  showBlastOn();
  askOdds(token && id);
}

function useTool(name) {
  tool = name;
  drawExactly(tool === "aim");
  note(name ? document.querySelector(`[data-tool=${name}]`).dataset.hint : "");
  refresh();
}

function send(url, values) {
  return htmx.ajax("post", url, { source: field(), target: "#live", values });
}

function openForm(url, values) {
  htmx.ajax("get", `${url}?${new URLSearchParams(values)}`, { source: field(), target: "#drawer-body" });
}

/** The tokens that move with this one: all those ticked, if it is. */
function partyOf(id) {
  const ticked = tickOf(id)?.checked ? [...document.querySelectorAll(".tick:checked")].map(({ value }) => value) : [];
  return [...new Set([id, ...ticked])];
}

function move(id, [x, y]) {
  return send(field().dataset.move, { fighter: id, x: x.toFixed(2), y: y.toFixed(2), others: partyOf(id).slice(1) });
}

function carry(elements, [right, down]) {
  for (const element of elements) {
    const [x, y] = spot(element);
    element.style.transition = "none";
    element.style.transform = `translate(${x + right}px, ${y + down}px)`;
  }
}

function letGo(elements) {
  for (const element of elements) element.removeAttribute("style");
}

function refuse(why) {
  refusal = why;
  note(why);
}

// Each gesture has `drag` and `drop`, which take spots in metres, and `tap`.

function onToken(token, from, { shiftKey }) {
  const id = idOf(token);
  const carried = partyOf(id).map(tokenOf).filter(Boolean);
  // It goes as far as the pointer does, which needn't have begun on its true spot.
  const landing = (pointer) => spot(token).map((metres, axis) => metres + pointer[axis] - from[axis]);
  return {
    carried,
    begin() {
      select(id);
      drawReach(token, startOf(token));
    },
    drag(pointer) {
      const to = landing(pointer);
      carry(carried, [to[0] - spot(token)[0], to[1] - spot(token)[1]]);
      drawRuler(startOf(token), to, Number(token.dataset.speed));
      askOdds(id, to);
    },
    async drop(pointer) {
      // Left chosen, it would go to wherever is clicked next.
      select("");
      if (mayMove(id)) await move(id, landing(pointer));
      else if (token.classList.contains("own")) refuse(field().dataset.why);
    },
    tap() {
      if (shiftKey && tickOf(id)) tickOf(id).click();
      else select(chooser().value === id ? "" : id);
    },
  };
}

function onPlace(place, from) {
  const old = place.dataset.name;
  const offset = (to) => [to[0] - from[0], to[1] - from[1]];
  return {
    carried: [place],
    drag: (to) => carry([place], offset(to)),
    drop(to) {
      const [x, y] = offset(to).map((metres, axis) => rounded(spot(place)[axis] + metres));
      return send(field().dataset.movePlace, { old, x, y });
    },
    tap: () => openForm(field().dataset.place, { old }),
  };
}

function withTool(from) {
  const [drawing, url] = [tool === "place", field().dataset[tool]];
  return {
    drag: (to) => (drawing ? drawArea : drawRuler)(from, to),
    drop(to) {
      const [width, height] = [0, 1].map((axis) => Math.max(rounded(Math.abs(to[axis] - from[axis])), 0.1));
      const [x, y] = [0, 1].map((axis) => rounded((to[axis] + from[axis]) / 2));
      useTool(null);
      openForm(url, drawing ? { x, y, width, height } : { measured: Math.hypot(to[0] - from[0], to[1] - from[1]).toFixed(2) });
    },
    tap() {
      useTool(null);
      openForm(url, drawing ? { x: rounded(from[0]), y: rounded(from[1]) } : {});
    },
  };
}

function withAim(from) {
  const settle = (at) => {
    aimAt(at);
    useTool(null);
    setTimeout(showFight, SEE_THE_BLAST_MS);
  };
  return { drag: aimAt, drop: settle, tap: () => settle(from) };
}

function onGround(from) {
  return {
    drag: (to, [right, down]) => pan(right, down),
    tap() {
      const id = chooser().value;
      if (mayMove(id)) move(id, from);
      select("");
    },
  };
}

function press(event) {
  if (!event.target.closest("#field svg") || event.button) return;
  pointers.set(event.pointerId, event);
  plan().setPointerCapture(event.pointerId);
  if (pointers.size > 1) return cancel();
  const from = spotOf(event);
  const token = event.target.closest(".token");
  const place = isGm() && !chooser().value && event.target.matches("text") && event.target.closest(".place");
  if (tool) gesture = (tool === "aim" ? withAim : withTool)(from);
  else gesture = token ? onToken(token, from, event) : place ? onPlace(place, from) : onGround(from);
  gesture.pressed = event;
  document.body.dataset.holdStill = "";
}

function slide(event) {
  const last = pointers.get(event.pointerId);
  if (!last || !field()) return;
  const away = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  const step = [event.clientX - last.clientX, event.clientY - last.clientY];
  const other = [...pointers.values()].find((each) => each !== last);
  pointers.set(event.pointerId, event);
  if (other) return zoom(away(event, other) / away(last, other) || 1, spotOf(other));
  if (!gesture || (!gesture.moved && away(event, gesture.pressed) < SLOP[event.pointerType])) return;
  if (!gesture.moved) gesture.begin?.();
  gesture.moved = true;
  gesture.drag(spotOf(event), step);
}

async function lift(event) {
  if (!pointers.delete(event.pointerId) || !gesture) return;
  const { moved, drop, tap, carried = [] } = gesture;
  const inside = field() && document.elementFromPoint(event.clientX, event.clientY)?.closest(".plan-frame");
  if (event.type === "pointercancel" || !inside) return cancel();
  gesture.carried = [];
  end(false);
  try {
    // What was dropped stays there until the server has answered.
    await (moved ? drop?.(spotOf(event)) : tap());
  } finally {
    letGo(carried);
    refresh();
  }
}

function cancel() {
  const wasCarrying = gesture?.moved && gesture.begin;
  end();
  if (wasCarrying && field()) select("");
}

function end(refreshing = true) {
  letGo(gesture?.carried ?? []);
  gesture = null;
  delete document.body.dataset.holdStill;
  clearRuler();
  if (refreshing) refresh();
}

function click({ target }) {
  if (target.matches(".goes") && !chooser().value) select(onlyOwn());
  const button = target.closest(".plan-tools button, [data-tool]");
  if (!button) return;
  if (button.dataset.tool) useTool(tool === button.dataset.tool ? null : button.dataset.tool);
  else if (button.dataset.zoom === "fit") fit();
  else if (button.dataset.zoom) zoom(ZOOMS[button.dataset.zoom]);
  else if (button.matches(".enlarge")) document.body.toggleAttribute("data-large-field");
  if (button.dataset.tool === "aim" && tool) {
    field().querySelector(".plan-frame").focus({ preventScroll: true });
    field().scrollIntoView({ block: "nearest" });
  }
  refresh();
}

function key(event) {
  if (!field() || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") {
    if (!tool && !gesture && !chooser().value) delete document.body.dataset.largeField;
    end(false);
    useTool(null);
    if (chooser().value) select("");
  }
  if (!event.target.matches(".plan-frame") || event.ctrlKey || event.metaKey) return;
  if (tool === "aim" && event.key === "Enter") {
    useTool(null);
    showFight();
    document.querySelector("[data-tool=aim]").focus();
  } else if (tool === "aim" && ARROWS[event.key]) nudgeAim(...ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
  else if (ARROWS[event.key]) pan(...ARROWS[event.key].map((step) => step * -40));
  else if (ZOOMS[event.key]) zoom(ZOOMS[event.key]);
  else return;
  event.preventDefault();
}

function wheel(event) {
  if (!event.target.closest("#field svg")) return;
  event.preventDefault();
  zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100) / 400), spotOf(event));
}

function chosen({ target }) {
  if (target.matches("#heading [name=to]")) headedFor = target.value;
  if (field() && target.matches(".attack :is([name=x], [name=y], [name=place])")) return showBlastOn();
  if (!field() || !target.matches(".tick, #heading [name=fighter], #action :is([name=target], [name=weapon])")) return;
  if (!tool) note();
  refresh();
}

const live = document.getElementById("live");
live.addEventListener("pointerdown", press);
live.addEventListener("pointerover", ({ target }) => target.closest(".token") && showBlastOn(target.closest(".token")));
live.addEventListener("wheel", wheel, { passive: false });
live.addEventListener("click", click);
live.addEventListener("input", chosen);
live.addEventListener("reset", () => setTimeout(refresh));
document.addEventListener("pointermove", slide);
document.addEventListener("pointerup", lift);
document.addEventListener("pointercancel", lift);
document.addEventListener("keydown", key);
document.body.addEventListener("live:updated", () => refusal && field() && refusal !== field().dataset.why && refuse(""));
// A phone that isn't showing the field paints the rest first.
document.body.addEventListener("live:updated", () => isInView() && refresh());
document.body.addEventListener("live:bound", () => isInView() || refresh());
refresh();
