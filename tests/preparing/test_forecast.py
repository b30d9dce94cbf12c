import pytest

from characters.models import Character
from combat.campaign.game import game_of
from combat.lib import background
from combat.models import GameTable
from combat.rules.placing import LayOut
from combat.rules.playing import Auto
from combat.rules.staging import Close
from megazoria.demo.builder import enlist
from tests.table import Seat, client_for
from tests.waiting import wait_until


@pytest.fixture
def hero(table):
    return table.character("<i>Ana</i>", ["sword"], owner=table.player)


@pytest.fixture
def thug(table):
    return table.character("Thug", ["knife"], kind=Character.Kind.TEMPLATE, stats={"life": 4})


def answer(seat, path="forecast/", **query):
    client = client_for(seat.table.gm)

    def finished():
        response = client.get(seat.url + path, query)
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


def test_a_bigger_fight_shows_progress_and_then_says_it_is_simulated(table, hero, thug):
    seat = table.running([hero], [thug], copies=3)
    assert "<progress" in seat.page(path="forecast/")
    page = answer(seat).text
    assert "From 10,000 fights" in page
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
    monkeypatch.setattr(background, "TIME_LIMIT", -1)
    assert "no result after" in answer(table.prepared([hero], [thug], copies=2)).text


@pytest.mark.parametrize(
    ("processor", "said"), [(0.9, "too big"), (0.2, "only 20% of a processor")]
)
def test_a_slow_forecast_blames_the_fight_only_if_it_had_the_machine(
    table, hero, thug, monkeypatch, processor, said
):
    late = background.Progress(background.JobStatus.TOO_LONG, processor=processor)
    monkeypatch.setattr(background, "ask", lambda question, job: late)
    page = answer(table.prepared([hero], [thug])).text
    assert said in page
    assert ("too big" in page) != ("server was busy" in page)


# One fight won gives Wilson's interval of 20.65% to 100%, and a margin is rounded up.
@pytest.mark.parametrize(
    ("fights", "said"),
    [(25, "From 25 fights."), (1, "From 1 fight. Each chance is right to within 79.4%")],
)
def test_the_figures_so_far_are_shown_with_their_margin(
    table, hero, thug, monkeypatch, fights, said
):
    def so_far(question, job):
        result = job.func(*job.args[:2], fights)
        return background.Progress(background.JobStatus.RUNNING, 0.1, result)

    monkeypatch.setattr(background, "ask", so_far)
    seat = table.prepared([hero], [thug])
    seat.play(LayOut(20))
    page = seat.page(path="forecast/")
    assert said in page
    assert "<progress" in page
    assert "±" in page
    assert "no time for more" not in page


def test_there_is_no_forecast_without_two_sides_or_once_closed(table, hero, thug):
    alone = Seat(table, table.encounter("Alone", ("Us", "Them"), enlist(hero, side=0)))
    assert "at least two sides" in answer(alone).text
    seat = table.running([hero], [thug])
    seat.play(Close())
    assert "is closed" in answer(seat).text


def test_it_is_the_gms_alone_and_knows_only_real_entries(table, hero, thug):
    url = table.running([hero], [thug]).url + "forecast/"
    assert client_for(table.player).get(url).status_code == 403
    assert client_for(table.outsider).get(url).status_code == 404
    for seq in ("99", "x", "-1", "²", "9" * 30):
        assert client_for(table.gm).get(url, {"seq": seq}).status_code == 404
