// Has the browser ask before a page is left with edits that no form has sent.
// Live regions, drawers and the journal's editor keep drafts instead.
const KEEPS_DRAFTS = "#live, #drawer-body, [data-draft]";
// Passwords and the admin's choice of rows aren't work that could be lost.
const NO_EDITS = "form:has([type=password]) *, [name=_selected_action], [name=action], :not([name])";
const touched = new Set();

function differs(control) {
  if (control.matches("[type=radio], [type=checkbox]")) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
}

/** Note that what was typed in this form needs no more watching. */
export function saved(form) {
  for (const control of touched) if (control.form === form) touched.delete(control);
}

const isWatched = (control) => control.form?.getAttribute("method") === "post" && !control.closest(KEEPS_DRAFTS) && !control.matches(NO_EDITS);
// A form that came back refused shows what was typed as if it were stored.
const isUnsaved = (control) => control.isConnected && (control.ariaInvalid === "true" || differs(control));

document.addEventListener("input", ({ target }) => isWatched(target) && touched.add(target));
document.addEventListener("page:replaced", ({ target }) => {
  for (const control of target.querySelectorAll("[aria-invalid=true]")) if (isWatched(control)) touched.add(control);
});
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status < 400 && saved(detail.elt));
addEventListener("beforeunload", (event) => {
  if ([...touched].some(isUnsaved)) event.preventDefault();
});
