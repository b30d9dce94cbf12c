// Small behaviours of the board's forms.

// An early Enter would send the form with boxes still empty.
function moveOn(event) {
  const { target: box, key } = event;
  if (key !== "Enter" || !box.name?.startsWith("dice-") || !("enterMovesOn" in box.form.dataset)) return;
  const boxes = [...box.form.elements].filter((each) => each.name.startsWith("dice-"));
  const next = boxes[boxes.indexOf(box) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

// Only by pointer: the arrow keys click too, on their way past.
function chooseAndSend({ target, detail }) {
  if (detail > 0 && target.matches("[data-submits]")) target.form.requestSubmit();
}

function goToMend({ target }) {
  const box = target.closest(".pool-why:not([open]) > summary")?.parentElement.querySelector(".mend [inputmode]");
  if (box) setTimeout(() => (box.focus(), box.select()));
}

// The main button names whoever is chosen, unless the odds know that it will be someone else, or only a run.
function nameTargets() {
  for (const verb of document.querySelectorAll(".verb")) {
    const form = verb.closest("form");
    const wanted = (form.querySelector(".odds [data-verb]") ?? form.querySelector("[data-verb]:checked"))?.dataset.verb;
    if (wanted && verb.textContent !== wanted) verb.textContent = wanted;
  }
}

// A phone shows one part of the board at a time.
function showPane(name) {
  document.body.dataset.showing = name;
  for (const tab of document.querySelectorAll("[data-pane]")) tab.setAttribute("aria-current", tab.dataset.pane === name);
}

function choosePane({ target }) {
  const pane = target.closest("[data-pane]")?.dataset.pane ?? (target.closest("[data-tool=aim]") && "field");
  if (pane) showPane(pane);
}

const step = () => [document.getElementById("stages")?.dataset.stage, document.querySelector("#action .turn")?.id].join();
const isAwaited = () => Boolean(document.getElementById("your-turn"));
let [lastStep, wasAwaited, isScrolled] = [step(), isAwaited(), false];

// What there is to do next is at the top, and a player who is called is brought to it.
function follow() {
  nameTargets();
  if (isAwaited() && !wasAwaited && !("holdStill" in document.body.dataset)) showPane("fight");
  if (step() !== lastStep && isScrolled) document.getElementById("action")?.scrollTo(0, 0);
  [lastStep, wasAwaited] = [step(), isAwaited()];
}

document.addEventListener("keydown", moveOn);
document.addEventListener("click", chooseAndSend);
document.addEventListener("click", goToMend);
// Before the field takes the focus, which a hidden one can't.
document.addEventListener("click", choosePane, true);
for (const event of ["input", "htmx:afterSwap"]) document.addEventListener(event, nameTargets);
document.addEventListener("scroll", ({ target }) => target.id === "action" && (isScrolled = target.scrollTop > 0), true);
document.body.addEventListener("live:updated", follow);
nameTargets();
