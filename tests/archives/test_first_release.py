"""What the first release wrote must always open. Never regenerate its fixtures."""

import json
from pathlib import Path

import pytest

from combat import operations
from combat.encounters import storage
from combat.models import Encounter, Entry
from combat.rules.playing import Auto
from combat.rules.pool.actions import Resolve
from combat.rules.pool.sheet import Wound
from tests.archives.saga import fight_in, imported, open_every_page, outline
from tests.site.harness import temporary_site

FOLDER = Path(__file__).parents[1] / "fixtures" / "first-release"
OUTLINES = json.loads((FOLDER / "outlines.json").read_text(encoding="utf-8"))


def assert_whole(campaign, slug):
    assert outline(campaign) == OUTLINES[slug]
    open_every_page(campaign)
    fight = fight_in(campaign, Encounter.Phase.RUNNING)
    for entry in Entry.objects.filter(encounter__campaign=campaign):
        scene = storage.load_scene(entry, fight.system)
        assert fight.rules.is_valid(scene.state, scene.tables)
    assert not campaign.encounters.filter(size=0).exists()

    fight = operations.redo(fight, fight.seq, "marta")
    fight = operations.play(fight, fight.seq, "marta", Auto())
    while fight.head.to_undo:
        fight = operations.undo(fight, fight.seq, "marta")
    closed = fight_in(campaign, Encounter.Phase.CLOSED)
    assert operations.undo(closed, closed.seq, "marta").scene.phase == Encounter.Phase.RUNNING


@pytest.mark.soak
@pytest.mark.parametrize("slug", OUTLINES)
def test_its_archives_import_whole(db, slug):
    assert_whole(imported((FOLDER / f"{slug}.megazoria").read_bytes()), slug)


CHECK_THE_SITE = f"""
from django.conf import settings
from characters.models import Campaign
from {__name__} import OUTLINES, assert_whole
settings.ALLOWED_HOSTS.append("testserver")
for slug in OUTLINES:
    assert_whole(Campaign.objects.get(slug=slug), slug)
"""


MID_SPEND = FOLDER.with_name("first-release-mid-spend")


def assert_plays_on_from_mid_spend(campaign):
    """Aldara has declared 3 successes, the hidden Spy has 2 to spend, and Gunnar has a tie."""
    open_every_page(campaign)
    fight = fight_in(campaign, Encounter.Phase.RUNNING)
    before, state = fight.scene, fight.scene.state
    ids = {each.name: each.id for each in state.fighters}
    assert list(fight.choices.waiting) == [ids["Gunnar"], ids["Spy"]]
    assert state.claim(ids["Aldara"]).plan.cost == 3

    typed = {"face": "1", "location": "3 4"}
    dice = {f"hit-{ids[name]}-0-{die}": typed[die] for name in ("Aldara", "Spy") for die in typed}
    fight = operations.play(fight, fight.seq, "marta", Resolve(), dice)
    after = {each.name: each for each in fight.scene.state.fighters}
    # A slash of 2, 1 for strength and 1 for power, on a bare weapon arm: 4, which is serious.
    for name in "Brigand 1", "Mencía":
        assert after[name].health.wounds == (Wound("weapon_arm", "serious"),)
    # The campaign's edited table gives 3 for being tired, and the round 1.
    assert after["Brigand 1"].fatigue == 4
    assert [c.name for role in fight.scene.roles for c in role.conditions] == ["Cursed"]
    assert operations.undo(fight, fight.seq, "marta").scene == before


@pytest.mark.soak
def test_its_archive_of_a_fight_in_mid_spend_plays_on(db):
    assert_plays_on_from_mid_spend(imported((MID_SPEND / "mid-spend.megazoria").read_bytes()))


@pytest.mark.soak
def test_its_backup_of_a_fight_in_mid_spend_plays_on(tmp_path):
    with temporary_site(tmp_path / "site") as site:
        site.run("restore", MID_SPEND / "backup.zip")
        site.python(f"""
from django.conf import settings
from characters.models import Campaign
from {__name__} import assert_plays_on_from_mid_spend

settings.ALLOWED_HOSTS.append("testserver")
assert_plays_on_from_mid_spend(Campaign.objects.get())
""")
