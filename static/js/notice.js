// What the server says of a form that it didn't play, and of dice that it didn't use.
import { keep, labelOf, subjectOf } from "./drafts.js";

const boxesIn = (forms) => forms.flatMap((form) => [...(form?.elements ?? [])]);

/** Mark the boxes at fault, and go to the first. With none on screen, go to the notice's button. */
export function showNotice(place, notice, forms) {
  for (const box of document.querySelectorAll("#drawer [aria-invalid]")) box.ariaInvalid = null;
  place.replaceChildren(...(notice?.childNodes ?? []));
  const names = notice?.dataset.boxes?.split(" ") ?? [];
  const boxes = boxesIn(forms).filter((box) => names.includes(box.name) && box.isConnected && box.offsetParent);
  for (const box of boxes) box.ariaInvalid = "true";
  (boxes[0] ?? place.querySelector("button"))?.focus();
  boxes[0]?.select?.();
  if (place.textContent && document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
}

/** Note what these boxes hold. The function that it gives tells of them, and refills those that remain. */
export function holdUnused(names, forms) {
  const boxes = [...new Set(boxesIn(forms))].filter(({ name }) => names.includes(name));
  const held = boxes.map((box) => ({ name: box.name, value: box.value, label: labelOf(box), subject: subjectOf(box.form) }));
  return () => {
    for (const { name, value, subject } of held) {
      const box = boxesIn([...document.forms]).find((each) => each.name === name && subjectOf(each.form) === subject);
      if (box) keep(Object.assign(box, { value }));
    }
    const toast = document.getElementById("unsent");
    if (held.length) toast.append(` ${toast.dataset.unused} ${held.map(({ label }) => label).join("; ")}`);
  };
}

document.addEventListener("input", ({ target }) => target.closest("#live, #drawer") && (target.ariaInvalid = null));
