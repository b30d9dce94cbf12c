"""The field's routes: who may move whom, what each viewer gets, and its forms."""

import re

import pytest
from django.utils.html import strip_tags

from characters.models import Campaign, Character
from combat import operations
from combat.rules.cover import Cover
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.playing import Auto
from combat.rules.pool.actions import RollAll
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose
from tests.builder import enlist
from tests.building import built_once
from tests.pictures.samples import upload
from tests.table import Table, client_for

pytestmark = pytest.mark.django_db
CRATES = Place("Crates", Point(10, 0), 4, 4, cover=Cover.GOOD)
PIT = Place("Pit", Point(77.77, 0), 2, 2, secret=True)


@built_once
def on_a_field(system):
    """Ana at (-10, 0) and Bea, against an orc at (10, 0) behind crates, and a lurker."""
    table = Table(system)
    ana = table.character("Ana", owner=table.player)
    bea = table.character("Bea", owner=table.teammate)
    orc, spy = (table.character(name, kind=Character.Kind.NPC) for name in ("Orc", "Spy"))
    seat = table.prepared([ana, bea], [orc])
    seat.play(enlist(spy, side=1, hidden=True))
    for action in LayOut(20), SetPlace(CRATES), SetPlace(PIT), Put(seat["Spy"].id, Point(55.55, 1)):
        seat.play(action)
    dice = {f"dice-initiative-{seat[name].id}": "18" for name in ["Ana"] if system == "3d6"}
    assert seat.post("act/begin", **dice).status_code == 200
    return seat


@pytest.fixture(params=["3d6", "megazoria"])
def seat(request):
    return on_a_field(request.param)


@pytest.fixture
def melee():
    return on_a_field("megazoria")


def shown(seat, user=None, path="field/?format=json"):
    return client_for(user or seat.table.gm).get(seat.url + path).json()


def spots(seat, user=None):
    return {each["name"]: (each["x"], each["y"]) for each in shown(seat, user)["fighters"]}


def move(seat, name, x, y, user=None, **more):
    user = user or seat.table.gm
    data = {"seq": shown(seat, user)["seq"], "fighter": seat[name].id, "x": x, "y": y} | more
    return seat.post("move", user, **data)


def test_a_player_gets_no_lurker_and_no_secret_place(seat):
    player = seat.table.player
    assert spots(seat, player) == {"Ana": (-10, 0), "Bea": (-10, 2.5), "Orc": (10, 0)}
    assert spots(seat)["Spy"] == (55.55, 1)
    assert [place["name"] for place in shown(seat, player)["places"]] == ["Crates"]
    assert shown(seat)["places"][0].items() >= {"x": 10, "width": 4, "cover": "good"}.items()
    Campaign.objects.update(screen_token="tv")
    screen = client_for(player).get("/screen/tv/").text
    odds = seat.page(player, f"field/odds/?fighter={seat['Ana'].id}")
    for secret in "Spy", "Pit", "55.55", "77.77":
        assert secret in seat.page()
        assert secret not in seat.page(player) + screen + odds
    assert "Crates" in screen


def test_moving_a_lurker_changes_nothing_that_a_player_gets(seat):
    before = seat.page(seat.table.player)
    assert move(seat, "Spy", -9, 0).status_code == 200
    assert seat.post("act/move-place", old="Pit", x=0, y=0).status_code == 200
    assert seat.page(seat.table.player) == before


def test_a_player_moves_only_their_own_and_within_the_rules(seat):
    player = seat.table.player
    answers = [
        seat.post("move", player, fighter=id, x=0, y=0)
        for id in (seat["Orc"].id, seat["Spy"].id, 123456)
    ]
    assert len({strip_tags(each.text) for each in answers}) == 1
    assert answers[0].status_code == 403
    too_far = move(seat, "Ana", 3, 0, player)
    assert too_far.status_code == 422
    assert "That is 13 m" in too_far.text
    assert move(seat, "Ana", -7, 4, player, others=seat["Orc"].id).status_code == 422
    assert move(seat, "Ana", -7, 4, player).status_code == 200
    assert spots(seat)["Ana"] == (-7, 4)
    operations.undo(seat.fight, seat.seq, "marta")
    assert spots(seat)["Ana"] == (-10, 0)


