"""A Megazoria character: their form, their page and their equipment."""

import json
import re

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import translation
from msgspec.structs import replace

from characters.models import Campaign, Character
from combat.campaign.catalogue import save_table
from combat.campaign.game import game_of
from combat.models import GameTable, PoolWeapon
from combat.models.pool_faces import read_faces, write_faces
from combat.rules.pool import stock
from combat.rules.pool.tables import Skill
from combat.rules.pool.words import COMMON_CHARACTERISTICS
from tests.board.pool.moves import swordsman, text
from tests.table import client_for


def game(table):
    return game_of(Campaign.objects.get(pk=table.campaign.pk))


def create(table, **fields):
    data = {
        "name": "Runa",
        "characteristic": "strength",
        **{f"characteristic-{key}": 3 for key in COMMON_CHARACTERISTICS},
        **{f"skill-{row.key}": 0 for row in game(table).tables.skills},
    }
    url = reverse("new-character", args=[table.campaign.slug, "player"])
    return client_for(table.gm).post(url, data | fields)


def item(table, key):
    return table.campaign.items.get(key=key).pk


def post(table, character, route, user=None, **data):
    url = reverse(route, args=[table.campaign.slug, character.pk])
    return client_for(user or table.gm).post(url, data)


def test_a_new_campaign_has_the_stock_equipment_exactly(table):
    frozen = {each.frozen() for each in game(table).items.values()}
    weapons = (*stock.WEAPONS, *stock.MISSILE_WEAPONS, *stock.NATURAL_WEAPONS, stock.VENOMOUS_BITE)
    worn = (replace(each, key=stock.key_of(each.name)) for each in (*stock.ARMOURS, *stock.SHIELDS))
    assert frozen == {*weapons, *worn}


@pytest.mark.parametrize("skill", ["sword", "spear"])
def test_a_new_character_holds_the_weapon_they_are_best_with(table, skill):
    weapons = [item(table, key) for key in ("knife", "sword", "spear")]
    create(table, weapons=weapons, **{f"skill-{skill}": 5})
    assert game(table).fighter(Character.objects.get(name="Runa")).in_hand == skill


def test_the_form_keeps_the_style_and_the_order_of_the_layers(table):
    layers = ["scale_coat", "helmet", "leather_cuirass"]
    fields = {f"armour-{n}-layer": item(table, key) for n, key in enumerate(layers)}
    fields |= {"skill-axe": 2, "characteristic-agility": 5, "characteristic": "agility"}
    create(table, weapons=[item(table, "axe")], shield=item(table, "buckler"), **fields)
    runa = Character.objects.get(name="Runa")
    shown = text(client_for(table.gm).get(runa.get_absolute_url()).text)
    assert "Agility 5 + Axe 2 = 7" in shown
    assert "Trunk 4/4/3 Scale coat › Leather cuirass" in shown
    assert "Block 1 in 6 Absorption 3" in shown.partition("Buckler In use")[2]


@pytest.mark.parametrize(
    "fields", [{"characteristic-strength": 0}, {"skill-sword": 31}, {"skill": "nothing"}]
)
def test_a_sheet_out_of_range_is_not_saved(table, fields):
    assert 'aria-invalid="true"' in create(table, **fields).text
    assert not Character.objects.exists()


def test_the_same_armour_is_not_worn_twice(table):
    response = create(table, **{f"armour-{n}-layer": item(table, "helmet") for n in range(2)})
    assert "can't be worn twice" in text(response.text)


def test_a_campaigns_own_characteristic_and_skill_can_be_checked_from_the_sheet(table):
    rows = {
        "characteristics": {"key": "wings", "name": "Wings"},
        "skills": {"key": "soar", "name": "Soar", "speciality": False, "unarmed": False},
    }
    for key, row in rows.items():
        stored = GameTable.objects.get(campaign=table.campaign, key=key)
        stored.data.append(row)
        stored.save()
    create(table, **{"characteristic-wings": 2, "skill-soar": 1})
    trial = {"characteristic": "wings", "skill": "soar", "difficulty": 5}
    for typed in ("5 6 4", "2"):
        runa = Character.objects.get(name="Runa")
        assert post(table, runa, "check", **trial, **{"dice-check": typed}).status_code == 200
    shown = text(client_for(table.gm).get(runa.get_absolute_url()).text)
    assert shown.count("Runa passes a check (Wings, Soar) at 5+. Successes: 2.") == 2


def test_the_body_shows_wounds_and_armour_in_words_too_and_the_gm_heals_them(table):
    wounds = [{"zone": "head", "severity": "serious"}, {"zone": "belly", "severity": "light"}]
    ana = swordsman(table, "Ana", ["helmet"], health={"wounds": wounds})
    page = client_for(table.gm).get(ana.get_absolute_url()).text
    assert 'aria-label="Head: serious, armour 3/3/2. Belly: light, bare. ' in page
    assert '<path class="serious armoured"' in page

    post(table, ana, "heal", heal=[0])
    ana.refresh_from_db()
    assert ana.health == {"wounds": wounds[1:]}
    assert "Wounds 0/8" in text(post(table, ana, "heal", fully="yes").text)


def test_the_reference_marks_house_rules_and_shows_the_campaigns_numbers(table):
    shown = text(client_for(table.player).get(reverse("rules", args=[table.campaign.slug])).text)
    assert "House ruleWeapon control chooses" in shown.replace("rule ", "rule")
    assert "1-4 slash 2; 5-6 puncture 2" in shown


@pytest.mark.parametrize("language", ["en", "es"])
def test_faces_are_read_back_as_written_whatever_the_language(language):
    with translation.override(language):
        written = [write_faces(weapon.faces) for weapon in stock.WEAPONS]
    assert [tuple(read_faces(each)) for each in written] == [each.faces for each in stock.WEAPONS]


@pytest.mark.parametrize(
    "written",
    ["1-5 slash 2", "1-4 slash 2; 4-6 blunt 1", "2-6 slash 1", "1-6 fire 2", "1-6 slash 101", ";"],
)
def test_faces_that_leave_a_roll_without_one_result_are_refused(written):
    with pytest.raises(ValidationError):
        PoolWeapon._meta.get_field("faces").formfield().clean(written)


def test_a_tapped_skill_is_rolled_with_a_characteristic_that_suits_it(table):
    campaign, lore = table.campaign, Skill("lore", "Lore", speciality=False, unarmed=False)
    save_table(campaign, "skills", (*game_of(campaign).tables.skills, lore))
    stats = {"skills": {"sword": 2, "persuasion": 2, "lore": 2}, "characteristic": "strength"}
    talker = table.character("Talker", ["sword"], stats=stats)
    page = client_for(table.gm).get(talker.get_absolute_url()).text
    taps = map(json.loads, re.findall(r"data-roll='(.*?)'", page))

    paired = {tap["skill"]: tap["characteristic"] for tap in taps}
    assert [paired[key] for key in stats["skills"]] == ["strength", "charisma", ""]
