// Updates part of a page in place, keeping focus, open panels and whatever is being typed.
import { isTouched } from "./drafts.js";

// What the browser, or a script, keeps on an element.
const OWN_STATE = ["open", "data-shown", "style"];
const FIELDS = "input:not([type=hidden]), textarea, select";

let added = [];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Make `parent`'s children like `model`'s. Those marked `data-local` belong to the page. Gives the new elements. */
export function morph(parent, model) {
  const parts = new Map([...parent.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  added = [];
  morphChildren(parent, model, parts);
  return added;
}

function morphChildren(parent, model, parts) {
  const held = (node) => parts.get(node.dataset?.same) ?? node;
  const wanted = [...model.childNodes].map(held);
  const keys = wanted.map(keyOf);
  const known = new Map();
  const key = (node) => known.get(node) ?? known.set(node, keyOf(node)).get(node);
  let cursor = parent.firstChild;
  wanted.forEach((node, index) => {
    // Dropping what has gone, instead of moving what stays, is what keeps the focus.
    while (cursor && !keys.includes(key(cursor), index)) cursor = drop(cursor);
    while (cursor && node instanceof Element && !(cursor instanceof Element)) cursor = drop(cursor);
    let match = cursor;
    while (node instanceof Element && match && key(match) !== keys[index]) match = match.nextSibling;
    if (!match || key(match) !== keys[index]) {
      for (const stub of node.querySelectorAll?.("[data-same]") ?? []) stub.replaceWith(held(stub));
      parent.insertBefore(node, cursor);
      if (node instanceof Element) added.push(node);
      return;
    }
    if (match === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(match, cursor);
    if (match === node) resetFields(node);
    else update(match, node, parts);
  });
  while (cursor) cursor = drop(cursor);
}

function drop(node) {
  const next = node.nextSibling;
  // A list's filter is made by the page, and the server knows nothing of it.
  if (!node.matches?.("input.filter")) node.remove();
  return next;
}

function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const control = node.localName === "label" ? node.querySelector("[name]") : node;
  const isChoice = control?.localName === "option" || control?.type === "radio" || control?.type === "checkbox";
  const field = `${control?.getAttribute("name")} ${isChoice && control.getAttribute("value")}`;
  const kind = node.getAttribute("id") ?? node.getAttribute("class")?.trim().split(" ", 1)[0];
  return `${node.nodeName} ${kind || ""} ${field} ${node.getAttribute("hx-post")} ${node.getAttribute("hx-get")}`;
}

/** A part that stays may hold what was typed and has now been sent. */
function resetFields(part) {
  for (const field of part.querySelectorAll(FIELDS)) {
    if (!field.name || isTouched(field)) continue;
    if (field.options) field.selectedIndex = Math.max([...field.options].findIndex((each) => each.defaultSelected), 0);
    else if (field.type === "checkbox" || field.type === "radio") field.checked = field.defaultChecked;
    else if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

function update(node, model, parts) {
  if (!(node instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  // A field's value may differ even where its markup is the same.
  if (node.isEqualNode(model) && !node.matches(FIELDS) && !node.querySelector(FIELDS)) return;
  const inUse = isTouched(node.closest("select") ?? node);
  const chosen = node.value;
  copyAttributes(node, model);
  if (node.hasAttribute("data-local") || (inUse && node.localName === "textarea")) return;
  const { value, checked } = model;
  morphChildren(node, model, parts);
  if (!node.matches("input:not([type=file]), textarea, select")) return;
  if (node.localName === "select" && inUse) {
    node.value = [...node.options].some((option) => option.value === chosen) ? chosen : value;
  } else if (!inUse) {
    if (node.value !== value) node.value = value;
    if (checked !== undefined) node.checked = checked;
  }
}

function copyAttributes(node, model) {
  const mine = (name) => OWN_STATE.includes(name);
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name);
    if (!mine(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of node.getAttributeNames()) {
    if (!mine(name) && !model.hasAttribute(name)) node.removeAttribute(name);
  }
}
