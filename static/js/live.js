// The page's #live region: it takes the answers to its own forms and the server's pushes alike.
import { morph, release } from "./morph.js";
import { follow } from "./stream.js";

const live = document.getElementById("live");
const drawer = document.getElementById("drawer");
const title = document.title;
let posting = false;
let pushed = null;
// The `seq` of the last answer. A push drawn before that answer can still arrive after it.
let answered = 0;

const seqOf = (region) => Number(region.firstElementChild?.dataset.seq ?? 0);
const latestEntry = () => live.querySelector(".log > .entry");

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function show(page) {
  const [focused, entry, wasAlerted] = [document.activeElement, latestEntry(), alertText()];
  morph(live, page);
  htmx.process(live);
  if (document.activeElement === document.body && focused !== document.body) refocus(focused);
  // New results are at the top of the log, which stays put only while someone is reading it.
  if (latestEntry() !== entry) live.querySelector("#chronicle:not(:hover, :focus-within)")?.scrollTo(0, 0);
  if (latestEntry() !== entry || alertText() !== wasAlerted) announce();
  if (alertText() && !wasAlerted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  showAlert();
  document.body.dispatchEvent(new Event("live:updated"));
}

function refocus(lost) {
  const heir = lost.isConnected ? lost : lost.id && document.getElementById(lost.id);
  (heir || live.querySelector("[data-key=f]"))?.focus({ preventScroll: true });
}

function alertText() {
  return live.firstElementChild?.dataset.alert;
}

function showAlert() {
  document.title = alertText() ? `▶ ${alertText()} · ${title}` : title;
}

function announce() {
  const lines = [...(latestEntry()?.querySelectorAll(".line") ?? [])].map((line) => line.textContent);
  document.getElementById("announcer").textContent = [...lines, alertText() ?? ""].join(" ");
}

function answer({ detail }) {
  if (detail.target !== live || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  const page = parse(detail.serverResponse);
  const notice = page.getElementById("notice")?.textContent ?? "";
  const source = detail.requestConfig.elt;
  const done = detail.xhr.status === 200;
  const turn = source.closest(".turn");
  if (done && source.closest("form")) release(source.closest("form"));
  if (done) drawer?.close();
  // Pushes wait for the answer, so it is the newest page even if its `seq` is lower, as after a restore.
  answered = seqOf(page);
  show(page);
  if (done) showOutcome(turn);
  if (drawer?.open) {
    document.getElementById("drawer-notice").textContent = notice;
    for (const seq of drawer.querySelectorAll("[name=seq]")) seq.value = seqOf(live);
  } else {
    document.getElementById("notice").textContent = notice;
    if (notice && document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
  }
}

function showOutcome(turn) {
  document.getElementById("chronicle")?.scrollTo(0, 0);
  // A phone is left far down the page when a long form gives way to a short line.
  const action = document.getElementById("action");
  if (turn && !turn.isConnected && action.getBoundingClientRect().top < 0) action.scrollIntoView();
}

function openDrawer({ detail }) {
  if (detail.target.id !== "drawer-body") return;
  document.getElementById("drawer-notice").textContent = "";
  if (!drawer.open) drawer.showModal();
  // On a phone, focusing a field would bring the keyboard up over the drawer.
  if (matchMedia("(pointer: fine)").matches) {
    detail.target.querySelector("input:not([type=hidden]), select, button:enabled")?.focus();
  }
}

// On a slow network an impatient second press would queue up, and play the next step too.
function postOneAtATime(event) {
  if (event.detail.verb === "post" && posting) event.preventDefault();
}

function notePost({ detail }) {
  if (detail.requestConfig.verb !== "post") return;
  posting = true;
  detail.xhr.addEventListener("loadend", () => {
    posting = false;
    if (pushed) takePush(pushed);
  });
}

// A push that overtook the answer would offer a next step that takes no press, and keeps no typing.
function takePush(html) {
  pushed = posting ? html : null;
  if (posting) return;
  const page = parse(html);
  if (seqOf(page) >= answered) show(page);
}

if (live) {
  document.addEventListener("htmx:confirm", postOneAtATime);
  document.addEventListener("htmx:beforeSend", notePost);
  document.addEventListener("htmx:beforeSwap", answer);
  document.addEventListener("htmx:afterSettle", openDrawer);
  drawer?.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
  showAlert();
  follow(live.dataset.stream, {
    always: "always" in live.dataset,
    // A new stream starts from the server's present, which a restore may have moved back.
    onOpening: () => (answered = 0),
    onPage: takePush,
    onConnection(connected) {
      document.getElementById("connection").hidden = connected;
      if (connected && !live.hasAttribute("data-connected")) document.getElementById("trouble").textContent = "";
      live.toggleAttribute("data-connected", connected);
    },
  });
}
