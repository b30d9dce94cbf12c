"""A portrait is seen by whoever may see the name beside it."""

import re

import pytest
from django.utils import translation

from characters.emblems import EMBLEMS
from combat.board.portraits import portrait_url
from combat.campaign.emblems import emblem_named
from combat.encounters.visibility import VisibleFight
from combat.rules.scene import Reveal
from combat.rules.staging import Close, Disclose
from combat.systems import SYSTEMS
from tests.journal.writing import viewer_of
from tests.pictures.samples import upload
from tests.table import browser


def give(user, character, **data):
    url = f"{character.get_absolute_url()}portrait/"
    response = browser(user).post(url, data or {"file": upload()})
    character.refresh_from_db()
    return response


def face(user, url):
    [glyph] = re.findall(r'class="portrait hue-\d" data-emblem="(.)"', browser(user).get(url).text)
    return next(key for key, emblem in EMBLEMS.items() if emblem.glyph == glyph)


def test_an_emblem_follows_the_weapon_until_one_is_chosen(table, hero, bandit):
    sheet = hero.get_absolute_url()
    assert (face(table.player, sheet), face(table.gm, bandit.get_absolute_url())) == (
        "sword",
        "axe",
    )
    give(table.player, hero, emblem="crown")
    assert face(table.teammate, sheet) == "crown"
    assert give(table.player, hero, emblem="teapot").status_code == 404
    assert give(table.teammate, hero, emblem="skull").status_code == 403
    assert hero.emblem == "crown"


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_stock_weapon_and_every_beast_has_an_emblem_of_its_own(key):
    weapons = [each for each in SYSTEMS[key].stock_items() if "Weapon" in type(each).__name__]
    assert len(weapons) > 15
    assert {emblem_named(each.key) for each in weapons} <= EMBLEMS.keys()
    beasts = {"wolf": "wolf", "bear": "paw", "serpent": "serpent", "viper": "serpent"}
    assert {each: emblem_named(each) for each in beasts} == beasts


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_stock_weapon_has_the_same_emblem_by_its_spanish_name(key):
    def emblems(language):
        with translation.override(language):
            weapons = [e for e in SYSTEMS[key].stock_items() if "Weapon" in type(e).__name__]
            return {each.key: emblem_named(str(each.name)) for each in weapons}

    assert emblems("es") == emblems("en")


def test_armour_has_the_emblem_of_what_it_covers():
    system = SYSTEMS["megazoria"]
    stock, tables = (
        {each.key: each.frozen() for each in system.stock_items()},
        system.stock_tables(),
    )
    worn = {"greaves": "boot", "helmet": "helmet", "plate_harness": "armour"}
    assert {key: system.appraise(stock[key], None, tables).emblem for key in worn} == worn


def test_a_players_portrait_is_on_the_sheet_the_tiles_the_cards_and_the_screen(table, hero):
    table.campaign.screen_token = "token"
    table.campaign.save()
    give(table.player, hero)
    url = hero.portrait.thumbnail_url

    for page in hero.get_absolute_url(), f"{table.url}characters/", "/screen/token/":
        assert url in browser(table.teammate).get(page).text, page
    assert url in browser(table.gm).get(f"{table.url}characters/cards/").text
    assert browser(table.teammate).get(url).status_code == 200
    give(table.player, hero, emblem="")
    assert face(table.teammate, hero.get_absolute_url()) == "sword"
    assert browser(table.teammate).get(url).status_code == 404


def test_a_refused_file_leaves_the_portrait(table, hero):
    give(table.player, hero)
    before = hero.portrait

    assert give(table.player, hero, file=upload(data=b"words")).status_code == 422
    assert hero.portrait == before


def test_a_templates_portrait_is_seen_only_while_a_fight_shows_a_copy(table, hero, bandit):
    give(table.gm, bandit)
    player, file = browser(table.player), bandit.portrait.url
    assert player.get(file).status_code == 404

    seat = table.running([hero], [bandit])
    copy = seat.scene.roles[-1].id

    def url():
        return portrait_url(VisibleFight(seat.fight, viewer_of(table, table.player)), copy)

    seen = url()
    assert [player.get(each).status_code for each in (seen, file)] == [200, 200]
    seat.play(Disclose(copy, Reveal.HIDDEN))
    assert (url(), player.get(seen).status_code) == ("", 404)
    seat.play(Disclose(copy, Reveal.NAME))
    seat.play(Close())
    assert player.get(url()).status_code == 200
