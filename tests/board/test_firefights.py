"""3d6 shots, grenades and their odds, through the board's forms."""

import pytest
from django.test import Client

from combat.rules.cover import Cover
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose
from combat.rules.three_d6.actions import Reorder
from tests.board.moves import on, pass_turns, tracks
from tests.builder import enlist
from tests.table import client_for

GUN, GRENADE = "handgun-.3x", "fragmentation-grenade"


@pytest.fixture
def seat(table):
    """Ana acts first, and then two guards."""
    ana = table.character("Ana", [GUN], [GRENADE], owner=table.player)
    table.guard = table.character("Guard", [GUN], kind="template")
    seat = table.running([ana], [table.guard], copies=2)
    for place, name in enumerate(("Ana", "Guard 1", "Guard 2"), 1):
        seat.play(Reorder(seat[name].id, place))
    return seat


def attack(seat, weapon, roll, user=None, **more):
    more |= {"target": seat["Guard 1"].id, "weapon": weapon, "dice-attack": roll}
    return on(seat, "Ana", "attack", user, **more)


def test_a_shot_is_counted_and_the_return_shot_is_filled_in_with_its_metres(seat):
    assert "left: 12" in seat.page()
    attack(seat, GUN, "3", metres="45")
    assert 'name="metres" value="45"' in seat.page()
    pass_turns(seat, 2)
    assert "left: 11" in seat.page()
    on(seat, "Ana", "reload", seat.table.player)
    assert seat["Ana"].fired == ()


def test_aim_and_cover_are_steps_and_count_in_the_odds(seat):
    guard = seat["Guard 1"].id
    on(seat, "Guard 1", "cover", cover="good")
    on(seat, "Ana", "aim", seat.table.player, target=guard, metres="10")
    pass_turns(seat, 2)
    # 3d6 + 10 + 2 must beat 16 + 1 + 4: 135 of the 216 rolls are 10 or more.
    query = f"odds/attack/?fighter={seat['Ana'].id}&target={guard}&weapon={GUN}"
    assert "62.5" in seat.page(path=query)
    attack(seat, GUN, "10")
    log = seat.opened()
    assert "Aiming, +2, makes it 22" in log
    assert "Good cover, +4, makes it 21" in log


def test_only_the_gm_overrules_cover_or_ticks_who_is_caught(seat):
    on(seat, "Guard 1", "cover", cover="total")
    assert attack(seat, GUN, "", seat.table.player, cover="none").status_code == 422
    on(seat, "Ana", "weapon", weapon=GRENADE, free="on")
    attack(seat, GRENADE, "12", cover="none", caught=[seat["Guard 2"].id])
    assert tracks(seat, "Guard 1") == tracks(seat, "Guard 2") == (3, 14)


def test_a_blast_and_the_attack_form_give_away_no_lurker_and_no_secret_place(seat):
    player, ana = seat.table.player, seat["Ana"].id
    seat.play(enlist(seat.table.character("Shade", kind="npc"), side=1, hidden=True))
    seat.play(LayOut(20))
    for name, x in {"Ana": 0, "Guard 1": 20, "Guard 2": 40, "Shade": 21}.items():
        seat.play(Put(seat[name].id, Point(x, 0)))
    seat.play(SetPlace(Place("Foxhole", Point(20, 0), 1, 1, cover=Cover.GOOD, secret=True)))
    seat.play(Disclose(seat["Guard 1"].id, Reveal.FULL))
    on(seat, "Ana", "weapon", weapon=GRENADE, free="on")
    odds = f"odds/attack/?fighter={ana}&target={seat['Guard 1'].id}&weapon={GRENADE}"
    assert "Guard 1, Shade" in seat.page(path=odds)
    assert "good cover" in seat.page()

    shown = seat.page(player) + seat.page(player, odds)
    assert "good cover" not in shown
    assert attack(seat, GRENADE, "", player, place="Foxhole").status_code == 422
    assert "Only the GM can overrule" in attack(seat, GRENADE, "", player, metres="4").text
    attack(seat, GRENADE, "12")
    shown += seat.page(player) + seat.page(player, "log.md")
    assert tracks(seat, "Shade") == (3, 15)
    assert not any(word in shown for word in ("Shade", "Foxhole"))


