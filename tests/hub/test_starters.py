"""The adventures that a new campaign can start from."""

import re
from functools import cache
from pathlib import Path

import polib
import pytest

from characters.access import Viewer
from characters.journal import adventures
from characters.journal.html import of_field
from characters.models import Campaign
from combat.board.pages import pages_of
from combat.encounters import lineup
from combat.encounters.fight import Fight
from combat.odds import questions
from combat.odds.verdicts import BANDS
from combat.systems import SYSTEMS
from megazoria import starters
from tests.building import built_once
from tests.catalogue import CATALOGUE
from tests.guards.browsing import crawl
from tests.soaking import length
from tests.table import account, browser

pytestmark = pytest.mark.django_db
FILES = sorted(Path(starters.__file__).parent.glob("*/*/*.md"))


@built_once
def started(system, language="en"):
    data = {"name": "Ours", "system": system, "with_adventure": "on"}
    browser(account("marta")).post("/new-campaign/", data, headers={"Accept-Language": language})
    return Campaign.objects.get(name="Ours")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_campaign_has_three_scenes_two_fights_and_no_loose_link(system, language):
    campaign = started(system, language)
    gm, outline = Viewer(campaign, is_gm=True), adventures.next_scene(campaign)

    assert (outline.number, len(outline.scenes), campaign.pages.count()) == (1, 3, 6)
    fights = campaign.encounters.filter(phase="prepared").order_by("-pk")
    assert [adventures.scene_with(each) for each in fights] == outline.scenes[1:]
    assert gm.unplayed_characters().count() == 4
    html = "".join(of_field(gm, page, "text") for page in campaign.pages.all())
    assert "unwritten" not in html + of_field(gm, campaign, "gm_notes")
    assert html.count("<img") == 1


@pytest.mark.parametrize(
    ("system", "secrets"),
    [("megazoria", "wyvern|Urraca|egg\\b"), ("3d6", "Salcedo|Zarza|Miner\\b")],
)
def test_a_player_who_joins_finds_nothing_of_the_story(system, secrets):
    campaign = started(system)
    campaign.memberships.create(user=account("pau"))
    hub = campaign.get_absolute_url()
    for page in crawl(browser(account("pau")), hub, within=hub, per_route=1):
        assert "/rules/" in page.url or not re.search(secrets, " ".join(page.words)), page.url


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.soak
def test_the_fights_are_as_hard_as_the_scenes_say(system, answers_at_once):
    campaign = started(system)
    ids = list(campaign.encounters.values_list("pk", flat=True))
    fights = sorted(Fight.load_all(campaign, ids), key=lambda each: -each.encounter.pk)
    for fight, verdict in zip(fights, ["fair", "dangerous"], strict=True):
        scene, odds = lineup.as_it_would_begin(fight).scene, pages_of(fight.system).odds
        forecast = questions.forecast(odds, scene, 0, fights=length(40, None)).result
        # A short run only finds a verdict that luck can't explain.
        least, most = forecast.interval(forecast.wins[0], z=length(2.5, 0))
        assert least < BANDS[verdict][1]
        assert most >= BANDS[verdict][0]


@cache
def wording():
    entries = polib.pofile(str(CATALOGUE))
    return {"en": {each.msgid for each in entries}, "es": {each.msgstr for each in entries}}


@pytest.mark.parametrize("file", FILES, ids=lambda file: "/".join(file.parts[-3:]))
def test_each_control_that_is_named_in_bold_exists(file):
    named = set(re.findall(r"\*\*(.+?)\*\*", file.read_text("utf-8")))
    assert named <= wording()[file.parent.name]


def test_a_scenes_fight_keeps_the_gms_plans_apart_and_leads_back_to_the_scene():
    fight = started("megazoria").encounters.first()
    gm, url = browser(account("marta")), fight.get_absolute_url()
    assert "<h3>For next time</h3>" in gm.get(url).text
    for action in "begin", "close":
        fight.refresh_from_db()
        gm.post(f"{url}act/{action}/", {"seq": fight.seq})
    scene = adventures.scene_with(fight).get_absolute_url()
    assert re.search(rf'href="{scene}">\s*Back to the scene', gm.get(url).text)
