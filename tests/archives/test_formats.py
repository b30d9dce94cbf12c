"""What a later release would do to today's data: add to it, or change its format."""

import pytest
from django.core.management import call_command

from combat import operations
from combat.campaign import catalogue
from combat.campaign.game import game_of
from combat.encounters import formats, storage
from combat.encounters.formats import StoredKind
from combat.models import Encounter, RangedWeapon
from combat.operations import history, upgrading
from combat.rules import three_d6
from combat.rules.bands import Bands, bands
from combat.rules.playing import Auto
from megazoria import archives
from tests.archives.saga import fight_in, imported, lines_of, repacked, saga
from tests.table import client_for

RUNNING, CLOSED = Encounter.Phase.RUNNING, Encounter.Phase.CLOSED
FALLS = bands({3: 0}, every=1, adds=2)


class LaterTables(three_d6.Tables, frozen=True):
    falls: Bands = FALLS


@pytest.fixture
def stored(db, forget_caches):
    campaign = saga("demo-3d6")
    archive = archives.export_campaign(campaign)
    forget_caches()
    yield campaign, archive
    forget_caches()


def test_a_table_added_later_reaches_stored_campaigns_fights_and_archives(stored, monkeypatch):
    campaign, archive = stored
    monkeypatch.setattr(three_d6, "Tables", LaterTables)

    for each in campaign, imported(archive):
        fight = fight_in(each, RUNNING)
        assert game_of(each).tables.falls == fight.scene.tables.falls == FALLS
        board = client_for(each.memberships.get(is_gm=True).user).get(
            fight.encounter.get_absolute_url()
        )
        assert "tables have been edited" not in board.text
        assert operations.play(fight, fight.seq, "marta", Auto()).scene.tables.falls == FALLS

    catalogue.save_table(campaign, "falls", bands({9: 9}, every=1, adds=1))
    campaign.refresh_from_db()
    assert game_of(campaign).tables.falls.at(1) == 9


def test_an_equipment_field_added_later_takes_its_default(stored):
    lines = lines_of(stored[1])
    for line in lines:
        if line.get("table") == "ranged_weapons":
            del line["values"]["needs_crew"]

    weapons = RangedWeapon.objects.filter(campaign=imported(repacked(lines)))
    assert set(weapons.values_list("needs_crew", flat=True)) == {False}


def shouted(events, system):
    for event in events:
        if "name" in (args := event["headline"].get("args", {})):
            args["name"] = args["name"].upper()
    return events


# Nonsense that shows each kind to have been upgraded, and only once.
TO_FORMAT_2 = {
    StoredKind.STATS: lambda stats, system: stats | {"life": stats.get("life", 10) + 100},
    StoredKind.SHEET: lambda sheet, system: sheet | {"life": sheet.get("life", 10) + 100},
    StoredKind.HEALTH: lambda health, system: {"stun_lost": health.get("stun_lost", 0) + 1},
    StoredKind.TABLES: lambda tables, system: (
        tables | {"sizes": tables["sizes"] | {"small": tables["sizes"]["small"] + 5}}
    ),
    StoredKind.ITEM: lambda item, system: (
        item | ({"mental": item["mental"] + 7} if "mental" in item else {})
    ),
    StoredKind.SCENE: lambda scene, system: (
        scene | {"sides": [f"{side}!" for side in scene["sides"]]}
    ),
    StoredKind.EVENTS: shouted,
}


@pytest.mark.parametrize("source", ["database", "archive"])
def test_a_later_format_upgrades_every_kind_once(stored, monkeypatch, source):
    campaign, archive = stored
    for module in formats, history, storage, upgrading:
        monkeypatch.setattr(module, "FORMAT", 2)
    monkeypatch.setitem(formats.UPGRADES, 1, TO_FORMAT_2)
    if source == "database":
        for _twice in range(2):
            call_command("migrate", verbosity=0)
    else:
        campaign = imported(archive)

    fight = fight_in(campaign, RUNNING)
    game, sancha = game_of(campaign), campaign.characters.get(name="Sancha")
    assert (sancha.stats["life"], game.tables.sizes.small) == (114, 7)
    assert game.fighter(sancha).sheet.armour.protection.mental == 7
    assert campaign.characters.get(name="Outlaw").health == {"stun_lost": 1}
    closed = campaign.encounters.get(phase=CLOSED)
    assert closed.participants.first().before_closing["health"] == {"stun_lost": 1}

    played = operations.play(fight, fight.seq, "marta", Auto())
    undone = operations.undo(played, played.seq, "marta")
    [reread] = type(fight).load_all(campaign, [fight.encounter.pk])
    assert reread.scene == undone.scene == fight.scene
    assert (fight.scene.sides[0], fight.scene.tables.sizes.small) == ("The party!", 7)
    assert {each.sheet.life for each in fight.scene.state.fighters} == {
        110,
        111,
        113,
        114,
        116,
        118,
    }
    gm = client_for(campaign.memberships.get(is_gm=True).user)
    assert "BLINDED" in gm.get(f"{fight.encounter.get_absolute_url()}log.md").text
