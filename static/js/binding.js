// Hands new controls to htmx once they are painted, or as soon as one is used. A slow phone shows them sooner.

const FOR_HTMX = "[hx-get], [hx-post], [type=submit][form]";
const FRAME_MS = 17;

let waiting = null;

function bind() {
  if (!waiting) return;
  const elements = waiting.filter((each) => each.isConnected && (each.matches(FOR_HTMX) || each.querySelector(FOR_HTMX)));
  waiting = null;
  for (const element of elements) htmx.process(element);
  document.body.dispatchEvent(new Event("live:bound"));
}

export function bindSoon(elements) {
  waiting = [...(waiting ?? []), ...elements];
  requestAnimationFrame(() => setTimeout(bind, FRAME_MS));
}

for (const use of ["click", "input", "change", "submit"]) addEventListener(use, bind, true);
