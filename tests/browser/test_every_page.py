"""Every page, as Spanish readers get it: axe finds nothing, and nothing sticks out of a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from characters.models import Campaign, User
from megazoria.demo import CAMPAIGNS, create_demo

LOOKS = {
    "laptop-light": {"viewport": {"width": 1366, "height": 700}, "color_scheme": "light"},
    "phone-dark": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}
LONG_NAME = "Wenceslao" * 8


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


@pytest.fixture(params=LOOKS)
def inspect_as(request, server, page_for):
    create_demo("demo password")
    inspectors = []

    def open_as(username=None):
        user = username and User.objects.get(username=username)
        page = page_for(user, locale="es-ES", reduced_motion="reduce", **LOOKS[request.param])
        inspectors.append(Inspector(page))
        return inspectors[-1]

    yield open_as
    assert [fault for each in inspectors for fault in each.faults] == []


@pytest.mark.parametrize("slug", CAMPAIGNS)
def test_a_campaigns_pages(inspect_as, slug):
    gm, player, anyone = inspect_as("gm"), inspect_as("player"), inspect_as()
    campaign = Campaign.objects.get(slug=slug)
    campaign.screen_token = "token"
    campaign.save()
    campaign.invites.create()
    campaign.characters.create(name=LONG_NAME)
    hub, own = campaign.get_absolute_url(), campaign.characters.get(owner__username="player")
    boards = {each.phase: each.get_absolute_url() for each in campaign.encounters.all()}

    sheet = own.get_absolute_url()
    gm.visit(hub, f"{hub}rules/", f"{hub}characters/", f"{hub}characters/cards/?kind=player")
    gm.visit(sheet, f"{sheet}edit/", f"{hub}members/", boards["prepared"])
    gm.open_drawer("#add-fighters")
    gm.visit(f"{boards['running']}log/", boards["running"])
    gm.open_drawer(".fighter button")
    player.visit(boards["running"])
    anyone.visit("/screen/token/")

    with gm.page.expect_response("**/auto/"):
        gm.page.locator("#auto").click()
    gm.look("the next step")
    player.visit(boards["running"])


def test_the_other_pages(inspect_as, problems):
    problems.expect("status of 40[34]")
    gm, player, anyone = inspect_as("gm"), inspect_as("player"), inspect_as()
    campaign = Campaign.objects.get(slug="demo-3d6")
    hub, closed = campaign.get_absolute_url(), campaign.encounters.get(phase="closed")

    anyone.visit("/accounts/login/", campaign.invites.create().get_absolute_url(), "/join/gone/")
    player.visit(f"{hub}members/", "/nowhere/", "/accounts/password/")
    gm.visit("/", "/new-campaign/", f"{hub}settings/", f"{hub}encounters/", f"{hub}encounters/new/")
    gm.visit(closed.get_absolute_url())
    gm.page.keyboard.press("?")
    gm.look("the keys")
