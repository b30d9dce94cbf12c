// Gives the table screen's last exchange the largest type at which it fits.
const live = document.getElementById("live");
// In rem. At 1080p, these are 88 px and 28 px.
const [LARGEST, SMALLEST, STEP] = [3.5, 1.125, 0.125];

function fit() {
  const exchange = document.getElementById("exchange");
  for (let size = LARGEST; exchange && size >= SMALLEST; size -= STEP) {
    // Set outside the live region, where the next update would remove it.
    document.body.style.setProperty("--exchange-size", `${size}rem`);
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = exchange;
    if (scrollHeight <= clientHeight && scrollWidth <= clientWidth) return;
  }
}

new MutationObserver(fit).observe(live, { childList: true, characterData: true, subtree: true });
new ResizeObserver(fit).observe(live);
