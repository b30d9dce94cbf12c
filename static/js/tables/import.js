import { report, trouble } from "../trouble.js";

const input = document.querySelector("input[type=file]");
const preview = document.getElementById("preview");

function forgetFile(...message) {
  input.value = "";
  preview.replaceChildren(...message);
}

// Choosing the same file again, after correcting it, must count as a change.
input.addEventListener("click", () => forgetFile());

// A browser won't send a file that changed after it was chosen, and reports that as a network error.
input.form.addEventListener("htmx:sendError", async (event) => {
  event.stopPropagation();
  try {
    await input.files[0]?.arrayBuffer();
    report(trouble.dataset.offline);
  } catch {
    forgetFile(document.getElementById("file-changed").content.cloneNode(true));
  }
});
