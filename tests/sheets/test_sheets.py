import html
import re

import pytest

from characters.models import Character
from combat.campaign.game import game_of
from combat.models import MeleeWeapon
from combat.rules.three_d6.actions import ChangeWeapon
from tests.board.moves import on, tracks
from tests.table import Table, client_for

TICKS = ("locked", "opened")


def filled_form(client, url):
    """What a browser would post from the page at `url`, untouched."""
    form = client.get(url).context["form"]
    data = {field.name: field.value() for field in form if field.value() not in (None, False)}
    data |= {name: 0 for name in form.fields if form[name].value() == 0 and name not in TICKS}
    for index, skill in enumerate(data.pop("skills", ())):
        data |= {f"skills-{index}-{key}": value for key, value in skill.items() if value}
    return data


def sheet_of(character):
    character = Character.objects.get(pk=character.pk)
    return game_of(character.campaign).fighter(character).sheet


def item(table, key):
    return table.campaign.items.get(key=key).pk


def test_a_new_character_needs_only_a_name_and_holds_their_first_weapon(table):
    client, url = client_for(table.gm), f"{table.url}characters/new/player/"
    client.post(url, filled_form(client, url) | {"name": "Ana", "melee": item(table, "mace")})
    ana = Character.objects.get(name="Ana")
    sheet = sheet_of(ana)
    assert (sheet.strength, sheet.life, sheet.stun, sheet.wielded) == (10, 10, 20, "mace")


@pytest.mark.parametrize(("ranged", "held"), [([], "sword"), (["handgun-.3x"], "handgun-.3x")])
def test_a_new_character_holds_a_gun_or_else_their_largest_weapon(table, ranged, held):
    client, url = client_for(table.gm), f"{table.url}characters/new/player/"
    weapons = {"melee": ["knife", "sword"], "ranged": ranged}
    chosen = {field: [item(table, key) for key in keys] for field, keys in weapons.items()}
    client.post(url, filled_form(client, url) | {"name": "Ana"} | chosen)
    assert sheet_of(Character.objects.get(name="Ana")).wielded == held


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"strength": 201}, "less than or equal to 200"),
        ({"life": 0}, "greater than or equal to 1"),
        ({"skills-0-level": "lots"}, "Row 1, Level: “lots” is not a number"),
        ({"name": "ana"}, "Another character has this name"),
    ],
)
def test_a_wrong_value_gets_a_message_keeps_the_rest_and_saves_nothing(table, hero, wrong, message):
    table.character("Aná")
    client, url = client_for(table.gm), f"{hero.get_absolute_url()}edit/"
    page = client.post(url, filled_form(client, url) | {"notes": "half a saga"} | wrong).text
    assert message in page
    assert "half a saga" in page
    assert Character.objects.get(pk=hero.pk).notes == ""


def test_the_sheet_shows_how_each_value_is_reached(table, hero):
    page = client_for(table.player).get(hero.get_absolute_url()).text
    assert "VAC = (strength 14 + agility 14) / 2 = 14" in page
    assert "VAD = (agility 14 + intuition 10) / 2 = 12" in page
    assert "physical 2 + energy 2 gives encumbrance 1" in page


def test_two_people_editing_different_things_both_keep_them_and_a_wound_too(table, hero):
    Character.objects.update(opened=True)
    url = f"{hero.get_absolute_url()}edit/"
    gm, player = client_for(table.gm), client_for(table.player)
    gms, players = filled_form(gm, url), filled_form(player, url)
    gm.post(f"{hero.get_absolute_url()}heal/", {"life": 3, "stun": 20})
    gm.post(url, gms | {"strength": 20, "gm_notes": "cursed"})
    assert player.post(url, players | {"agility": 5}).status_code == 302
    hero.refresh_from_db()
    assert (hero.stats["strength"], hero.stats["agility"]) == (20, 5)
    assert (hero.health, hero.gm_notes) == ({"life_lost": 7}, "cursed")
    assert "agility: 14 → 5" in gm.get(hero.get_absolute_url()).text


def test_editing_the_same_thing_asks_before_overwriting(table, hero):
    Character.objects.update(opened=True)
    url = f"{hero.get_absolute_url()}edit/"
    gm, player = client_for(table.gm), client_for(table.player)
    mine = filled_form(player, url) | {"strength": 18}
    gm.post(url, filled_form(gm, url) | {"strength": 20})
    page = player.post(url, mine).text
    assert "Someone changed this meanwhile, to “20”" in page
    assert sheet_of(hero).strength == 20
    player.post(
        url, mine | {"seen": html.unescape(re.search('name="seen" value="(.*?)"', page)[1])}
    )
    assert sheet_of(hero).strength == 18


