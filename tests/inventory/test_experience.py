import pytest

from characters.models import Character
from combat.checks.forms import AskForm
from combat.inventory.forms.packs import ShareForm
from combat.inventory.goods import EXPERIENCE, pack_of
from combat.inventory.operations import ledger
from combat.models import RaiseRequest
from combat.odds import comparing
from combat.rules.scene import Reveal
from combat.rules.staging import Disclose
from tests.inventory.conftest import Party
from tests.journal.writing import viewer_of
from tests.table import browser, client_for


@pytest.fixture
def duellists(db):
    """In Megazoria. Ana has Strength 3, Fight 3, Sword 2 and 25 experience."""
    party = Party("megazoria")
    scores = dict.fromkeys(("strength", "endurance", "reflexes"), 3)
    party.ana.stats = {"characteristics": scores, "skills": {"fight": 3, "sword": 2}}
    party.ana.save()
    party.grant(party.ana, EXPERIENCE, 25)
    return party


def page(party, path="", **query):
    return browser(party.player).get(f"{party.ana.get_absolute_url()}experience/{path}", query)


def ask(party, option, user=None):
    return party.post(user or party.player, "experience/ask", party.ana, option=option)


def answer(party, request, **data):
    return party.post(party.gm, "experience/answer", party.ana, request=request.pk, **data)


def sword_and_experience(party):
    party.ana.refresh_from_db()
    return party.ana.stats["skills"]["sword"], pack_of(party.campaign, party.ana).experience


def costs(party):
    return {each.name: each.statistic.cost for each, _ in page(party).context["rows"]}


def test_the_costs_in_megazoria(duellists):
    expected = {"Strength": 5 * 4, "Fight": 3 * 4, "Sword": 2 * 3, "Axe": 2 * 1}
    assert expected.items() <= costs(duellists).items()


def test_the_raises_that_can_be_afforded_come_first(duellists):
    duellists.grant(duellists.bea, EXPERIENCE, 6)
    url = f"{duellists.bea.get_absolute_url()}experience/"
    rows = browser(duellists.teammate).get(url).context["rows"]
    too_dear = [each.statistic.cost > 6 for each, _ in rows]
    assert (too_dear, set(too_dear)) == (sorted(too_dear), {False, True})


def test_what_is_set_aside_for_a_request_puts_dearer_raises_last(duellists):
    rows = page(duellists).context["rows"]
    ask(duellists, next(each.code for each, _ in rows if each.statistic.cost == 20))
    too_dear = [each.statistic.cost > 5 for each, _ in page(duellists).context["rows"]]
    assert (too_dear, set(too_dear)) == (sorted(too_dear), {False, True})


def test_a_hero_whom_nobody_plays_isnt_ticked_for_a_share_or_a_check(party):
    spare, gm = party.character("Spare"), viewer_of(party, party.gm)
    for form in ShareForm(None, gm, None, None), AskForm(None, gm):
        assert set(form["characters"].value()) == {party.ana.pk, party.bea.pk}
        assert spare.pk in dict(form.fields["characters"].choices)


def test_the_costs_in_3d6(party):
    climb = {"name": "Climb", "level": 2, "characteristic": "strength"}
    party.ana.stats = {"agility": 14, "skills": [climb]}
    party.ana.save()
    assert {"Agility": 15, "Climb": 2 * 3}.items() <= costs(party).items()


def test_a_raise_is_allowed_once_and_can_be_reversed(duellists):
    assert [ask(duellists, "3:6:skill-sword").status_code for _ in range(2)] == [200, 422]
    assert sword_and_experience(duellists) == (2, 25)
    request = RaiseRequest.objects.get()
    assert "Ana: Sword 3" in client_for(duellists.gm).get(f"{duellists.url}packs/").text

    assert [answer(duellists, request, allow="yes").status_code for _ in range(2)] == [200, 422]
    assert sword_and_experience(duellists) == (3, 19)
    ledger.reverse(duellists.campaign.ledger.latest("pk"), "marta")
    assert sword_and_experience(duellists) == (2, 25)


