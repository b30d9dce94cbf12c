import pytest

from characters.models import Character
from combat.campaign.game import game_of
from combat.lib import background
from combat.models import GameTable
from combat.odds.forecast import Forecast
from combat.rules.playing import Auto
from combat.rules.scene import Cue
from combat.rules.staging import Close, SetCue, SetStep, SetSurprise
from tests.builder import enlist
from tests.table import Seat, client_for
from tests.waiting import wait_until


@pytest.fixture
def hero(table):
    return table.character("<i>Ana</i>", ["sword"], owner=table.player)


@pytest.fixture
def thug(table):
    return table.character("Thug", ["knife"], kind=Character.Kind.TEMPLATE, stats={"life": 4})


def answer(seat):
    client = client_for(seat.table.gm)

    def finished():
        response = client.get(seat.url + "forecast/")
        return "<progress" not in response.text and response

    return wait_until(finished)


def test_a_prepared_duel_is_exact_and_fair_between_equals(table, thug):
    twin = table.character("Twin", ["knife"], stats={"life": 4})
    response = answer(table.prepared([twin], [thug]))
    assert "Exact" in response.text
    assert "±" not in response.text
    # Only a tied initiative tells them apart.
    assert 0.5 < response.context["forecast"].wins[0] < 0.55


def test_lurkers_are_counted_in_and_it_says_so(table, hero, thug):
    seat = table.running([hero], [thug])
    alone = answer(seat)
    seat.play(enlist(thug, side=1, copies=3, hidden=True))
    outnumbered = answer(seat)
    assert outnumbered.context["forecast"].wins[0] < alone.context["forecast"].wins[0] - 0.2
    assert "counted in from the start" in outnumbered.text
    assert "counted in from the start" not in alone.text


def test_a_bigger_fight_says_it_is_simulated(table, hero, thug):
    seat = table.running([hero], [thug], copies=3)
    page = answer(seat).text
    assert "Each chance is right to within 1" in page
    assert page.count("±") == 2
    assert "&lt;i&gt;Ana" in page
    assert "<i>" not in page


def test_it_uses_the_campaigns_own_tables(table, hero, thug):
    seat = table.prepared([hero], [thug])
    before = answer(seat).context["forecast"].wins[0]
    sizes = GameTable.objects.get(campaign=table.campaign, key="sizes")
    sizes.data["small"] = 20
    sizes.save()
    assert game_of(seat.fight.campaign).tables.sizes.small == 20
    assert answer(seat).context["forecast"].wins[0] < before - 0.1


def test_play_goes_on_without_restarting_a_forecast(table, hero, thug):
    seat = table.running([hero], [thug], copies=3)
    asked, first = seat.seq, answer(seat).context["forecast"]
    seat.play(Auto())
    response = client_for(table.gm).get(f"{seat.url}forecast/", {"seq": asked})
    assert response.context["forecast"] == first
    assert "has moved on" in response.text


def test_a_fight_too_big_for_the_time_says_so(table, hero, thug, monkeypatch):
    late = background.Answer(done=True, cut_short=True, failed=True)
    monkeypatch.setattr(background, "ask", lambda *_, **__: late)
    seat = table.prepared([hero], [thug], copies=2)
    assert "no time to play enough fights" in answer(seat).text
    assert as_json(seat).status_code == 503


@pytest.mark.parametrize(("fights", "shown"), [(90, False), (100, True)])
def test_the_figures_so_far_are_shown_once_they_are_within_ten_points(
    table, hero, thug, monkeypatch, fights, shown
):
    seat = table.prepared([hero], [thug])
    fates = {each.id: 0.5 for each in seat.scene.state.fighters}
    so_far = background.Answer(Forecast(fights, {0: 0.5, 1: 0.5}, (0, 1), fates, fates))
    monkeypatch.setattr(background, "ask", lambda *_, **__: so_far)
    page = seat.page(path="forecast/")
    assert "<progress" in page
    assert ("Desperate" in page, "±" in page) == (shown, shown)
    assert as_json(seat).json()["verdict"] == ("desperate" if shown else None)


def as_json(seat, **query):
    return client_for(seat.table.gm).get(f"{seat.url}forecast/", {"format": "json", **query})


def finished_json(seat, **query):
    return wait_until(lambda: (got := as_json(seat, **query).json())["done"] and got)


def test_json_gives_exactly_the_fights_asked_for(table, hero, thug):
    seat = table.prepared([hero], [thug])
    got = finished_json(seat, fights=1234)
    assert got.keys() == {"done", "fights", "margin", "wins", "verdict"}
    assert (got["fights"], sum(got["wins"].values())) == (1234, pytest.approx(1))
    exact = finished_json(seat)
    assert (exact["fights"], exact["margin"]) == (0, 0)
    assert got["wins"]["0"] == pytest.approx(exact["wins"]["0"], abs=2 * got["margin"])


def test_json_refuses_a_bad_number_and_a_fight_that_is_over(table, hero, thug):
    seat = table.running([hero], [thug])
    for fights in "0", "10001", "many":
        refusal = as_json(seat, fights=fights)
        assert (refusal.status_code, list(refusal.json()["errors"])) == (400, ["fights"])
    seat.play(Close())
    assert as_json(seat).status_code == 409


def test_it_counts_steps_surprise_and_cues(table, thug, answers_at_once):
    seat = table.prepared([table.character("Twin", ["knife"], stats={"life": 4})], [thug])

    def chance_after(action):
        seat.play(action)
        return finished_json(seat, fights=200)["wins"]["0"]

    assert chance_after(SetSurprise(1)) > 0.65
    assert chance_after(SetSurprise(0)) < 0.35
    seat.play(SetSurprise(None))
    assert chance_after(SetStep(seat["Thug"].id, -3)) > 0.75
    at_once = chance_after(enlist(thug, side=1, hidden=True))
    assert chance_after(SetCue(seat.scene.roles[-1].id, Cue(20))) > at_once + 0.05
    assert "counted in from the start" not in answer(seat).text


def test_there_is_no_forecast_without_two_sides_or_once_closed(table, hero, thug):
    alone = Seat(table, table.encounter("Alone", ("Us", "Them"), enlist(hero, side=0)))
    assert "at least two sides" in answer(alone).text
    seat = table.running([hero], [thug])
    seat.play(Close())
    assert "is closed" in answer(seat).text


@pytest.mark.parametrize("query", [{}, {"format": "json"}])
def test_it_is_the_gms_alone_and_knows_only_real_entries(table, hero, thug, query):
    url = table.running([hero], [thug]).url + "forecast/"
    assert client_for(table.player).get(url, query).status_code == 403
    assert client_for(table.outsider).get(url, query).status_code == 404
    for seq in ("99", "x", "-1", "²", "9" * 30):
        assert client_for(table.gm).get(url, query | {"seq": seq}).status_code == 404
