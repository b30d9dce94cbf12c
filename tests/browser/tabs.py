"""Browser tabs that pass from test to test, since a new one costs more than most tests do."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from playwright.sync_api import Error, expect

from tests.soaking import SOAKING, length

# Only a failure waits this long. Playwright's own five seconds are too few on a busy machine.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
# Playwright clicks a button as soon as it is drawn, which can be before its scripts have run.
NO_CLICKS_WHILE_LOADING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body { pointer-events: none }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""
WINDOW = {"width": 1280, "height": 720}
# Drawing an animation takes the processor for as long as it lasts.
MOTION = length("reduce", "no-preference")
# What these do would reach the next test, so a tab on which one was called is closed.
LASTING = """
    add_init_script expose_binding expose_function new_cdp_session new_page on once route
    set_default_timeout set_extra_http_headers set_offline grant_permissions close
"""


class Tabs:
    """Each has its own cookies and storage. Only its cache of static files outlives a test."""

    def __init__(self, browser, site):
        self.browser, self.site, self.idle = browser, site, defaultdict(list)

    @contextmanager
    def borrow(
        self,
        watching,
        *,
        first_visit=SOAKING,
        viewport=WINDOW,
        color_scheme="light",
        reduced_motion=MOTION,
        **options,
    ):
        """The other options are Playwright's for a context. A `first_visit` has nothing cached."""
        options = {"locale": "en-GB", **options}
        idle = self.idle[repr(sorted(options.items()))]
        page = idle.pop() if idle and not first_visit else self._open(options)
        page.set_viewport_size(viewport)
        page.emulate_media(media="null", color_scheme=color_scheme, reduced_motion=reduced_motion)
        with watching(page.context), ExitStack() as stack:
            spies = [
                stack.enter_context(patch.object(each, name, wraps=getattr(each, name)))
                for each in (page, page.context)
                for name in LASTING.split()
                if hasattr(each, name)
            ]
            yield page
            if first_visit or any(spy.called for spy in spies) or not self._emptied(page):
                page.context.close()
            else:
                idle.append(page)

    def _open(self, options):
        context = self.browser.new_context(base_url=self.site, **options)
        context.set_default_timeout(PATIENCE_MS)
        if options.get("java_script_enabled", True):
            context.add_init_script(NO_CLICKS_WHILE_LOADING)
        return context.new_page()

    def _emptied(self, page):
        """False if the page was just leaving by itself, as after a form, and got in the way."""
        try:
            # At another site's address, or at none, the tab would lose its process.
            page.goto("/static/mark.svg", timeout=3_000)
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
        except Error:
            return False
        page.mouse.move(0, 0)
        page.context.clear_cookies()
        return True
