"""Every page, as Spanish readers get it: axe finds nothing, and nothing sticks out of a phone."""

import pytest

from characters.models import Campaign
from megazoria.demo import CAMPAIGNS
from tests.soaking import SOAKING

LONG_NAME = "Wenceslao" * 8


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
    # These have the same markup in every system.
    if SOAKING or slug == "demo-3d6":
        gm.visit(hub, f"{hub}characters/", f"{hub}members/", f"{hub}checks/")
        gm.visit(f"{boards['running']}log/", boards["prepared"])
        gm.open_drawer(".lineup-row .listed-as")
        gm.visit(f"{hub}characters/new/creature/", f"{boards['prepared']}?board")
    gm.visit(f"{hub}rules/", f"{hub}characters/cards/?kind=player", sheet, f"{sheet}edit/")
    gm.visit(f"{hub}days/", f"{hub}checks/new/", boards["running"])
    gm.open_drawer(".fighter button")
    player.visit(boards["running"])
    anyone.visit("/screen/token/")

    with gm.page.expect_response("**/auto/"):
        gm.page.keyboard.press("a")
    gm.look("the next step")
    if SOAKING:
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
