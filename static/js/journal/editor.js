// The journal's editor: its buttons, its pictures, and a draft that survives a reload.

// A refused form is replaced by the server's, so nothing here holds on to an element.
const byId = (id) => document.getElementById(id);
const draftKey = () => `draft ${byId("editor").dataset.draft}`;
const drafted = () => [...byId("editor").elements].filter(({ name }) => name && !["csrfmiddlewaretoken", "submission"].includes(name));
const isChoice = ({ type }) => type === "radio" || type === "checkbox";

function values() {
  return JSON.stringify(drafted().filter((field) => !isChoice(field) || field.checked).map(({ name, value }) => [name, value]));
}

// The draft includes what the page held when it was begun, so saving it overwrites nobody.
function keepDraft() {
  localStorage[draftKey()] = values();
}

function restoreDraft() {
  const draft = localStorage[draftKey()];
  if (!draft || draft === values() || "sent" in byId("editor").dataset) return;
  const kept = JSON.parse(draft);
  for (const field of drafted()) {
    const own = kept.filter(([name]) => name === field.name).map(([, value]) => value);
    if (isChoice(field)) field.checked = own.includes(field.value);
    else field.value = own[0] ?? field.value;
  }
  byId("draft").hidden = false;
  htmx.process(byId("preview"));
  htmx.trigger(byId("preview"), "refresh");
}

function dropDraft() {
  localStorage.removeItem(draftKey());
}

function insert({ before, after = "", block }) {
  const text = byId("id_text");
  byId("pictures").close();
  const { value, selectionStart: start, selectionEnd: end } = text;
  const isBlock = block !== undefined;
  const opening = (isBlock && start && value[start - 1] !== "\n" ? "\n\n" : "") + before;
  const closing = after + (isBlock && after && value[end] !== "\n" ? "\n" : "");
  text.focus();
  // Unlike setting the value, this can be undone with the keyboard.
  document.execCommand("insertText", false, opening + value.slice(start, end) + closing);
  text.setSelectionRange(start + opening.length, end + opening.length);
}

async function uploadFrom(event) {
  const { files, types } = event.clipboardData ?? event.dataTransfer;
  // A word processor copies text along with a picture of it.
  if (event.target.id !== "id_text" || !files.length || (event.clipboardData && types.includes("text/plain"))) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  chosen.items.add(files[0]);
  byId("pictures").showModal();
  await htmx.ajax("get", document.querySelector("[data-open=pictures]").getAttribute("hx-get"), "#picture-choices");
  const input = byId("id_file");
  htmx.process(input.form);
  input.files = chosen.files;
  input.form.requestSubmit();
}

document.addEventListener("input", ({ target }) => target.form === byId("editor") && keepDraft());
document.addEventListener("page:replaced", keepDraft);
document.addEventListener("form:accepted", ({ target }) => target === byId("editor") && dropDraft());
document.addEventListener("paste", uploadFrom);
document.addEventListener("drop", uploadFrom);
document.addEventListener("htmx:afterSettle", ({ target }) => target.querySelector("[data-new]")?.click());
document.addEventListener("click", ({ target }) => {
  const tool = target.closest("[data-before]");
  if (tool) insert(tool.dataset);
  if (target.id !== "discard") return;
  dropDraft();
  location.replace(location.href.split("#")[0]);
});
restoreDraft();
