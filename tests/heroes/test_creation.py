import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace

from characters.models import Character
from combat.campaign import recruiting
from combat.models import Item
from combat.rules.orders import Recruit
from combat.rules.pool.tables import Characteristic
from tests.heroes.making import MARINE, SOLDIER, Creation, coins_of, kit_of, words
from tests.pictures.samples import upload
from tests.table import client_for

POINTS = {"way": "points", "kit": "soldier"}


@pytest.fixture
def table(db):
    return Creation()


def test_a_life_in_megazoria(table):
    runa = table.made(SOLDIER | {"score-agility": 3, "skill-riding": 1})
    # Strength is 2 + 1 + 1 + 2, which the cap of 5 cuts.
    assert runa.stats["characteristics"] == {
        "agility": 3,
        "strength": 5,
        "dexterity": 3,
        "reflexes": 4,
        "endurance": 4,
        "will": 3,
        "charisma": 2,
    }
    assert runa.stats["skills"] == {
        "fight": 4,
        "sword": 4,
        "spear": 2,
        "wrestling": 2,
        "healing": 1,
        "perception": 1,
        "riding": 1,
    }
    kit = ["sword", "round_shield", "mail_shirt", "helmet"]
    assert kit_of(runa) == [(key, True) for key in kit]
    cost = sum(table.campaign.items.get(key=key).price for key in kit)
    entered = table.campaign.ledger_rows.filter(entry__kind="kit", taker=runa)
    assert {row.key or row.kind: row.quantity for row in entered} == (
        dict.fromkeys(kit, 1) | {"coin": 100 - cost}
    )
    assert (coins_of(runa), runa.owner, runa.emblem) == (100 - cost, table.player, "helmet")
    assert re.fullmatch("You grew up at the bellows.*held a wall.*three kings.*", runa.notes)


def test_a_life_in_3d6_with_its_skills_in_the_campaigns_language(db):
    table = Creation("3d6")
    table.campaign.language = "es"
    table.campaign.save()
    runa = table.made(MARINE | {"score-physique": 17, "emblem": "skull"})
    sheet = table.game.fighter(runa).sheet
    assert (sheet.physique, sheet.strength, sheet.agility, sheet.endurance) == (17, 13, 12, 12)
    assert (sheet.life, sheet.stun, sheet.wielded) == (9 + 9, 18 + 12, "assault-5,x")
    assert {each.name: each.level for each in sheet.skills}["Supervivencia"] == 1
    assert runa.emblem == "skull"


def test_a_ready_hero_is_taken_as_written_under_a_free_name(table):
    knight = {"way": "ready", "ready": "knight"}
    assert 'value="Oria"' in table.screen("name", knight).text
    oria = table.made(knight | {"name": "Oria", "score-strength": 9})
    assert oria.stats == table.game.system.cast.characters()["knight"].stats
    assert kit_of(oria)[0] == ("sword", True)
    assert ("knife", False) in kit_of(oria)
    assert 'value="Oria"' not in table.screen("name", knight).text
    assert "Another character has this name" in words(table.refusal(knight | {"name": "oria"}))


KNIGHT = {"way": "ready", "ready": "knight"}


@pytest.fixture
def oria(table):
    recruiting.recruit(table.campaign, "gm", Recruit(("knight",), party_side=0))
    return table.campaign.characters.get(name="Oria")


