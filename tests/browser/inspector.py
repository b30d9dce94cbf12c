from itertools import cycle

from axe_playwright_python.base import AXE_SCRIPT

from tests.soaking import SOAKING

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
LAPTOP = {"viewport": {"width": 1366, "height": 700}, "color_scheme": "light"}
# Describing what passed, and sending that to Python, would take a good part of the time.
VIOLATIONS = """async () => {
  axe.looks = {};
  return (await axe.run({ resultTypes: ["violations"], selectors: false })).violations;
}"""
# Contrast takes most of axe's time, so it is measured on only two of the texts that look alike.
TWO_OF_EACH_LOOK = """() => {
  const { matches } = axe._audit.rules.find(({ id }) => id === "color-contrast");
  const ground = (node) => {
    if (!node) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(node);
    const own = `${backgroundColor} ${backgroundImage} ${opacity};`;
    return ground(node.parentElement) + (own === "rgba(0, 0, 0, 0) none 1;" ? "" : own);
  };
  const isNew = (node) => {
    const { color, fontSize, fontWeight, textShadow } = getComputedStyle(node);
    // Axe gives no verdict on a single letter.
    const isLetter = node.textContent.trim().length < 2;
    const look = [node.localName, color, fontSize, fontWeight, textShadow, isLetter, ground(node)];
    return (axe.looks[look] = (axe.looks[look] ?? 0) + 1) <= 2;
  };
  const sampled = (node, virtual) => matches(node, virtual) && isNew(node);
  axe.configure({ rules: [{ id: "color-contrast", matches: sampled }] });
}"""


def faults_in(page):
    """What axe finds, and whether the page is wider than the window."""
    return violations_in(page) + overflow_of(page)


def violations_in(page):
    # A row that is still fading in would fail on contrast.
    page.emulate_media(reduced_motion="reduce")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
        if not SOAKING:
            page.evaluate(TWO_OF_EACH_LOOK)
    return [
        f"{violation['id']}: {[node['html'][:120] for node in violation['nodes'][:3]]}"
        for violation in page.evaluate(VIOLATIONS)
    ]


def overflow_of(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    return [f"{width} px wide"] if width > page.viewport_size["width"] else []


class Inspector:
    """Uses a page on a dark phone, and looks at it there and on a light laptop.

    The width is measured on both. Axe is slow, so they take turns at it, except in a soak.
    It gathers every fault, so that one run reports them all.
    """

    def __init__(self, page):
        self.page, self.faults = page, []
        self._turns = cycle(["phone", "laptop"])

    def visit(self, *urls):
        for url in urls:
            self.page.goto(url)
            self.look(url)

    def look(self, place):
        self.page.wait_for_function("() => !document.querySelector('.htmx-request')")
        self.page.evaluate("""() => {
            for (const panel of document.querySelectorAll('details:not(.menu)')) panel.open = true;
        }""")
        turn = next(self._turns)
        for name, device in ("laptop", LAPTOP), ("phone", PHONE):
            self.page.set_viewport_size(device["viewport"])
            self.page.emulate_media(color_scheme=device["color_scheme"])
            # What a script redraws for the new size is there a frame later.
            self.page.evaluate("new Promise(requestAnimationFrame)")
            found = faults_in(self.page) if SOAKING or name == turn else overflow_of(self.page)
            self.faults += [f"{place}, on a {name}: {fault}" for fault in found]

    def open_drawer(self, opener):
        self.page.locator(opener).first.click()
        self.page.locator("dialog[open]").wait_for()
        self.look(opener)
        self.page.keyboard.press("Escape")
