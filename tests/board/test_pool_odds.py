import json

import pytest

from characters.models import Character
from combat.rules.pool.actions import CallForRolls, RollAll
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose, Strike
from tests.preparing.test_forecast import answer
from tests.table import Table, client_for


def duel(table):
    stats = {"characteristics": {"strength": 4}, "skills": {"fight": 3, "sword": 3}}
    ana = table.character("Ana", ["sword"], ["knife"], owner=table.player, stats=stats)
    ogre = table.character("Ogre", ["sword"], kind=Character.Kind.NPC, stats=stats)
    return table.running([ana], [ogre])


def win_by(seat, successes):
    scores = {"Ana": successes, "Ogre": 0}
    seat.play(
        RollAll(), **{f"pool-{seat[name].id}-successes": str(n) for name, n in scores.items()}
    )


@pytest.fixture
def seat(db):
    return duel(Table(system="megazoria"))


def odds(seat, name, user=None, **fields):
    client = client_for(user or seat.table.gm)
    return client.get(f"{seat.url}odds/{name}/", {"fighter": seat["Ana"].id, **fields})


def declaring(seat, user=None, **fields):
    usual = {"target": seat["Ogre"].id, "style": "sword:sword", "characteristic": "strength"}
    return odds(seat, "declare", user, **usual | fields)


def spending(seat, user=None, **plan):
    return odds(seat, "spend", user, plan=json.dumps(plan))


def test_the_odds_of_a_declaration_follow_the_form(seat):
    even = declaring(seat).context
    assert even["odds"].win == pytest.approx(even["odds"].lose)
    assert [style["chosen"] for style in even["styles"]] == [True, False, False, False]
    assert (
        "6d6 at 6+ to their 7d6 at 4+"
        in declaring(seat, style="knife:fight", characteristic="will").text
    )
    assert declaring(seat, target="").text == ""


def test_a_row_has_the_odds_of_its_exchange_for_those_who_know_both_fighters(seat):
    assert seat.page().count('class="chance"') == 2
    assert 'class="chance"' not in seat.page(seat.table.player)


def test_a_spend_gets_its_odds_and_advice_that_can_be_played(seat):
    win_by(seat, 3)
    context = spending(seat, disarms=[{}, {}]).context
    assert context["odds"] == pytest.approx((0, 0, 1 - (4 / 6) ** 2))
    assert [each["goal"] for each in context["advice"]] == ["out", "disarm"]
    best = context["advice"][0]
    assert spending(seat, **json.loads(best["plan"])).context["odds"].out == best["chance"]
    assert seat.post("act/spend", fighter=seat["Ana"].id, plan=best["plan"]).status_code == 200


def test_an_illegal_spend_gets_advice_but_no_odds(seat):
    win_by(seat, 2)
    for hit in ({"power": 2}, {"face": 5}):
        response = spending(seat, hits=[hit])
        assert "odds" not in response.context
        assert "Put them out" in response.text


@pytest.mark.parametrize(("successes", "claim"), [(6, "every possible"), (7, "short cuts")])
def test_the_adviser_says_when_its_search_was_not_exhaustive(seat, successes, claim):
    win_by(seat, successes)
    assert claim in spending(seat).text


@pytest.mark.parametrize("reveal", Reveal)
def test_a_player_gets_odds_only_against_a_foe_whose_statistics_are_revealed(seat, reveal):
    player = seat.table.player
    if reveal is not Reveal.NAME:
        seat.play(Disclose(seat["Ogre"].id, reveal))
    if reveal is Reveal.HIDDEN:
        seat.play(Strike(seat["Ogre"].id))
    answers = [declaring(seat, player)]
    seat.play(CallForRolls())
    answers.append(odds(seat, "roll", player))
    win_by(seat, 2)
    answers.append(spending(seat, player))
    assert {(each.status_code, bool(each.text)) for each in answers} == {
        (200, reveal is Reveal.FULL)
    }


def test_even_a_duel_is_simulated_and_starts_from_the_successes_in_hand(seat):
    win_by(seat, 7)
    forecast = answer(seat).context["forecast"]
    assert not forecast.exact
    assert forecast.wins[0] > 0.8
