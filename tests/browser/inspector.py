from axe_playwright_python.sync_playwright import Axe

LOOKS = {
    "laptop-light": {"viewport": {"width": 1366, "height": 700}, "color_scheme": "light"},
    "phone-dark": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}


class Inspector:
    """Gathers every fault, so that one run reports them all."""

    def __init__(self, page):
        self.page, self.faults = page, []

    def visit(self, *urls):
        for url in urls:
            self.page.goto(url)
            self.look(url)

    def look(self, place):
        self.page.wait_for_function("() => !document.querySelector('.htmx-request')")
        self.page.evaluate("""() => {
            for (const panel of document.querySelectorAll('details:not(.menu)')) panel.open = true;
        }""")
        for violation in Axe().run(self.page).response["violations"]:
            nodes = [node["html"][:120] for node in violation["nodes"][:3]]
            self.faults.append(f"{place}: {violation['id']}: {nodes}")
        width = self.page.evaluate("document.documentElement.scrollWidth")
        if width > self.page.viewport_size["width"]:
            self.faults.append(f"{place}: {width} px wide")

    def open_drawer(self, opener):
        self.page.locator(opener).first.click()
        self.page.locator("dialog[open]").wait_for()
        self.look(opener)
        self.page.keyboard.press("Escape")
