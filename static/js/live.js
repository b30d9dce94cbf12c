// The page's #live region: it takes the answers to its own forms and the server's pushes alike.
import { alongside, tell, tellLost } from "./alongside.js";
import { bindSoon } from "./binding.js";
import { dropGone, failed, releaseSubject, restore, subjectOf } from "./drafts.js";
import { closeDrawer, drawer, refreshFetched, reopen } from "./drawer.js";
import { focusNextStep, keepingFocus } from "./focus.js";
import { morph, parse } from "./morph.js";
import { holdUnused, showNotice } from "./notice.js";
import { changesIn, complete, shownParts } from "./parts.js";
import { forgetPress, newPressId, notePress, unanswered, wasSaved } from "./presses.js";
import { follow } from "./stream.js";
import { report } from "./trouble.js";

const ASK_AGAIN_MS = 1_000;
// A proxy's errors, and the server's own, can come after the action was saved.
const NO_ANSWER = [0, 500, 502, 504];

const live = document.getElementById("live");
let posting = false;
let pushed = null;
let asking = null;
let showing = null;
// The `seq` of the last answer. A push drawn before that answer can still arrive after it.
let answered = 0;
// The last answer's HTML, with a stub for each part. The same page is then pushed too, and needn't be shown again.
let echo = null;
// The last request that was sent: its source, the button that submitted it, and the forms it took along.
let sent = null;
// The parameters that the next request adds, once its sender has answered what the server asked.
let consent = {};

// A cue for the table screen changes nothing on this page, so it neither waits for a press nor holds one up.
const isCue = (source) => source.closest(".cues");
const seqOf = (region) => Number(region.firstElementChild?.dataset.seq ?? 0);
const news = () => live.querySelector("#story > :is(.routine, .moments), .log > .entry");

/** The loss of what was typed for the subjects that are `spared` isn't worth telling. */
function show(page, spared) {
  const [entry, wasAlerted] = [news(), alertText()];
  // Their dice may have come in since the server asked.
  if (seqOf(page) !== seqOf(live)) live.querySelector("#notice:has([data-consents=roll_for])")?.replaceChildren();
  keepingFocus(() => {
    bindSoon(morph(live, page));
    tellLost(dropGone(spared));
    restore();
    document.body.dispatchEvent(new Event("live:updated"));
  });
  if (news() !== entry || alertText() !== wasAlerted) announce();
  if (drawer) refreshFetched();
  if (sessionStorage.awaitedBoard) returnToBoard();
}

// Undoing Begin shuts players out of the board. They wait at the hub until the fight is on again.
async function leave() {
  const here = location.href.split("#")[0];
  const isGone = live.dataset.hub && (await fetch(live.dataset.stream, { method: "HEAD" }).catch(() => null))?.status === 404;
  if (isGone) sessionStorage.awaitedBoard = location.pathname;
  // Loading any other page again says why it is no longer theirs.
  location.replace(isGone ? live.dataset.hub : here);
}

function returnToBoard() {
  const board = sessionStorage.awaitedBoard;
  if (board === location.pathname) return sessionStorage.removeItem("awaitedBoard");
  if (live.querySelector(`#hub a[href="${CSS.escape(board)}"]`)) {
    sessionStorage.removeItem("awaitedBoard");
    location.replace(board);
  }
}

function alertText() {
  return live.firstElementChild?.dataset.alert;
}

function announce() {
  const lines = [...(news()?.querySelectorAll(".line:not(.line *, .steps *)") ?? [])].map((line) => line.textContent);
  document.getElementById("announcer").textContent = [...lines, alertText() ?? ""].join(" ");
}

function takeAlong({ detail }) {
  if (isCue(detail.elt)) return;
  const along = alongside(detail.elt, detail.verb);
  if (along.length) detail.parameters.with = along.map(({ query }) => query);
  if (detail.verb !== "post") return;
  if (detail.target === live) detail.headers["Held-Parts"] = shownParts().join(" ");
  const source = detail.elt;
  const form = source.closest("form") ?? document.querySelector(source.getAttribute("hx-include"))?.form;
  const { path, parameters, triggeringEvent } = detail;
  sent = { source, form, path, parameters, button: triggeringEvent?.submitter, along: along.map(({ form }) => form) };
  if (live.dataset.saved) Object.assign(parameters, consent, { press: newPressId() });
  consent = {};
}

/** The fields that the last request sent, by subject. Null stands for all of a subject's. */
function sentFields() {
  const { source, form, parameters, along } = sent;
  // A box that is left unticked isn't among the parameters, but was sent all the same.
  const own = [subjectOf(form), source === form ? null : Object.keys(parameters)];
  return [own, ...along.map((other) => [subjectOf(other), null])];
}

/** Let go of what the server has taken, and give the subjects that it came from. */
function releaseSent(fields) {
  for (const [subject, names] of fields) releaseSubject(subject, names);
  const subjects = fields.map(([subject]) => subject);
  closeDrawer(subjects);
  return subjects;
}

