// An update leaves the focus where it was, even in a field that had to be drawn again.
import { subjectOf } from "./drafts.js";

const TEXT = "textarea, input:not([type=radio], [type=checkbox], [name^=dice-])";

let interrupted = false;

/** Whether the field that someone was typing in has gone, so that their next letters aren't keys. */
export const wasInterrupted = () => interrupted;

function lookalikes(control, subject) {
  const marks = (each) => [each.localName, each.name, each.dataset.field, each.localName === "button" && each.textContent].join();
  const forms = [...document.forms].filter((form) => subject && subjectOf(form) === subject);
  return forms.flatMap((form) => [...form.elements]).filter((each) => marks(each) === marks(control));
}

export function keepingFocus(update) {
  const focused = document.activeElement;
  const { id, form, selectionStart, selectionEnd } = focused;
  const subject = subjectOf(form);
  const place = lookalikes(focused, subject).indexOf(focused);
  update();
  if (focused === document.body || document.activeElement === focused) return;
  const heir = focused.isConnected ? focused : (id && document.getElementById(id)) || lookalikes(focused, subject)[place];
  heir?.focus({ preventScroll: true });
  if (heir && typeof selectionStart === "number") heir.setSelectionRange(selectionStart, selectionEnd);
  interrupted = document.activeElement !== heir && focused.matches(TEXT);
}

/** The control with that `data-key`. A form may have two, and show the one that suits its choices. */
export function controlFor(key) {
  const controls = [...document.querySelectorAll(`[data-key=${key}]:not(:disabled)`)];
  return controls.find((each) => !each.matches("button") || each.offsetParent) ?? controls[0];
}

/** After someone's own action, the keyboard goes on from the main button. */
export function focusNextStep() {
  interrupted = false;
  if (document.activeElement === document.body) controlFor("f")?.focus({ preventScroll: true });
}

for (const event of ["focusin", "pointerdown"]) document.addEventListener(event, () => (interrupted = false));
document.addEventListener("keydown", ({ key }) => (interrupted &&= key !== "Escape"));
