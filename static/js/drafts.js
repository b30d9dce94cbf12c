// What is typed on a live page. A field that has been touched keeps its value until it is sent or
// its subject is gone, through updates and reloads. Every other field follows the server.
//
// A form names its subject with `data-subject`, or else its id. `data-holds` marks a place where
// a form can be opened, which keeps its subject alive. A form's `data-label` names it to the user.

const STORE = `drafts:${location.pathname}${location.search}`;
// By subject: its label, the values and labels of its touched fields by name, and any closed `drawer` that it is in.
const drafts = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");

const save = () => sessionStorage.setItem(STORE, JSON.stringify(drafts));
export const subjectOf = (form) => form?.dataset.subject ?? form?.getAttribute("id");
const isChoice = (control) => control.matches("[type=radio], [type=checkbox]");
const liveForms = () => [...document.querySelectorAll("#live form, #drawer-body form")];
const named = (forms, name) => forms.flatMap((form) => [...form.elements].filter((each) => each.name === name));

export const hasDraft = (subject) => subject in drafts;
export const isTouched = (control) => drafts[subjectOf(control.form)]?.values[control.name] !== undefined;
export const wasTouched = (form) => hasDraft(subjectOf(form));

function draftOf(form) {
  return (drafts[subjectOf(form)] ??= { label: form.dataset.label, values: {} });
}

/** What to call a field's value if it is lost. An emptied box is no loss, but any choice is. */
export function labelOf(control) {
  const { form, name, value } = control;
  if (name.startsWith("dice-")) return value.trim() && `${control.ariaLabel ?? form.dataset.label} (${value.trim()})`;
  return (value || isChoice(control) || control.options) && form.dataset.label;
}

/** Keep this field's value until it is sent. */
export function keep(control) {
  const { form, name, type } = control;
  if (!name || type === "file" || !subjectOf(form) || !form.closest("#live, #drawer-body")) return;
  draftOf(form).values[name] = new FormData(form).getAll(name);
  draftOf(form).labels = { ...draftOf(form).labels, [name]: labelOf(control) };
  save();
}

/** Note that this form failed to reach the server, so that its loss is told even if it was untouched. */
export function failed(form) {
  if (!subjectOf(form)) return;
  draftOf(form).failed = true;
  save();
}

/** Let these fields of a form, or all of them, follow the server again. */
export const release = (form, names) => releaseSubject(subjectOf(form), names);

export function releaseSubject(subject, names) {
  const draft = drafts[subject];
  if (!draft) return;
  for (const name of names ?? Object.keys(draft.values)) delete draft.values[name];
  if (!Object.keys(draft.values).length) delete drafts[subject];
  save();
}

/** Keep what was typed in this form while its drawer, which has this address, is closed. */
export function putAway(form, address) {
  if (!wasTouched(form)) return;
  draftOf(form).drawer = address;
  save();
}

/** Take out again what was put away with this drawer or these subjects, and say if there was any. */
export function takeOut(address, subjects) {
  const kept = Object.entries(drafts).filter(([subject, { drawer }]) => drawer && (drawer === address || subjects.includes(subject)));
  for (const [, draft] of kept) delete draft.drawer;
  save();
  return kept.length > 0;
}

function isOnOffer(controls, values) {
  const offered = controls.flatMap((each) => (each.type === "radio" ? each : [...(each.options ?? [])]));
  return controls.length > 0 && (!offered.length || offered.some((each) => values.includes(each.value)));
}

const fighterOf = (subject) => subject?.split(":")[1] || null;

/**
 * Drop what has no field any more, and give the labels of what was lost, bar the `spared` subjects.
 * If their fighter was just sent to do something else, only typed dice are a loss.
 */
export function dropGone(spared = []) {
  const lost = [];
  for (const [subject, draft] of Object.entries(drafts)) {
    const forms = liveForms().filter((form) => subjectOf(form) === subject);
    if (!forms.length && (draft.drawer || document.querySelector(`[data-holds="${CSS.escape(subject)}"]`))) continue;
    const gone = Object.entries(draft.values).filter(([name, values]) => !isOnOffer(named(forms, name), values));
    for (const [name] of gone) {
      delete draft.values[name];
      for (const choice of named(forms, name)) choice.checked = choice.defaultChecked;
    }
    const isGivenUp = fighterOf(subject) && spared.map(fighterOf).includes(fighterOf(subject));
    const labels = gone.map(([name]) => (!isGivenUp || name.startsWith("dice-")) && draft.labels?.[name]).filter(Boolean);
    if (!labels.length && draft.failed && !forms.length && draft.label) labels.push(draft.label);
    if (!spared.includes(subject)) lost.push(...new Set(labels));
    if (!forms.length || !(draft.failed || Object.keys(draft.values).length)) delete drafts[subject];
  }
  save();
  return lost;
}

/** Put what was typed into the fields that have just been drawn. */
export function restore() {
  for (const form of liveForms()) {
    for (const [name, values] of Object.entries(drafts[subjectOf(form)]?.values ?? {})) {
      const controls = named([form], name);
      if (!isOnOffer(controls, values)) continue;
      for (const control of controls) {
        if (isChoice(control)) control.checked = values.includes(control.value);
        else if (control.value !== values[0]) control.value = values[0];
      }
      form.closest("details")?.setAttribute("open", "");
      form.closest("#more-tools")?.setAttribute("open", "");
      controls[0].closest("details.style")?.setAttribute("open", "");
    }
  }
}

document.addEventListener("input", ({ target }) => keep(target));
document.addEventListener("reset", ({ target }) => release(target));