def test_a_request_sets_its_cost_aside_until_it_is_refused(duellists):
    ask(duellists, "4:20:characteristic-strength")
    assert "costs 6, and Ana has 5 to spend" in ask(duellists, "3:6:skill-sword").text

    answer(duellists, RaiseRequest.objects.get(), answer="You lifted nothing")
    assert "You lifted nothing" in page(duellists).text
    assert ask(duellists, "3:6:skill-sword").status_code == 200


def test_a_raise_is_refused_if_its_cost_or_the_sheet_has_changed(duellists):
    assert ask(duellists, "3:5:skill-sword").status_code == 422
    ask(duellists, "3:6:skill-sword")
    duellists.ana.stats["skills"]["sword"] = 4
    duellists.ana.save()

    assert "has changed" in answer(duellists, RaiseRequest.objects.get(), allow="yes").text
    assert sword_and_experience(duellists) == (4, 25)


def test_a_gm_awards_experience_and_raises_without_asking(duellists):
    duellists.post(duellists.gm, "award", characters=[duellists.ana.pk], points=5)
    ask(duellists, "3:6:skill-sword", duellists.gm)

    assert sword_and_experience(duellists) == (3, 24)
    assert pack_of(duellists.campaign, duellists.bea).experience == 0


def test_the_odds_against_a_double_are_even_and_move_only_with_what_is_used(
    duellists, answers_at_once, monkeypatch
):
    monkeypatch.setattr(comparing, "_SLACK", 3)
    context = page(duellists, "duels/", foe="double").context
    chances = {option.name: chance for option, chance in context["rows"]}

    assert context["today"] == pytest.approx(0.5, abs=0.08)
    assert chances["Strength"] > context["today"] + 0.1
    assert chances["Axe"] == context["today"]


def test_a_player_knows_a_foe_once_the_gm_reveals_its_sheet(party, bandit):
    def foes():
        return [foe.name for foe in page(party).context["foes"]().values()]

    party.character("Spy", kind="npc")
    party.character("Rival", kind="npc", reveal="full")
    seat = party.running([party.ana], [bandit])
    assert foes() == ["Rival", "A double of Ana", "Bea"]

    seat.play(Disclose(seat["Bandit"].id, Reveal.FULL))
    assert foes() == ["Rival", "Bandit", "A double of Ana", "Bea"]


def test_a_difference_that_luck_could_explain_is_not_shown_as_one():
    duels = comparing.Comparison({"today": 0.5, "near": 0.487, "far": 0.515}, margin=0.01)
    assert duels.unclear("today") == {"today", "near"}


@pytest.mark.parametrize(
    ("system", "stats", "key", "line"),
    [
        ("megazoria", {"skills": {"sword": 5}}, "skill-sword", "9 dice instead of 8"),
        (
            "megazoria",
            {"skills": {"sword": 5}},
            "characteristic-strength",
            "9 dice to attack instead of 8; +2 potency instead of +1",
        ),
        (
            "megazoria",
            {},
            "characteristic-endurance",
            "4 dice instead of 3; out at 10 wound points instead of 8",
        ),
        ("3d6", {}, "strength", "melee attack 11 instead of 10; +11 to its checks instead of +10"),
        (
            "3d6",
            {},
            "physique",
            "extra damage to an ordinary foe 1 instead of 0; +11 to its checks instead of +10",
        ),
        ("3d6", {"strength": 11}, "strength", "+12 to its checks instead of +11"),
        (
            "3d6",
            {"skills": [{"name": "Climb", "level": 2, "characteristic": "agility"}]},
            "skill-Climb",
            "+13 to its checks instead of +12",
        ),
    ],
)
def test_a_raise_says_what_it_gives_and_duels_wait_to_be_asked_for(db, system, stats, key, line):
    party = Party(system)
    Character.objects.update(stats=stats)
    shown = page(party)
    assert {each.statistic.key: gain for each, gain in shown.context["rows"]}[key] == line
    assert ("data-odds" in shown.text, "data-odds" in page(party, duels="yes").text) == (
        False,
        True,
    )
