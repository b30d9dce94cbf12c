// The attack form's distance follows its target, until a distance is typed.
import { isTouched } from "../drafts.js";

function follow() {
  const box = document.querySelector(".attack [name=metres]");
  const metres = box?.form.querySelector("[name=target]:checked")?.dataset.metres;
  if (metres && !isTouched(box)) box.value = metres;
}

document.addEventListener("input", follow);
document.body.addEventListener("live:updated", follow);
htmx.onLoad(follow);