def test_a_locked_sheet_is_the_gms_to_edit(table, hero):
    url, player = hero.get_absolute_url(), client_for(table.player)
    data = filled_form(player, f"{url}edit/") | {"strength": 99}
    hero.locked = True
    hero.save()
    assert player.post(f"{url}edit/", data).status_code == 403
    assert player.post(f"{url}equip/", {}).status_code == 403
    assert player.post(f"{url}check/", {"skill": "agility", "difficulty": 5}).status_code == 200


def test_a_player_cannot_post_the_gms_fields(table, hero):
    client, url = client_for(table.player), f"{hero.get_absolute_url()}edit/"
    client.post(
        url,
        filled_form(client, url) | {"gm_notes": "x", "owner_id": table.teammate.pk, "opened": "on"},
    )
    hero.refresh_from_db()
    assert (hero.gm_notes, hero.owner, hero.opened) == ("", table.player, False)


def test_equipping_in_place_takes_up_a_new_weapon_and_changes_armour(table, hero):
    for name in "Maul", "Industrial kevlar":
        client_for(table.gm).post(
            f"{hero.get_absolute_url()}pack/add/", {"name": name, "quantity": 1}
        )
    for key in "maul", "kevlar":
        client_for(table.player).post(f"{hero.get_absolute_url()}equip/", {"use": key})
    sheet = sheet_of(hero)
    assert (sheet.wielded, sheet.armour.protection.physical) == ("maul", 3)
    assert {weapon.key for weapon in sheet.weapons} == {"sword", "handgun-.3x", "maul"}
    assert sheet.skills[0].name == "Climb"


@pytest.mark.parametrize(("difficulty", "verdict"), [(24, "passes"), (25, "fails")])
def test_a_check_must_beat_the_difficulty_plus_encumbrance(table, hero, difficulty, verdict):
    # 10 + strength 14 + level 2 = 26, and the armour adds 1 to the difficulty.
    data = {"skill": "skill:Climb", "difficulty": difficulty, "dice-check": "10"}
    page = client_for(table.player).post(f"{hero.get_absolute_url()}check/", data).text
    assert f"{verdict} a check (Climb): 26 against {difficulty + 1}" in page


@pytest.mark.parametrize(
    ("skill", "told"),
    [
        # VAC is (strength 14 + agility 14) / 2, and VAD is (agility 14 + intuition 10) / 2.
        ("vac", "passes a check (melee attack): 24 against 22"),
        ("vad", "fails a check (ranged attack): 22 against 22"),
    ],
)
def test_an_attack_is_rolled_from_the_sheet_but_not_as_a_check_on_the_board(
    table, hero, seat, skill, told
):
    data = {"skill": skill, "difficulty": 22, "dice-check": "10"}
    assert told in client_for(table.player).post(f"{hero.get_absolute_url()}check/", data).text
    assert on(seat, "Íñigo", "check", **data).status_code == 422
    assert on(seat, "Íñigo", "check", **data | {"skill": "agility"}).status_code == 200


def test_in_a_fight_the_sheet_shows_it_and_healing_can_be_undone_there(table, hero, seat):
    on(seat, "Íñigo", "health", life=4, stun=15)
    client, url = client_for(table.gm), hero.get_absolute_url()
    assert "<b>4</b>/10" in client.get(url).text
    client.post(f"{url}heal/", {"fully": "yes"})
    assert tracks(seat, "Íñigo") == (10, 20)
    seat.post("undo")
    assert tracks(seat, "Íñigo") == (4, 15)


def test_healing_from_an_old_page_does_not_overwrite_a_newer_wound(table, hero, seat):
    client, url = client_for(table.gm), hero.get_absolute_url()
    seen = client.get(url).context["health_seen"]
    on(seat, "Íñigo", "health", life=4, stun=15)
    assert client.post(f"{url}heal/", {"seen": seen, "life": 9, "stun": 20}).status_code == 409
    assert tracks(seat, "Íñigo") == (4, 15)


def test_a_duplicate_is_unhurt_unowned_and_equally_equipped(table, hero):
    hero.health = {"life_lost": 3}
    hero.save()
    client_for(table.gm).post(f"{hero.get_absolute_url()}duplicate/")
    copy = Character.objects.get(name="Íñigo (2)")
    assert (copy.health, copy.owner, sheet_of(copy)) == ({}, None, sheet_of(hero))


