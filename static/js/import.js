// Choosing the same file again, after correcting it, must count as a change.
document.querySelector("input[type=file]").addEventListener("click", ({ target }) => {
  target.value = "";
  document.getElementById("preview").replaceChildren();
});
