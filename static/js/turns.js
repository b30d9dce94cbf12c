// Tells a player that the table is waiting for them, on whichever page of the campaign they are.

const POLL_MS = 3_000;
// Hertz, one after another.
const CHIME = [659, 880, 1175];

const url = document.body.dataset.turn;
const icon = document.querySelector("link[rel=icon]");
const [title, usualIcon] = [document.title, icon.href];
let [polled, calls, audio, wakeLock] = [{}, null, null, null];

const isOn = (setting) => localStorage[setting] !== "off";
const fightLink = () => document.querySelector('a.call[href*="/encounters/"]');
// A hidden tab gives its stream up, so then a board asks like any other page.
const isPolling = () => url && (document.hidden || fightLink());

function show() {
  const page = document.querySelector("#live > *")?.dataset ?? {};
  const { alert = page.alert, next = page.next, fight } = isPolling() ? polled : {};
  const link = fightLink();
  if (link && fight === link.getAttribute("href")) {
    const lead = link.firstElementChild;
    lead.textContent = polled.alert ?? polled.next ?? polled.lead;
    link.classList.toggle("urgent", Boolean(polled.alert));
  }
  const heading = alert || next ? `${alert ? "▶ " : ""}${alert || next} · ${title}` : title;
  if (document.title !== heading) document.title = heading;
  const wanted = alert ? icon.dataset.yourTurn : usualIcon;
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;

  const checks = [...document.querySelectorAll(".call.urgent[id^=call-check]")].map((call) => call.id);
  const now = alert ? ["turn", ...checks] : checks;
  if (calls && now.some((call) => !calls.includes(call))) beckon();
  calls = now;
  stayAwake(Boolean(link || document.querySelector(".board.running, .tv-fight.running")));
}

function beckon() {
  if (isOn("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  if (!isOn("sound") || audio?.state !== "running") return;
  CHIME.forEach((frequency, index) => {
    const [note, volume, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + index * 0.11];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}

// Browsers grant this over HTTPS and on localhost, and take it back when the tab is hidden.
async function stayAwake(wanted) {
  if (wanted && !wakeLock && !document.hidden) {
    wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
    (await wakeLock)?.addEventListener("release", () => (wakeLock = null));
  } else if (!wanted) (await wakeLock)?.release();
}

async function poll() {
  const answer = isPolling() && (await fetch(url, { redirect: "error" }).catch(() => null));
  polled = answer?.ok ? await answer.json() : {};
  if (answer) show();
  setTimeout(poll, POLL_MS);
}

function showSettings() {
  for (const box of document.querySelectorAll("[data-setting]")) box.checked = isOn(box.dataset.setting);
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.setting) localStorage[target.dataset.setting] = target.checked ? "on" : "off";
  if (target.dataset.setting && target.checked) beckon();
});
// A page may make sounds only once it has been touched.
for (const gesture of url ? ["pointerup", "keydown"] : []) {
  addEventListener(gesture, () => setTimeout(() => (audio ??= new AudioContext()).resume(), 300), { once: true });
}
for (const event of ["live:updated", "htmx:afterSettle", "visibilitychange"]) document.addEventListener(event, show, true);
showSettings();
show();
poll();