def on_a_line(seat, **metres):
    seat.play(LayOut(50))
    for name, x in metres.items():
        seat.play(Put(seat[name.replace("_", " ")].id, Point(x, 0)))


def test_a_grenade_is_thrown_at_any_point_and_the_odds_name_those_in_sight(seat):
    player = seat.table.player
    seat.play(enlist(seat.table.character("Shade", kind="npc"), side=1, hidden=True))
    on_a_line(seat, Ana=0, Guard_1=10, Guard_2=17, Shade=14)
    on(seat, "Ana", "weapon", weapon=GRENADE, free="on")
    odds = f"odds/attack/?fighter={seat['Ana'].id}&weapon={GRENADE}&y=0&x="
    # 3d6 + 10 must beat 16: 196 of the 216 rolls are 7 or more.
    assert "At 13.5 m, it lands on its mark 91%" in seat.page(player, f"{odds}13,5")
    assert "Guard 1, Guard 2 </p>" in seat.page(player, f"{odds}13,5")
    assert "Guard 1, Guard 2, Shade" in seat.page(path=f"{odds}13,5")
    assert "30 m" in seat.page(player, f"{odds}31")

    seat.play(SetPlace(Place("Well", Point(30, 0), 1, 1)))
    for faulty in {"x": "13"}, {"x": "13", "y": "up"}, {"x": "13", "y": "0", "place": "Well"}, {}:
        assert on(seat, "Ana", "attack", player, weapon=GRENADE, **faulty).status_code == 422
    attack(seat, GRENADE, "12", player, x="13,5", y="0", metres="10")
    assert tracks(seat, "Guard 1") == tracks(seat, "Guard 2") == (3, 14)


def test_the_distance_is_filled_in_with_the_readers_decimal_mark(seat):
    on_a_line(seat, Ana=0, Guard_1=2.1)
    page = client_for(seat.table.gm).get(seat.url, headers={"Accept-Language": "es"}).text
    assert 'name="metres" value="2,1"' in page
    assert 'data-metres="2,1"' in page


def test_a_grenade_stays_used_up_after_the_fight_until_the_gm_gives_it_back(seat):
    table = seat.table
    ana = table.campaign.characters.get(name="Ana")
    on(seat, "Ana", "weapon", weapon=GRENADE, free="on")
    attack(seat, GRENADE, "12")
    seat.post("act/damage", targets=[seat["Ana"].id], life=1, damage_type="physical")
    on(seat, "Ana", "health", life=10, stun=20)
    seat.post("act/close")
    assert "left: 0" in client_for(table.player).get(ana.get_absolute_url()).text

    ana.refresh_from_db()
    later = table.running([ana], [table.guard], name="Later")
    assert on(later, "Ana", "weapon", weapon=GRENADE, free="on").status_code == 422
    given = on(later, "Ana", "health", life=10, stun=20, **{f"left-{GRENADE}": 1})
    assert "now has 1 left" in given.text
    assert on(later, "Ana", "weapon", weapon=GRENADE, free="on").status_code == 200


def test_direct_damage_can_be_sent_unsoaked(seat):
    dealt = {"targets": [seat["Ana"].id], "stun": 5, "damage_type": "physical"}
    seat.post("act/damage", **dealt, soak="soak.unsoaked")
    assert tracks(seat, "Ana") == (10, 15)


@pytest.mark.parametrize(
    ("query", "ways"),
    [("", 181), ("cover=partial", 135), ("cover=nearly_total&aimed=true", 81), ("cover=total", 0)],
)
def test_the_calculator_takes_cover_and_aim(db, query, ways):
    answer = Client().get(f"/calculator/3d6/ranged/?format=json&{query}").json()
    assert answer["hit"] == pytest.approx(ways / 216)