function answer({ detail }) {
  if (detail.target !== live || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  const page = parse(changesIn(detail.serverResponse));
  const notice = page.getElementById("notice")?.cloneNode(true);
  const done = detail.xhr.status === 200;
  const [forms, hadFocus] = [[sent.form, ...sent.along], document.activeElement !== document.body];
  const tellUnused = holdUnused(detail.xhr.getResponseHeader("Unused-Dice")?.split(" ") ?? [], forms);
  const spared = done ? releaseSent(sentFields()) : [];
  if (done) sent.source.closest(".pool-why")?.removeAttribute("open");
  document.getElementById("unsent")?.replaceChildren();
  // Pushes wait for the answer, so it is the newest page even if its `seq` is lower, as after a restore.
  answered = seqOf(page);
  show(page, spared);
  echo = changesIn(detail.serverResponse);
  if (hadFocus) focusNextStep();
  if (done) live.dispatchEvent(new Event("live:answered", { bubbles: true }));
  tellUnused();
  showNotice(document.getElementById(drawer?.open ? "drawer-notice" : "notice"), notice, forms);
}

// The server asked how some dice are to be read, or for consent: answer, and send the same again.
function reply({ target }) {
  const { answers, consents, declines } = target.dataset;
  if (declines !== undefined) target.parentElement.replaceChildren();
  if (!answers && !consents) return;
  if (consents) consent = { [consents]: `${sent.parameters[consents] ?? ""} ${target.value}`.trim() };
  else {
    const box = (drawer.open ? drawer : live).querySelector(`[name="${answers}"]`);
    box.value = target.value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const { source, button, path, parameters } = sent;
  // htmx only sends the value of a button that was really clicked.
  if (button?.name) consent[button.name] = button.value;
  if (source.matches("form")) source.requestSubmit(button?.form === source ? button : null);
  else if (source.matches("button")) source.click();
  else htmx.ajax("post", path, { source, target: live, values: { ...parameters } });
  consent = {};
}

/** Ask about the press that had no answer, and say what is true. Gives null if that can't be known yet. */
async function findOut() {
  const press = unanswered();
  const saved = await wasSaved(live.dataset.saved, press);
  if (saved === null || unanswered()?.id !== press.id) return null;
  document.getElementById("trouble").textContent = "";
  if (saved) {
    forgetPress();
    releaseSent(press.fields);
  }
  tell(saved ? "saved" : "unsaved");
  if (drawer.open) report(document.getElementById("unsent").textContent);
  return saved;
}

/** Keep asking until it is known, and only then show the page that was held back meanwhile. */
async function keepAsking() {
  clearTimeout(asking);
  if (posting) return;
  const saved = unanswered() ? await findOut() : true;
  if (saved === null) return void (asking = setTimeout(keepAsking, ASK_AGAIN_MS));
  if (!pushed) return;
  // Until the fight has moved on, a press that is still on its way could yet be saved.
  if (seqOf(parse(pushed)) !== seqOf(live)) forgetPress();
  showPush();
}

// On a slow network an impatient second press would queue up, and play the next step too.
// So would one that follows a press that was saved without the page knowing.
async function postOneAtATime(event) {
  if (event.detail.verb !== "post" || isCue(event.detail.elt) || !(posting || unanswered())) return;
  event.preventDefault();
  if (posting) return;
  const saved = await findOut();
  if (saved === null) return report(document.getElementById("trouble").dataset.offline);
  forgetPress();
  if (!saved) event.detail.issueRequest();
}

function notePost({ detail: { elt, requestConfig, xhr } }) {
  if (requestConfig.verb !== "post" || isCue(elt)) return;
  posting = true;
  if (live.dataset.saved) notePress(requestConfig.parameters.press, sentFields());
  xhr.addEventListener("loadend", () => {
    posting = false;
    if (NO_ANSWER.includes(xhr.status)) [sent.form, ...sent.along].forEach(failed);
    else forgetPress();
    takePush(pushed);
  });
}

// A push that overtook the answer would offer a next step that takes no press, and keeps no typing.
function takePush(html) {
  pushed = html;
  if (posting) return;
  if (unanswered()) keepAsking();
  else if (pushed) showPush();
}

function showPush() {
  const html = changesIn(pushed);
  pushed = null;
  if (html === echo) return;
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
  document.addEventListener("click", reply);
  restore();
  // The stream's first page drops whatever has no form or draft, so fetched forms and early typing must be in by then.
  const ready = Promise.all([reopen(), new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))]);
  const address = new URL(live.dataset.stream, location);
  address.searchParams.set("parts", "");
  follow(address, {
    always: "always" in live.dataset,
    // A new stream starts from the server's present, which a restore may have moved back.
    onOpening: () => ([answered, echo] = [0, null]),
    onPage: (html) => ready.then(() => takePush(complete(html))),
    onShutOut: leave,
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