@pytest.mark.parametrize("name", ["Oria", "Runa"])
def test_a_ready_hero_who_is_in_the_party_with_no_player_is_taken_over(table, oria, name):
    assert 'value="Oria"' in table.screen("name", KNIGHT).text
    before = Character.objects.count(), kit_of(oria), coins_of(oria)
    assert table.finish(KNIGHT | {"name": name}).url == oria.get_absolute_url()
    oria.refresh_from_db()
    assert (oria.owner, oria.name) == (table.player, name)
    assert (Character.objects.count(), kit_of(oria), coins_of(oria)) == before
    assert client_for(table.player).get(oria.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("why", ["played", "locked", "private_notes", "promised"])
def test_a_ready_hero_who_is_not_free_is_copied(table, oria, why):
    if why == "promised":
        table.campaign.invites.create(character=oria)
    else:
        fields = {"owner": table.gm} if why == "played" else {why: "1"}
        Character.objects.filter(pk=oria.pk).update(**fields)
    assert "Another character has this name" in words(table.refusal(KNIGHT | {"name": "Oria"}))
    table.finish(KNIGHT)
    assert table.campaign.characters.get(owner=table.player, name="Runa") != oria


@pytest.mark.parametrize(
    ("way", "step"), [("life", "childhood"), ("ready", "ready"), ("points", "kit")]
)
def test_one_press_leads_on_from_the_first_screen(table, way, step):
    for before in "", "ready", "points":
        button = table.screen("way", {"way": before}).context["next"]
        shown = table.screen(button, {"way": way}).context
        assert (shown["step"], shown["refused"]) == (step, False)


def test_a_gms_hero_has_no_player(table):
    assert table.made(POINTS, table.gm).owner is None


@pytest.mark.parametrize(
    ("answers", "step", "message"),
    [
        (POINTS | {"score-strength": 9}, "points", "Strength: Ensure this value is less than or"),
        (POINTS | {"score-will": 1}, "points", "greater than or equal to 2"),
        (POINTS | {"skill-sword": 5}, "points", "less than or equal to 4"),
        (POINTS | {"skill-sword": "lots"}, "points", "is not a number"),
        (
            POINTS | {"score-strength": 5, "score-agility": 5, "score-will": 4},
            *("points", "Characteristics can add up to 25. Take 1 off."),
        ),
        (
            POINTS | {f"skill-{key}": 4 for key in ("sword", "axe", "bow", "fight")},
            *("points", "Skills can add up to 15. Take 1 off."),
        ),
        (SOLDIER | {"skill-sword": 3}, "points", "greater than or equal to 4"),
        (SOLDIER | {"youth": "gone"}, "youth", "no longer offered"),
        ({"way": "ready", "ready": "wyvern"}, "ready", "no longer offered"),
        ({}, "way", "Choose one."),
    ],
)
def test_a_mistake_leads_to_its_screen_and_keeps_the_name(table, answers, step, message):
    response = table.refusal(answers)
    assert response.context["step"] == step
    assert message in words(response)
    assert 'name="name" value="Runa"' in response.text


def test_the_gm_can_change_the_budget_or_turn_it_off(table):
    budget, mighty = table.game.tables.budget, POINTS | {"score-strength": 9, "skill-sword": 9}
    table.set_table("budget", replace(budget, points=18, levels=5, purse=0))
    runa = table.made(SOLDIER)
    assert sum(runa.stats["characteristics"].values()) == 18
    assert (runa.stats["skills"], coins_of(runa)) == ({"sword": 4, "fight": 1}, 0)
    table.refusal(mighty | {"name": "Ur"})
    table.set_table("budget", replace(budget, checked=False))
    assert table.made(mighty | {"name": "Ur"}).stats["skills"] == {"sword": 9}


def test_a_campaign_that_changed_its_skills_and_equipment(table):
    tables, items = table.game.tables, table.campaign.items
    table.set_table("skills", [row for row in tables.skills if row.key != "spear"])
    table.set_table("characteristics", [*tables.characteristics, Characteristic("luck", "Luck")])
    items.filter(key="sword").update(key="own-sword", price=30)
    items.filter(key="round_shield").update(name="Targe", price=5)
    items.filter(key="helmet").delete()
    mail = Item.objects.get(campaign=table.campaign, key="mail_shirt")
    mail.archived = True
    mail.save()

    assert "so you keep the money: Mail shirt, Helmet." in words(table.screen("name", SOLDIER))
    # The spear's two levels are free, with the usual one.
    runa = table.made(SOLDIER | {"skill-axe": 3, "score-luck": 5})
    assert (kit_of(runa), coins_of(runa)) == ([("own-sword", True), ("round_shield", True)], 65)
    assert sum(runa.stats["characteristics"].values()) == 28


def test_a_campaign_older_than_these_tables_and_than_prices(table):
    now = table.made(SOLDIER)
    table.campaign.items.update(price=None)
    table.campaign.tables.filter(key__in=["budget", "childhoods", "youths", "trades"]).delete()
    table.campaign.save()
    assert {item.price for item in table.game.items.values()} == {None}
    older = table.made(SOLDIER | {"name": "Ur"})
    assert (older.stats, coins_of(older)) == (now.stats, coins_of(now))


def test_an_empty_table_asks_no_question(table):
    for key in "childhoods", "trades":
        table.set_table(key, [])
    answers = {"way": "life", "youth": "siege"}
    assert table.screen("youth", answers).context["next"] == "points"
    runa = table.made(answers)
    assert (kit_of(runa), coins_of(runa)) == ([], 100)


def test_each_screen_measures_the_hero_as_far_as_it_goes(table):
    child, grown = (words(table.screen(step, SOLDIER)) for step in ("childhood", "trade"))
    assert "Your strong points: strength, dexterity, endurance." in child
    assert re.search(r"you beat an angry peasant about \d times in 10", child)
    # Strength 5 and Sword 4.
    assert "You attack with 9 dice. You beat an outlaw almost always" in grown


def test_points_start_again_only_when_the_path_has_changed(table):
    raised = SOLDIER | {"score-charisma": 3, "basis": "life forge siege soldier"}
    for trade, charisma in ("soldier", 3), ("thief", 2):
        hero = table.screen("points", raised | {"trade": trade}).context["hero"]
        assert hero.levels.scores["charisma"] == charisma


def test_points_that_would_be_lost_are_pointed_out(table):
    assert "You have 3 points left" in words(table.screen("name", SOLDIER))


def test_a_portrait_is_kept_only_with_its_hero(table):
    broken = table.refusal(SOLDIER | {"file": SimpleUploadedFile("me.png", b"no picture")})
    assert broken.context["problems"]
    assert table.made(SOLDIER | {"file": upload()}).portrait == table.campaign.pictures.get()
    for number in range(19):
        table.character(f"Twin {number}", owner=table.player)
    refused = table.refusal(SOLDIER | {"name": "Ur", "file": upload()})
    assert "up to 20 characters" in words(refused)
    assert table.campaign.pictures.count() == 1


def test_sending_it_twice_makes_one_hero_with_one_purse(table):
    first, second = (table.finish(SOLDIER | {"submission": "once"}) for _ in range(2))
    assert first.url == second.url == Character.objects.get().get_absolute_url()
    assert table.campaign.ledger_rows.filter(kind="coin").count() == 1


def test_a_player_cannot_use_the_full_form(table):
    client, url = client_for(table.player), f"{table.url}characters/new/player/"
    assert client.get(url).url == table.route
    assert client.post(url, {"name": "Ur"}).status_code == 403


@pytest.mark.parametrize(
    ("system", "answers", "creatures_only"),
    [
        ("megazoria", SOLDIER, ["Claws", "Natural weapons", 'name="hide"', 'name="speed"']),
        ("3d6", MARINE, ["Venomous bite", "Mind blast", 'name="natural_physical"']),
    ],
)
def test_a_player_never_sees_what_is_for_creatures(db, system, answers, creatures_only):
    table = Creation(system)
    runa = table.made(answers)
    Character.objects.update(opened=True)
    edit = f"{runa.get_absolute_url()}edit/"
    seen = table.screen("points", answers).text + client_for(table.player).get(edit).text
    for_gm = client_for(table.gm).get(edit).text
    for each in creatures_only:
        assert each in for_gm
        assert each not in seen
