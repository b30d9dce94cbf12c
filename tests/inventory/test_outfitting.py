"""What a sheet's forms may change, and how its equipment passes through the pack and the ledger."""

from io import BytesIO

import pytest

from characters.models import Character
from combat.campaign.game import game_of
from combat.inventory.goods import COIN
from combat.inventory.operations import holdings, ledger
from combat.operations import sheets
from combat.rules.orders import Recruit
from combat.tables.spreadsheets import FileRefused, Import, open_table
from tests.archives.saga import contents
from tests.inventory.conftest import Party
from tests.inventory.test_packs import give
from tests.journal.writing import viewer_of
from tests.table import client_for


def id_of(party, key):
    return party.campaign.items.get(key=key).pk


def rows(party):
    return list(party.campaign.ledger_rows.values_list("key", "source", "target"))


def import_roster(party, text):
    party.campaign.refresh_from_db()
    importing = Import(open_table(viewer_of(party, party.gm), "characters"))
    importing.check(BytesIO(text.encode()))
    importing.save()


def test_armour_chosen_on_the_sheet_leaves_the_pack_and_goes_back_to_it(party):
    party.grant(party.ana, party.item("kevlar"))
    party.post(party.player, "equip", party.ana, use="kevlar")
    assert (party.holds(party.ana), party.carries(party.ana)) == ([], ["sword", "kevlar"])

    party.post(party.player, "equip", party.ana, stow="kevlar")
    assert (party.holds(party.ana), party.carries(party.ana)) == (["Industrial kevlar"], ["sword"])
    assert rows(party)[1:] == [("kevlar", "pack", "sheet"), ("kevlar", "sheet", "pack")]


@pytest.mark.parametrize("who", ["player", "gm"])
def test_a_weapon_that_was_given_away_cannot_be_wielded(party, who):
    give(party, "sheet-item:sword", f"pack-{party.bea.pk}")
    refused = party.post(getattr(party, who), "equip", party.ana, use="sword")
    assert (refused.status_code, party.carries(party.ana)) == (422, [])
    assert "no longer there" in refused.text


def test_equip_puts_a_weapon_in_hand_and_is_offered_only_when_it_would_work(party):
    def offered():
        page = client_for(party.player).get(party.ana.get_absolute_url()).text
        return page.count(">Equip</button>")

    party.grant(party.ana, party.item("axe"), 2)
    party.grant(party.ana, party.item("knife"))
    assert offered() == 2
    party.post(party.player, "equip", party.ana, use="axe")
    assert party.ana.carried.get(equipped=True).item.key == "axe"
    assert offered() == 1
    party.running([party.ana], [party.bea])
    assert offered() == 0


@pytest.mark.parametrize(
    ("system", "field"),
    [
        ("3d6", "strength"),
        ("3d6", "life"),
        ("megazoria", "skill-sword"),
        ("megazoria", "ammunition"),
    ],
)
def test_a_player_changes_a_level_only_while_the_gm_has_the_sheet_open(db, system, field):
    party = Party(system)
    assert field not in party.sheet_data(party.player, party.ana)
    party.edit(party.gm, party.ana, opened="on")
    data = party.sheet_data(party.player, party.ana) | {field: 19, "notes": "A long story"}
    Character.objects.update(opened=False)
    before, url = contents(party.campaign), f"{party.ana.get_absolute_url()}edit/"

    refused = client_for(party.player).post(url, data)
    assert list(refused.context["form"].errors) == [field]
    assert "A long story" in refused.text
    assert contents(party.campaign) == before

    Character.objects.update(opened=True)
    assert client_for(party.player).post(url, data).status_code == 302
    assert party.sheet_data(party.player, party.ana)[field] == 19


@pytest.mark.parametrize(
    ("system", "field"), [("3d6", "natural_physical"), ("3d6", "speed"), ("megazoria", "hide")]
)
def test_only_the_gm_changes_speed_or_a_creatures_figures_even_on_an_open_sheet(db, system, field):
    party = Party(system)
    party.edit(party.gm, party.ana, opened="on")
    before = contents(party.campaign)
    assert list(party.edit(party.player, party.ana, **{field: 19}).context["form"].errors) == [
        field
    ]
    assert contents(party.campaign) == before


def test_a_player_cannot_add_a_skill_equipment_or_money_to_a_finished_sheet(party):
    before = contents(party.campaign)
    skill = {"skills-0-name": "Fly", "skills-0-level": 9, "skills-0-characteristic": "agility"}
    assert "Only the GM or a raise" in party.edit(party.player, party.ana, **skill).text
    assert "Only the GM" in party.edit(party.player, party.ana, ["sword", "ceramic"]).text
    added = party.post(party.player, "pack/add", party.ana, name="AXE", quantity=1)
    assert "That is equipment" in added.text
    minted = party.post(party.player, "pack/add", party.ana, name="Rope", coin=900, quantity=1)
    assert "Only the GM can add money" in minted.text
    assert contents(party.campaign) == before