def test_search_and_order_ignore_accents_and_case_and_leave_out_the_archived(table, hero):
    for name in ("zoe", "Álvaro", "Isa", "bea"):
        table.character(name)
    client = client_for(table.gm)

    def found(query=""):
        page = client.get(f"{table.url}characters/{query}").context["page"]
        return [character.name for character in page]

    assert found() == ["Álvaro", "bea", "Íñigo", "Isa", "zoe"]
    assert found("?q=inigo") == found("?q=ÍÑI") == ["Íñigo"]
    client.post(f"{hero.get_absolute_url()}archive/")
    assert (found("?q=inigo"), found("?archived=on")) == ([], ["Íñigo"])


def test_equipment_made_up_for_a_secret_npc_is_not_offered_to_players(table, hero):
    lich = table.character("Lich", ["sword"], kind="npc")
    for name in ("Soul Reaver", "Pitchfork"):
        MeleeWeapon.objects.create(campaign=table.campaign, name=name, key=name, cutting=True)
    lich.carried.create(item_id=item(table, "Soul Reaver"))
    Character.objects.update(opened=True)
    pages = f"{table.url}rules/", f"{hero.get_absolute_url()}edit/"

    def shown(name, user):
        return {name in client_for(user).get(url).text for url in pages}

    assert shown("Soul Reaver", table.player) == shown("Pitchfork", table.player) == {False}
    assert shown("Soul Reaver", table.gm) == {True}
    lich.reveal = "full"
    lich.save()
    assert shown("Soul Reaver", table.player) == {True}


def test_the_hand_changes_among_the_sheets_weapons_and_the_armour_stays_on(table, hero):
    client, worn = client_for(table.player), sheet_of(hero).armour
    for key, held in ("handgun-.3x", "handgun-.3x"), (worn.key, "handgun-.3x"), ("", "unarmed"):
        assert client.post(f"{hero.get_absolute_url()}equip/", {"use": key}).status_code == 200
        assert (sheet_of(hero).wielded, sheet_of(hero).armour) == (held, worn)


def test_in_a_fight_the_inventory_shows_what_is_in_hand_there_and_changes_nothing(
    table, hero, seat
):
    seat.play(ChangeWeapon(seat["Íñigo"].id, "handgun-.3x"))
    client, url = client_for(table.player), hero.get_absolute_url()
    box = client.get(url).text.partition('id="inventory"')[2].partition("</section>")[0]
    assert re.findall(r"<b>([^<]*)</b>\s*<span[^>]*>In hand", box) == ["Handgun or SMG .3x"]
    assert f'href="{seat.url}"' in box
    assert "<button" not in box
    assert client.post(f"{url}equip/", {"use": ""}).status_code == 422


def test_the_sheet_says_what_things_are_for_and_has_no_origins(db):
    table = Table("megazoria")
    stats = {"characteristics": {"strength": 4}, "skills": {"fight": 1, "spear": 3}}
    ana = table.character("Ana", ["spear", "round_shield"], ["sword"], stats=stats)
    page = client_for(table.player).get(ana.get_absolute_url()).text
    assert "Hits very hard. Strikes from afar. Takes both hands." in page
    assert re.findall(r"<td>(\d+ \(\w+\))</td>", page) == ["7 (Spear)", "5 (Fight)"]
    assert "Can't be used now" in html.unescape(page)
    assert 'class="origin' not in page


def test_a_player_characters_rare_sections_are_folded_unless_they_hold_an_error(db):
    table = Table("megazoria")
    client, url = client_for(table.gm), f"{table.url}characters/new/%s/"

    def folded(response):
        return re.findall(r'<details class="section card">\s*<summary>(\w+)', response.text)

    assert folded(client.get(url % "player")) == ["Creature", "Tactics"]
    assert folded(client.post(url % "player", {"name": "Ana", "speed": -1})) == ["Creature"]
    assert folded(client.get(url % "template")) == []


def test_a_player_with_no_character_is_told_of_those_that_nobody_plays(table):
    table.character("Oria")
    table.character("Lope", owner=table.teammate)
    table.character("Sancha", dead=True)
    table.character("Ogre", kind="npc")
    for url in table.url, f"{table.url}characters/new/hero/":
        assert "Nobody plays these yet: Oria." in client_for(table.player).get(url).text
        assert "Nobody plays these" not in client_for(table.teammate).get(url).text


def test_a_beast_is_not_said_to_have_bare_hands(table):
    seat = table.running(
        [table.character("Wolf", kind="npc")], [table.character("Rat", kind="npc")]
    )
    page = seat.post("auto").text
    assert "with a blow" in page
    assert "(no weapon)" in seat.page(path="log.md")
    assert "bare hands" not in page.lower()
