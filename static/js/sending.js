// Sends plain POST forms from script, so that a failure leaves the page and what was typed.
import { report, reportStatus, trouble } from "./trouble.js";
import { saved } from "./unsaved.js";

const TIMEOUT_MS = 30_000;
const sending = new WeakSet();

// A field named "action" or "method" hides the form's property of that name.
const setting = (name, form, button) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";

async function submit(event) {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || setting("method", form, button) !== "post") return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  form.ariaBusy = "true";
  trouble.textContent = "";
  const answer = await post(form, button).catch(() => null);
  sending.delete(form);
  form.ariaBusy = null;
  if (answer?.status === 204) accepted(form);
  if (answer) take(answer);
  else report(trouble.dataset.unsent);
}

function accepted(form) {
  saved(form);
  // After Back, the browser would fill the form in again, and Save would make a second of everything.
  form.setAttribute("autocomplete", "off");
  addEventListener("pagehide", () => HTMLFormElement.prototype.reset.call(form), { once: true });
  form.dispatchEvent(new Event("form:accepted", { bubbles: true }));
}

async function post(form, button) {
  const data = new FormData(form, button);
  // Signing in again, in another tab, replaces the token that this page came with.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) data.set("csrfmiddlewaretoken", token);
  const hasFiles = setting("enctype", form, button) === "multipart/form-data";
  const response = await fetch(setting("action", form, button), {
    method: "POST",
    body: hasFiles ? data : new URLSearchParams(data),
    headers: { "X-Scripted-Form": "true" },
    signal: hasFiles ? null : AbortSignal.timeout(TIMEOUT_MS),
  });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

function take({ status, headers, text }) {
  if (status === 204) return location.assign(headers.get("Location"));
  if (headers.get("Content-Type")?.startsWith("text/plain") && text) return report(text);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (status === 200 || page.querySelector("main form")) return show(page);
  // These pages say how long to wait, or what the limit is.
  const advice = [413, 429].includes(status) && page.querySelector("main h1 + p")?.textContent;
  if (advice) report(advice);
  else reportStatus(status);
}

// The form again with its errors, or a question to confirm.
function show(page) {
  const main = document.getElementById("main");
  page.getElementById("trouble").replaceWith(trouble);
  main.replaceChildren(...page.getElementById("main").childNodes);
  document.title = page.title;
  htmx.process(main);
  main.dispatchEvent(new Event("page:replaced", { bubbles: true }));
  // Django's admin sets up its list's tick boxes only when a page loads.
  const ticks = main.querySelectorAll("tr input.action-select");
  if (ticks.length) window.Actions?.(ticks);
  scrollTo(0, 0);
  main.tabIndex = -1;
  (main.querySelector("[aria-invalid=true]") ?? main).focus({ preventScroll: true });
}

document.addEventListener("submit", submit);
