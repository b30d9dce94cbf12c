// A letter presses or goes to the control with that `data-key`.
import { controlFor, wasInterrupted } from "./focus.js";

const help = document.getElementById("keys");
const off = document.getElementById("keys-off");

function press(event) {
  // A held Enter would play turn after turn.
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (document.querySelector("dialog[open]") || wasInterrupted()) return;
  const key = event.key.toLowerCase();
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (key === "escape") event.target.blur();
    // Dice have no letters, so the keys work straight after typing a roll.
    if (!event.target.name.startsWith("dice-")) return;
  }
  if (key === "?") help.showModal();
  else if (off.checked || !/^[a-z]$/.test(key)) return;
  else if (key === "l") toggleLatest();
  else use(controlFor(key));
  event.preventDefault();
}

function toggleLatest() {
  const summary = document.querySelector("#story .moment > summary");
  summary?.click();
  summary?.scrollIntoView({ block: "nearest" });
}

function use(control) {
  if (!control) return;
  if (control.matches("button, a")) return control.click();
  control.closest("details")?.setAttribute("open", "");
  const chosen = control.type === "radio" && control.closest("fieldset")?.querySelector(":checked");
  (chosen || control).focus();
  if (control.name.startsWith("dice-")) control.select();
}

if (help) {
  off.checked = localStorage.keysOff === "true";
  off.addEventListener("change", () => (localStorage.keysOff = off.checked));
  document.addEventListener("keydown", press);
}
