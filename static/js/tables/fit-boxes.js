// Widens each box in the admin's tables until all that it holds can be read.
const BOXES = ':is(.results, .rows-field) input[type="text"]';

function fit(boxes) {
  // All are measured before any is changed, so that the page is laid out once.
  const widths = boxes.map((box) => box.scrollWidth > box.clientWidth && box.scrollWidth + 12);
  boxes.forEach((box, place) => widths[place] && (box.style.minWidth = `${widths[place]}px`));
}

const fitAll = () => fit([...document.querySelectorAll(BOXES)]);
document.fonts.ready.then(fitAll);
addEventListener("resize", fitAll);
addEventListener("input", ({ target }) => target.matches(BOXES) && fit([target]));