@pytest.mark.parametrize("x", ["", "nan", "inf", "5001", "east"])
def test_a_point_that_is_none_changes_nothing(melee, x):
    before = melee.seq
    assert move(melee, "Orc", x, 0).status_code == 422
    assert melee.seq == before


def test_two_people_moving_different_tokens_dont_refuse_each_other(seat):
    seen, player = shown(seat, seat.table.player)["seq"], seat.table.player
    assert move(seat, "Orc", 900, 900).status_code == 200
    assert move(seat, "Ana", -8, 0, player, seq=seen).status_code == 200
    assert move(seat, "Ana", -8, 0, player, seq=seen).status_code == 409


def test_the_gm_moves_several_as_one_action(melee):
    before = melee.seq
    move(melee, "Ana", 0, 5, others=[melee["Bea"].id])
    assert (spots(melee)["Bea"], melee.seq) == ((0, 7.5), before + 1)


@pytest.mark.parametrize(
    ("to", "run", "ends"),
    [("place:Crates", "", -4), ("towards:", "on", 2), ("away:", "", -16), ("away:", "on", -22)],
)
def test_a_player_heads_somewhere_from_the_list(melee, to, run, ends):
    to += str(melee["Orc"].id) * (to == "towards:")
    melee.post("act/head", melee.table.player, fighter=melee["Ana"].id, to=to, run=run)
    assert spots(melee)["Ana"] == (ends, 0)


def test_a_hidden_destination_is_refused_like_a_missing_one(melee):
    answers = [
        melee.post("act/head", melee.table.player, fighter=melee["Ana"].id, to=to)
        for to in (f"towards:{melee['Spy'].id}", "towards:5", "place:Pit", "place:Sea")
    ]
    assert {(each.status_code, each.text) for each in answers} == {(422, answers[0].text)}


def test_the_odds_follow_the_spot_and_only_between_those_who_are_known(seat):
    def orc(user, spot=""):
        foes = shown(seat, user, f"field/odds/?fighter={seat['Ana'].id}{spot}")["foes"]
        return next(foe for foe in foes if foe["id"] == seat["Orc"].id)

    player = seat.table.player
    assert orc(player).items() >= {"metres": 20, "cover": "good", "chance": None}.items()
    assert orc(player, "&x=9&y=0").items() >= {"metres": 1, "cover": "none"}.items()
    seat.play(Disclose(seat["Orc"].id, Reveal.FULL))
    seat.play(Put(seat["Ana"].id, Point(4, 0)))
    near = orc(player, "&x=8&y=0")
    assert near == orc(seat.table.gm, "&x=8&y=0")
    assert 0 < near["threat"] < 0.5
    # Too far for fists to reach this round.
    assert orc(player, "&x=-40&y=0")["threat"] == 0
    lurker = client_for(player).get(f"{seat.url}field/odds/?fighter={seat['Spy'].id}")
    assert lurker.status_code == 404


def test_someone_who_has_run_up_to_a_foe_has_the_odds_of_their_next_turn():
    seat = on_a_field("3d6")
    ana, orc = seat["Ana"].id, seat["Orc"].id
    seat.play(Put(ana, Point(-1, 0)))
    blow = {"fighter": ana, "target": orc, "weapon": "unarmed:blunt"}
    assert "runs 9 m" in seat.post("act/attack", **blow).text
    # Equals: 3d6 has to beat 3d6.
    for fighter, foe, figure in (ana, orc, "chance"), (orc, ana, "threat"):
        foes = shown(seat, path=f"field/odds/?fighter={fighter}")["foes"]
        assert next(each[figure] for each in foes if each["id"] == foe) == 3527 / 7776


