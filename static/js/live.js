// The page's #live region: it takes the answers to its own forms and the server's pushes alike.
import { alongside, tellLost } from "./alongside.js";
import { dropGone, failed, release, restore } from "./drafts.js";
import { closeDrawer, drawer, refreshFetched, reopen } from "./drawer.js";
import { morph, parse } from "./morph.js";
import { follow } from "./stream.js";

const live = document.getElementById("live");
const title = document.title;
let posting = false;
let pushed = null;
let showing = null;
// The `seq` of the last answer. A push drawn before that answer can still arrive after it.
let answered = 0;
// The last answer's HTML. The same page is then pushed too, and needn't be shown again.
let echo = null;
// The last request that was sent: its source, the button that submitted it, and the forms it took along.
let sent = null;

const seqOf = (region) => Number(region.firstElementChild?.dataset.seq ?? 0);
const mayVibrate = () => localStorage.vibration !== "off" && navigator.userActivation?.hasBeenActive;
const urgentCalls = () => [...live.querySelectorAll(".call.urgent")].map((call) => call.href);
const latestEntry = () => live.querySelector(".log > .entry");

/** The loss of what was typed in the forms that are `spared` isn't worth telling. */
function show(page, spared) {
  const [focused, entry, wasAlerted, called] = [document.activeElement, latestEntry(), alertText(), urgentCalls()];
  morph(live, page);
  htmx.process(live);
  tellLost(dropGone(spared));
  restore();
  if (document.activeElement === document.body && focused !== document.body) refocus(focused);
  // New results are at the top of the log, which stays put only while someone is reading it.
  if (latestEntry() !== entry) live.querySelector("#chronicle:not(:hover, :focus-within)")?.scrollTo(0, 0);
  if (latestEntry() !== entry || alertText() !== wasAlerted) announce();
  const isCalled = (alertText() && !wasAlerted) || urgentCalls().some((href) => !called.includes(href));
  if (isCalled && mayVibrate()) navigator.vibrate?.(150);
  showAlert();
  document.body.dispatchEvent(new Event("live:updated"));
  if (drawer) refreshFetched();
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

function takeAlong({ detail }) {
  const along = alongside(detail.elt, detail.verb);
  if (along.length) detail.parameters.with = along.map(({ query }) => query);
  if (detail.verb !== "post") return;
  sent = { source: detail.elt, button: detail.triggeringEvent?.submitter, along: along.map(({ form }) => form) };
}

/** Let go of what the server has taken, and give the forms that it came from. */
function releaseSent(parameters) {
  const { source, along } = sent;
  const form = source.closest("form") ?? document.querySelector(source.getAttribute("hx-include"))?.form;
  // A box that is left unticked isn't among the parameters, but was sent all the same.
  release(form, source === form ? undefined : Object.keys(parameters));
  for (const other of along) if (!("keepsUnused" in other.dataset)) release(other);
  source.closest(".pool-why")?.removeAttribute("open");
  return [form, ...along, document.getElementById(form?.dataset.replaces)?.querySelector("form")];
}

function answer({ detail }) {
  if (detail.target !== live || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  const page = parse(detail.serverResponse);
  const notice = [...(page.getElementById("notice")?.cloneNode(true).childNodes ?? [])];
  const done = detail.xhr.status === 200;
  const turn = detail.requestConfig.elt.closest(".turn");
  const spared = done ? releaseSent(detail.requestConfig.parameters) : [];
  if (done) closeDrawer(spared);
  document.getElementById("unsent")?.replaceChildren();
  // Pushes wait for the answer, so it is the newest page even if its `seq` is lower, as after a restore.
  answered = seqOf(page);
  echo = detail.serverResponse;
  show(page, spared);
  if (done) showOutcome(turn);
  const shown = document.getElementById(drawer?.open ? "drawer-notice" : "notice");
  shown.replaceChildren(...notice);
  if (shown.textContent && document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
  shown.querySelector("button")?.focus();
}

// The server asked how some dice are to be read: say it in their box, and send the form again.
function clarify({ target }) {
  if (!target.dataset.answers) return;
  const box = (drawer.open ? drawer : live).querySelector(`[name="${target.dataset.answers}"]`);
  box.value = target.value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (sent.source.matches("form")) sent.source.requestSubmit(sent.button);
  else sent.source.click();
}

function noteFailure({ detail }) {
  if (detail.requestConfig.verb === "post") for (const form of [sent.source.closest("form"), ...sent.along]) failed(form);
}

function showOutcome(turn) {
  document.getElementById("chronicle")?.scrollTo(0, 0);
  // A phone is left far down the page when a long form gives way to a short line.
  const action = document.getElementById("action");
  if (turn && !turn.isConnected && action.getBoundingClientRect().top < 0) action.scrollIntoView();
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
  if (posting || html === echo) return;
  const page = parse(html);
  if (seqOf(page) < answered) return;
  echo = null;
  show(page);
}

if (live) {
  document.addEventListener("htmx:confirm", postOneAtATime);
  document.addEventListener("htmx:beforeSend", notePost);
  document.addEventListener("htmx:beforeSwap", answer);
  document.addEventListener("htmx:configRequest", takeAlong);
  document.addEventListener("htmx:sendError", noteFailure);
  document.addEventListener("click", clarify);
  restore();
  // The stream's first page drops whatever has no form, so the fetched forms must be back by then.
  const ready = reopen();
  showAlert();
  follow(live.dataset.stream, {
    always: "always" in live.dataset,
    // A new stream starts from the server's present, which a restore may have moved back.
    onOpening: () => ([answered, echo] = [0, null]),
    onPage: (html) => ready.then(() => takePush(html)),
    onShown(url) {
      if (url) showing ??= import("./journal/shown.js");
      showing?.then(({ show }) => show(url));
    },
    onConnection(connected) {
      document.getElementById("connection").hidden = connected;
      if (connected && !live.hasAttribute("data-connected")) document.getElementById("trouble").textContent = "";
      live.toggleAttribute("data-connected", connected);
    },
  });
}
