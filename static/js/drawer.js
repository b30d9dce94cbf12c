// Forms that are fetched when they are asked for: in the drawer, or in a `data-fetch` place.
// While they are open they are fetched again after every update, so that they stay true.
import { dropGone, hasDraft, putAway, release, restore, subjectOf, takeOut, wasTouched } from "./drafts.js";
import { keepingFocus } from "./focus.js";
import { morph, parse } from "./morph.js";
import { onScreen, tellLost } from "./alongside.js";

export const drawer = document.getElementById("drawer");
const body = document.getElementById("drawer-body");
const kept = document.getElementById("drawer-kept");
const OPEN = `drawer:${location.pathname}${location.search}`;
const asked = new WeakMap();

const forms = () => [...body.querySelectorAll("form")];
const subjectsIn = (place) => [...place.querySelectorAll("form[data-subject]")].map((form) => form.dataset.subject);

/** Gives false if the form is no longer to be had. */
async function load(place, url) {
  const asking = fetch(url, { headers: { "HX-Request": "true" } })
    .then(async (answer) => ({ status: answer.status, html: await answer.text() }))
    .catch(() => ({ status: 503 }));
  asked.set(place, asking);
  const { status, html } = await asking;
  if (asked.get(place) !== asking || status >= 500) return true;
  if (status !== 200) return false;
  keepingFocus(() => {
    morph(place, parse(html));
    htmx.process(place);
    restore();
    place.dispatchEvent(new Event("form:fetched", { bubbles: true }));
  });
  return true;
}

async function refreshDrawer() {
  const url = new URL(sessionStorage.getItem(OPEN), location);
  const before = subjectsIn(body);
  if (url.searchParams.has("with") || body.querySelector("[data-resolves]")) {
    if (before.length) url.searchParams.delete("with");
    if (before.length) for (const form of onScreen()) url.searchParams.append("with", form.query);
  }
  if (await load(body, url)) {
    const left = before.filter((subject) => subjectsIn(body).includes(subject));
    if (left.length === before.length) return;
    // One of its forms may go while someone is typing in another.
    if (left.length) return tellLost(dropGone());
  }
  keepingFocus(() => {
    body.replaceChildren();
    drawer.close();
  });
}

/** Bring every fetched form up to date, opening those in which something was typed. */
export async function refreshFetched() {
  const loading = [...document.querySelectorAll("[data-fetch]")].map(async (place) => {
    if (place.dataset.shown !== place.dataset.holds && !hasDraft(place.dataset.holds)) place.replaceChildren();
    else if (!(await load(place, place.dataset.fetch))) place.replaceChildren();
  });
  await Promise.all([...loading, sessionStorage.getItem(OPEN) && refreshDrawer()]);
}

function open() {
  document.getElementById("drawer-notice").textContent = "";
  if (!drawer.open) drawer.showModal();
  // On a phone, focusing a field would bring the keyboard up over the drawer.
  if (matchMedia("(pointer: fine)").matches) {
    body.querySelector("input:checked[type=radio][name=target]")?.focus();
    if (!body.contains(document.activeElement)) body.querySelector("input:not([type=hidden]), select, button:enabled")?.focus();
  }
}

function opened({ detail }) {
  if (detail.target !== body) return;
  sessionStorage.setItem(OPEN, detail.pathInfo.finalRequestPath);
  const hadDrafts = takeOut(detail.pathInfo.finalRequestPath, subjectsIn(body));
  if (hadDrafts) {
    tellLost(dropGone());
    restore();
    body.dispatchEvent(new Event("form:fetched", { bubbles: true }));
  }
  kept.hidden = !(hadDrafts && forms().some(wasTouched));
  open();
}

function discard() {
  for (const form of forms()) release(form);
  kept.hidden = true;
  body.replaceChildren();
  refreshDrawer().then(() => drawer.open && open());
}

/** What was typed in the drawer is kept until it is opened again, except for the subjects just `sent`. */
export function closeDrawer(sent = []) {
  if (!drawer) return;
  for (const form of forms()) {
    if (sent.includes(subjectOf(form))) release(form);
    else putAway(form, sessionStorage.getItem(OPEN));
  }
  sessionStorage.removeItem(OPEN);
  asked.delete(body);
  body.replaceChildren();
  drawer.close();
}

async function show({ target }) {
  const place = document.getElementById(target.closest("[data-show]")?.dataset.show);
  if (!place) return;
  if (place.dataset.fetch) {
    place.dataset.shown = place.dataset.holds;
    await load(place, place.dataset.fetch);
  }
  place.querySelector("button")?.focus();
  place.scrollIntoView({ block: "nearest" });
}

/** After a reload, open again what was open. */
export async function reopen() {
  if (!drawer) return;
  await refreshFetched();
  if (body.children.length) open();
  else sessionStorage.removeItem(OPEN);
}

if (drawer) {
  document.addEventListener("htmx:afterSettle", opened);
  document.addEventListener("click", show);
  kept.querySelector("button").addEventListener("click", discard);
  drawer.addEventListener("close", () => {
    if (drawer.open) return;
    closeDrawer();
    tellLost(dropGone());
  });
  drawer.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
}
