"""A creature on one page."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from combat.campaign import recruiting
from combat.campaign.catalogue import save_table
from combat.campaign.game import game_of
from combat.models import MeleeWeapon
from combat.systems import SYSTEMS
from megazoria import archives
from tests.archives.saga import imported
from tests.soaking import SOAKING
from tests.table import Table, client_for


@pytest.fixture(params=SYSTEMS)
def table(request, db):
    return Table(system=request.param)


def new(table, query=""):
    return f"{reverse('new-creature', args=[table.campaign.slug])}?{query}"


def fields(table, url):
    form = client_for(table.gm).get(url).context["form"]
    return {box.name: box.value() for box in form}


def save(table, url, **changes):
    return client_for(table.gm).post(url, fields(table, url) | changes)


def sheet_of(table, name):
    table.campaign.refresh_from_db()
    return game_of(table.campaign).entrant(table.campaign.characters.get(name=name)).sheet


@pytest.mark.soak
def test_left_as_it_starts_it_is_the_ready_foe(table):
    def known(sheet):
        skills = {each for each in sheet.skills if each.level}
        return replace(sheet, skills=(), weapons=()), skills, set(sheet.weapons)

    entrants, items = recruiting.entrants(table.campaign)[0], table.campaign.items.count()
    for key, ready in game_of(table.campaign).system.cast.characters().items():
        if not ready.is_hero and (SOAKING or key in ("viper", "bear", "archer", "psychic")):
            assert save(table, new(table, f"from={key}"), name=key).status_code == 302
            assert known(sheet_of(table, key)) == known(entrants[key].sheet), key
    assert table.campaign.items.count() == items


def test_a_megazoria_creature_is_what_was_chosen(db):
    table = Table(system="megazoria")
    chosen = {"body": "serpent", "size": 2, "hide": 3, "attacks": 2, "power-1": "2"}
    chosen |= {"venom-1": "envenomed", "weapon-2": "coils", "characteristics.strength": 7}
    save(table, new(table), name="Basilisk", **chosen)
    sheet = sheet_of(table, "Basilisk")
    bite, coils = sheet.weapons
    assert (sheet.body, sheet.size, sheet.hide, sheet.attacks) == ("serpent", 2, 3, 2)
    assert (sheet.score("strength"), sheet.wielded, coils.key) == (7, bite.key, "coils")
    assert (bite.name, bite.condition, bite.grip) == ("Bite", "envenomed", None)
    assert [(face.up_to, face.kind, face.potency) for face in bite.faces] == [(6, "puncture", 4)]


def test_a_campaign_without_some_stock_rows_can_still_make_one(db):
    table = Table(system="megazoria")
    tables = game_of(table.campaign).tables
    for key, gone in ("characteristics", "agility"), ("skills", "natural"):
        save_table(table.campaign, key, [row for row in getattr(tables, key) if row.key != gone])
    assert save(table, new(table), name="Hound").status_code == 302
    assert sheet_of(table, "Hound").level("natural") == 2
    assert game_of(table.campaign).tables.skill("natural")


def test_a_3d6_creature_is_what_was_chosen(db):
    table = Table()
    chosen = {"physique": 30, "natural.physical": 5, "weapon-1": "claws", "power-1": "two_handed"}
    save(table, new(table), name="Ripper", **chosen, **{"venom-1": "bleeding"})
    sheet = sheet_of(table, "Ripper")
    [claws] = sheet.weapons
    assert (sheet.physique, sheet.natural.physical, sheet.wielded) == (30, 5, claws.key)
    assert (claws.size, claws.kinds, claws.condition) == ("two_handed", ("cutting",), "bleeding")
    assert not MeleeWeapon.objects.get(key=claws.key).can_be_taken


def test_a_natural_weapon_is_shared_and_editing_one_creature_leaves_the_other(table):
    horns, items = {"weapon-1": "horns", "venom-1": "poisoned"}, table.campaign.items.count()
    for name in "Bull", "Ram":
        save(table, new(table), name=name, **horns)
    assert table.campaign.items.count() == items + 1
    url = f"{table.campaign.characters.get(name='Ram').get_absolute_url()}creature/"
    old_page = fields(table, url)
    assert old_page.items() >= horns.items()
    save(table, url, speed=20)
    client_for(table.gm).post(url, old_page | {"venom-1": "stunned"})

    bull, ram = sheet_of(table, "Bull"), sheet_of(table, "Ram")
    assert [each.condition for each in (*bull.weapons, *ram.weapons)] == ["poisoned", "stunned"]
    assert (bull.speed, ram.speed) == (12, 20)


def test_it_survives_an_archive(table):
    save(table, new(table), name="Bull", **{"weapon-1": "horns", "venom-1": "poisoned"})
    sheet, copy = sheet_of(table, "Bull"), imported(archives.export_campaign(table.campaign))
    assert game_of(copy).entrant(copy.characters.get()).sheet == sheet


def test_it_joins_the_fight_that_it_was_made_for_once(table):
    seat = table.prepared([table.character("Ana")], [table.character("Boss", kind="npc")])
    url = new(table, f"encounter={seat.id}")
    for _ in range(2):
        assert save(table, url, name="Gnasher", submission="x").url == seat.url
    assert [e.name for e in seat.scene.state.fighters if e.side] == ["Boss", "Gnasher"]


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"name": "wolf"}, {"speed": 7}, {"weapon-2": "claws"}, {"tactic": ""}]
)
def test_a_refused_creature_leaves_nothing_behind(table, bad):
    table.character("Wolf", kind="template")
    items, chosen = table.campaign.items.count(), {"name": "New", "weapon-1": "claws"}
    assert save(table, new(table), **chosen | bad).context["form"].errors
    assert (table.campaign.characters.count(), table.campaign.items.count()) == (1, items)


def test_its_measure_follows_the_choices_and_saves_nothing(table, answers_at_once):
    def measure(start):
        url = reverse("measure-creature", args=[table.campaign.slug])
        query = fields(table, new(table, f"from={start}")) | {"from": start}
        return client_for(table.gm).get(url, query).context["measure"]

    assert measure("rat").endswith(("to a hero", "No match for a hero"))
    assert measure("serpent").startswith("A match for")
    assert not table.campaign.characters.exists()
