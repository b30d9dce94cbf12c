// Whatever button resolves something uses what is on screen. A form with `data-action` that has
// been touched, or handed back by Undo, is sent along with any `data-resolves` control of the
// board, and with the other forms of its drawer. combat/board/forms/sending.py reads them.
import { wasTouched } from "./drafts.js";

function withQuery(form) {
  const fields = new URLSearchParams(new FormData(form));
  fields.set("action", form.dataset.action);
  return { form, query: String(fields) };
}

export function onScreen() {
  const forms = [...document.querySelectorAll("#live form[data-action]")];
  return forms.filter((form) => wasTouched(form) || "handedBack" in form.dataset).map(withQuery);
}

/** The forms that a request from this element takes along. */
export function alongside(source, verb) {
  if (source.matches("[data-resolves]")) return onScreen();
  if (verb !== "post") return [];
  const forms = [...(source.closest("#drawer-body")?.querySelectorAll("form[data-action]") ?? [])];
  return forms.filter((form) => wasTouched(form) && !form.contains(source)).map(withQuery);
}

export function tellLost(labels) {
  if (labels.length) tell("text", labels.join("; "));
}

/** Say one of the sentences that the toast carries as data. */
export function tell(sentence, details = "") {
  const toast = document.getElementById("unsent");
  if (toast) toast.textContent = `${toast.dataset[sentence]} ${details}`.trim();
}
