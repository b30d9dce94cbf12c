// Small behaviours of the board's forms.

// An early Enter would send the form with boxes still empty.
function moveOn(event) {
  const { target: box, key } = event;
  if (key !== "Enter" || !box.name?.startsWith("dice-") || !("enterMovesOn" in box.form.dataset)) return;
  const boxes = [...box.form.elements].filter((each) => each.name.startsWith("dice-"));
  const next = boxes[boxes.indexOf(box) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

// Only by pointer: the arrow keys click too, on their way past.
function chooseAndSend({ target, detail }) {
  if (detail > 0 && target.matches("[data-submits]")) target.form.requestSubmit();
}

function goToMend({ target }) {
  const box = target.closest(".pool-why:not([open]) > summary")?.parentElement.querySelector(".mend [inputmode]");
  if (box) setTimeout(() => (box.focus(), box.select()));
}

function offerVibration(choice) {
  const box = choice.querySelector("input");
  choice.hidden = !navigator.vibrate;
  box.checked = localStorage.vibration !== "off";
  box.addEventListener("change", () => (localStorage.vibration = box.checked ? "on" : "off"));
}

document.addEventListener("keydown", moveOn);
document.addEventListener("click", chooseAndSend);
document.addEventListener("click", goToMend);
document.querySelectorAll("#vibration").forEach(offerVibration);
