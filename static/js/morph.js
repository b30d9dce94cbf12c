// Updates part of a page in place, keeping focus, open panels and whatever is being typed.

const touched = new WeakSet();
const TYPED_STATE = ["value", "checked", "selected"];

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" && target.form?.elements[target.name];
  for (const control of group instanceof RadioNodeList ? group : [target]) touched.add(control);
});

/** Let the next update overwrite what was typed in this form. */
export function release(form) {
  for (const control of form.elements) touched.delete(control);
}

/** Make `parent`'s children like `model`'s. Those marked `data-local` belong to the page. */
export function morph(parent, model) {
  const wanted = [...model.childNodes];
  const keys = wanted.map(keyOf);
  let cursor = parent.firstChild;
  wanted.forEach((node, index) => {
    // Dropping what has gone, instead of moving what stays, is what keeps the focus.
    while (cursor && !keys.includes(keyOf(cursor), index)) cursor = drop(cursor);
    while (cursor && node instanceof Element && !(cursor instanceof Element)) cursor = drop(cursor);
    let match = cursor;
    while (node instanceof Element && match && keyOf(match) !== keys[index]) match = match.nextSibling;
    if (!match || keyOf(match) !== keys[index]) {
      parent.insertBefore(node, cursor);
      return;
    }
    if (match === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(match, cursor);
    update(match, node);
  });
  while (cursor) cursor = drop(cursor);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const get = (name) => node.getAttribute(name);
  const isChoice = (element) => element?.matches("option, [type=radio], [type=checkbox]");
  const control = node.localName === "label" ? node.querySelector("[name]") : node;
  const identity = [control?.getAttribute("name"), isChoice(control) && control.getAttribute("value")];
  return [node.nodeName, get("id") ?? node.classList[0], ...identity, get("hx-post"), get("hx-get")].join();
}

function update(node, model) {
  if (!(node instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  const inUse = touched.has(node.closest("select") ?? node);
  const chosen = node.value;
  copyAttributes(node, model, inUse ? TYPED_STATE : []);
  if (node.hasAttribute("data-local") || (inUse && node.localName === "textarea")) return;
  const { value, checked } = model;
  morph(node, model);
  if (!node.matches("input, textarea, select")) return;
  if (node.localName === "select" && inUse) {
    node.value = [...node.options].some((option) => option.value === chosen) ? chosen : value;
  } else if (!inUse) {
    if (node.value !== value) node.value = value;
    if (checked !== undefined) node.checked = checked;
  }
}

function copyAttributes(node, model, spared) {
  const mine = (name) => name === "open" || spared.includes(name);
  for (const { name, value } of model.attributes) {
    if (!mine(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of node.getAttributeNames()) {
    if (!mine(name) && !model.hasAttribute(name)) node.removeAttribute(name);
  }
}