def test_name_notes_and_fighting_style_stay_the_players(db):
    party = Party("megazoria")
    party.edit(party.gm, party.ana, **{"skill-sword": 5, "hide": 1})
    changes = {"name": "Anna", "notes": "Tall", "characteristic": "agility"}
    party.edit(party.player, party.ana, **changes)
    ana = party.campaign.characters.get(name="Anna", notes="Tall")
    sheet = game_of(ana.campaign).fighter(ana).sheet
    assert (sheet.characteristic, sheet.wielded) == ("agility", "sword")
    assert (sheet.level("sword"), sheet.hide) == (5, 1)


def test_a_players_form_for_a_finished_sheet_leaves_their_equipment_alone(party):
    assert not {"melee", "armour"} & party.sheet_data(party.player, party.ana).keys()
    assert party.edit(party.player, party.ana, notes="Kept").status_code == 302
    assert list(party.ana.carried.values_list("item__key", "equipped")) == [("sword", True)]


def test_nothing_is_taken_off_into_a_full_pack(party, monkeypatch):
    monkeypatch.setattr(holdings, "MAX_HOLDINGS", 1)
    party.grant(party.ana, party.item("axe"))
    assert "up to 1 different" in party.edit(party.gm, party.ana, []).text
    assert (party.holds(party.ana), party.carries(party.ana)) == (["Axe"], ["sword"])


def test_claws_do_not_go_in_a_pack(db):
    party = Party("megazoria")
    ghoul = party.character("Ghoul", ["claws"], kind="npc")
    party.edit(party.gm, ghoul, [])
    assert (party.holds(ghoul), rows(party)) == ([], [("claws", "sheet", "outside")])


def test_however_a_player_character_is_made_the_ledger_shows_their_kit(party):
    data = party.sheet_data(party.gm, party.bea, ["axe"]) | {"name": "Cora", "seen": ""}
    party.post(party.gm, "characters/new/player", **data)
    party.post(party.gm, "duplicate", party.ana)
    import_roster(party, "name,kind,melee\nDan,player,Knife\nOgre,npc,Maul\n")
    hero = next(
        key
        for key, each in game_of(party.campaign).system.cast.characters().items()
        if each.is_hero
    )
    party.prepared([party.ana], [party.bea]).play(Recruit((hero,), 0))

    new = party.campaign.characters.filter(kind="player").exclude(name__in=["Ana", "Bea"])
    entered = party.campaign.ledger_rows.filter(entry__kind="kit").values_list("taker", "key")
    assert len(new) == 4
    assert sorted(entered) == sorted(new.values_list("pk", "carried__item__key"))


def test_a_spreadsheet_moves_equipment_as_an_edit_does(party, monkeypatch):
    party.grant(party.ana, party.item("axe"))
    import_roster(party, "name,melee,wielded\nAna,Axe,Axe\n")
    assert (party.holds(party.ana), party.carries(party.ana)) == (["Sword"], ["axe"])

    monkeypatch.setattr(ledger, "MAX_LEDGER_ROWS", 3)
    with pytest.raises(FileRefused, match="ledger is full"):
        import_roster(party, "name,melee,wielded\nAna,Sword,Sword\n")
    assert (party.holds(party.ana), party.carries(party.ana)) == (["Sword"], ["axe"])


@pytest.mark.postgres
def test_a_sheets_history_keeps_its_latest_entries_and_not_the_text_of_notes(party, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_SHEET_ENTRIES", 2)
    party.edit(party.gm, party.bea, strength=11)
    party.edit(party.gm, party.ana, strength=12)
    party.edit(party.gm, party.ana, strength=13)
    party.edit(party.gm, party.ana, notes="saga " * 3000)
    assert (party.ana.entries.count(), party.bea.entries.count()) == (2, 1)
    assert "saga" not in str(list(party.ana.entries.values("events")))
    page = client_for(party.gm).get(party.ana.get_absolute_url()).text
    assert "was edited: notes" in page
    assert "strength: 12 → 13" in page

    import_roster(party, "name,strength\nAna,14\n")
    assert party.ana.entries.count() == 2


@pytest.mark.parametrize(("singular", "one"), [("crown", "1 crown"), ("", "1 coin")])
def test_one_coin_is_never_in_the_plural(party, singular, one):
    party.campaign.coin, party.campaign.coin_singular = "crowns", singular
    assert [COIN.counted(n, party.campaign) for n in (0, 1, 2)] == ["0 crowns", one, "2 crowns"]
