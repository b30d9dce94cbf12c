// Who plays whom isn't drawn again while a choice is being made, or is unsaved. It asks again later.
const isInUse = (select) => select === document.activeElement || !select.selectedOptions[0].defaultSelected;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "assignments" && [...detail.target.querySelectorAll("select")].some(isInUse)) detail.shouldSwap = false;
});
