// A part of a live page that hasn't changed travels as a stub, and is neither parsed nor morphed again.

const PART = /<(\w+) data-part="(\w+)".*?<!--\/-->/gs;
const STUB = /<\w+ data-same="(\w+)"><\/\w+>/g;

// The stream's last page, which its next one refers to. An answer may have replaced it on screen.
let streamed = new Map();

export const shownParts = () => [...document.querySelectorAll("#live [data-part]")].map((part) => part.dataset.part);

/** The whole of a page that came down the stream. */
export function complete(html) {
  const whole = html.replace(STUB, (stub, digest) => streamed.get(digest));
  streamed = new Map([...whole.matchAll(PART)].map(([part, , digest]) => [digest, part]));
  return whole;
}

/** A page with a stub for each part that is on screen. */
export function changesIn(html) {
  const shown = new Set(shownParts());
  return html.replace(PART, (part, tag, digest) => (shown.has(digest) ? `<${tag} data-same="${digest}"></${tag}>` : part.replace(/<!--\/-->$/, "")));
}