def test_an_uploaded_picture_becomes_the_backdrop_and_a_field_is_reused(melee):
    table = melee.table
    answer = melee.post("field/picture", width="40", file=upload("map.png"))
    picture = table.campaign.pictures.get()
    backdrop = melee.scene.state.field.backdrop
    assert (answer.status_code, backdrop.picture, backdrop.width) == (200, picture.key, 40)
    assert backdrop.height == pytest.approx(40 * picture.height / picture.width, abs=0.01)
    assert client_for(table.player).get(f"{picture.url}?encounter={melee.id}").status_code == 200
    assert melee.post("field/picture", seq=1, width="40", file=upload("b.png")).status_code == 409
    assert table.campaign.pictures.count() == 1

    other = table.prepared([table.character("Cy")], [table.character("Di")])
    assert other.post("act/field", apart="7,5", like=melee.id).status_code == 200
    field = other.scene.state.field
    assert (field.places, field.backdrop, len(field.tokens)) == ((CRATES, PIT), backdrop, 2)

    melee.post("act/remove-field")
    for encounter in melee, other:
        url = f"{picture.url}?encounter={encounter.id}"
        assert client_for(table.player).get(url).status_code == 404


def test_only_the_gm_rules_a_foe_within_reach_and_for_one_attack(seat):
    ana, orc, is_3d6 = seat["Ana"].id, seat["Orc"].id, seat.table.campaign.system == "3d6"
    fists = {"style": "unarmed:fight", "characteristic": "strength"}
    action, way = ("attack", {"weapon": "unarmed:blunt"}) if is_3d6 else ("declare", fists)
    ruling, sent = "is within reach of", way | {"fighter": ana, "target": orc, "within_reach": "on"}
    form = "" if is_3d6 else f"act/declare/?fighter={ana}"
    assert "within_reach" in seat.page(path=form)
    assert "within_reach" not in seat.page(seat.table.player, form)
    seat.post(f"act/{action}", seat.table.player, **sent)
    assert ruling not in seat.log()
    seat.post("undo")

    seat.post(f"act/{action}", **sent)
    assert ruling in seat.log()
    if not is_3d6:
        seat.post("act/declare", seat.table.player, fighter=ana, target=orc, **way)
        seat.play(RollAll())
    log = seat.page(path="log.md")
    assert re.search("Ana (hits|misses) Orc" if is_3d6 else "Ana rolls", log)
    assert (spots(seat)["Ana"], spots(seat)["Orc"]) == ((-10, 0), (10, 0))
    if not is_3d6:
        while seat.scene.state.round == 1:
            seat.play(Auto())
        assert seat["Ana"].reaches is None


def test_a_long_name_on_a_token_keeps_its_number(table, hero):
    spider = table.character("Great crypt spider", kind="template")
    seat = table.running([hero], [spider], copies=2)
    seat.play(LayOut(10))
    labels = re.findall(r'class="label"[^>]*>\s*(Great.*?)\s*<', seat.page())
    assert labels == ["Great crypt s… 1", "Great crypt s… 2"]


def test_a_pair_who_have_yet_to_close_in_show_their_metres(melee):
    def pill():
        row = melee.page().partition(f'id="round-{melee["Ana"].id}"')[2]
        return re.findall(r'aria-label="([^"]*distance: \w+)"', row.partition("</p>")[0])

    move(melee, "Bea", -90, 0)
    move(melee, "Ana", 0.5, 0)
    fists = {"style": "unarmed:fight", "characteristic": "strength"}
    melee.post("act/declare", fighter=melee["Orc"].id, target=melee["Ana"].id, **fists)
    assert pill() == ["now 9.5 m. distance: medium"]
    move(melee, "Ana", 8, 0)
    assert pill() == ["distance: medium"]


def test_every_foe_has_a_figure_unless_only_the_nearest_are_asked_for(seat):
    seat.play(enlist(seat.table.character("Rat", kind="template"), side=1, copies=24))
    path = f"field/odds/?fighter={seat['Ana'].id}&x=9&y=0"
    every = shown(seat, path=path)["foes"]
    assert len(every) == 26
    assert None not in [foe["chance"] for foe in every]
    assert shown(seat, path=f"{path}&nearest=3")["foes"] == every[:3]


def test_what_a_drag_measured_is_filled_in_with_the_readers_decimal_mark(melee):
    client = client_for(melee.table.gm)
    for query in "place/?x=2.5&y=0", "scale/?measured=2.50":
        page = client.get(f"{melee.url}act/{query}", headers={"Accept-Language": "es"})
        assert 'value="2,5"' in page.text
