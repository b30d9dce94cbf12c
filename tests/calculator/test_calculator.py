import pytest
from django.test import Client

from combat.systems import SYSTEMS

MELEE, RANGED = "/calculator/3d6/melee/", "/calculator/3d6/ranged/"
EXCHANGE = "/calculator/megazoria/exchange/"
FIELDS = [
    (f"/calculator/{key}/{name}/", field)
    for key, system in SYSTEMS.items()
    for name, form in system.odds.calculators.items()
    for field in form.base_fields
]


def ask(path, **query):
    return Client().get(path, {"format": "json", **query})


def outcomes(answer):
    return {(each["life"], each["stun"]): each["probability"] for each in answer["outcomes"]}


def test_a_blow_between_equals_hits_3527_times_in_7776():
    answer = ask(MELEE).json()
    assert answer["hit"] == 3527 / 7776
    assert sum(outcomes(answer).values()) == pytest.approx(1)


def test_every_parameter_of_a_blow_counts():
    # VAC 13 against VDC 27 hits only on 18 against 3, by 1: the rules' worked example.
    attacker = {
        "strength": 14,
        "agility": 11,
        "physique": 31,
        "size": "two_handed",
        "kind": "blunt",
    }
    defender = {"defender_agility": 27, "defender_physique": 12, "armour": 3, "natural": 3}
    answer = ask(MELEE, **attacker, **defender).json()
    assert outcomes(answer) == {(0, 0): 46655 / 46656, (2, 8): 1 / 46656}


def test_every_parameter_of_a_shot_counts():
    # VAD 6 against 20 + VDD 3 hits only on 18, by 1.
    attacker = {"agility": 4, "intuition": 7, "metres": 32.001, "life": 9, "stun": 6}
    answer = ask(RANGED, **attacker, defender_intuition=19, armour=4, natural=1).json()
    assert answer["hit"] == 1 / 216
    assert outcomes(answer) == {(0, 0): 215 / 216, (6, 2): 1 / 216}


@pytest.mark.parametrize(
    ("skill", "foe_level", "threshold"),
    [
        *[("fight", 4, 6), ("fight", 3, 5), ("fight", 2, 4)],
        *[("speciality", 4, 5), ("speciality", 3, 4), ("speciality", 0, 3)],
    ],
)
def test_each_fighters_threshold_follows_their_own_skill(skill, foe_level, threshold):
    assert ask(EXCHANGE, a_skill=skill, a_foe_level=foe_level).json()["thresholds"] == [
        threshold,
        4,
    ]
    assert ask(EXCHANGE, b_skill=skill, b_foe_level=foe_level).json()["thresholds"] == [
        4,
        threshold,
    ]


def test_the_margin_is_of_a_over_b():
    # One die at 6+ against two at 3+.
    a = {"a_characteristic": 1, "a_skill": "fight", "a_level": 0}
    margins = ask(EXCHANGE, **a, b_characteristic=1, b_level=1, b_foe_level=0).json()["margins"]
    assert [each["margin"] for each in margins] == [-2, -1, 0, 1]
    assert [each["probability"] * 54 for each in margins] == pytest.approx([20, 24, 9, 1])


def test_a_speciality_at_level_0_is_refused():
    assert list(ask(EXCHANGE, b_level=0).json()["errors"]) == ["b_level"]


@pytest.mark.parametrize(("path", "field"), FIELDS)
def test_bad_input_gets_400_with_the_field_named(path, field):
    for junk in ("", "-1", "9999999999", "nan", "1e999", "<b>", "\x00", "9" * 5000):
        response = ask(path, **{field: junk})
        assert (response.status_code, list(response.json()["errors"])) == (400, [field])


def test_the_page_keeps_bad_input_as_text_and_marks_it(client):
    response = client.get(MELEE, {"agility": "<b>"})
    assert response.status_code == 400
    assert 'value="&lt;b&gt;"' in response.text
    assert 'id="id_agility_error"' in response.text


def test_an_unknown_format_or_calculator_is_refused(client):
    assert list(ask(MELEE, format="xml").json()["errors"]) == ["format"]
    assert client.get("/calculator/3d6/exchange/").status_code == 404
    assert client.get("/calculator/d20/melee/").status_code == 404


def test_the_page_needs_no_account_and_draws_its_figures(client):
    page = client.get("/calculator/", follow=True).text
    assert "45.4%" in page
    assert "<svg" in page


def test_the_page_warns_of_an_attack_that_cannot_hit_or_cannot_hurt(client):
    assert "can’t hit" in client.get(RANGED, {"metres": 10**9}).text
    assert "can’t hurt" in client.get(MELEE, {"armour": 1000}).text


def test_it_is_rate_limited(settings):
    settings.PUBLIC_REQUESTS_PER_MINUTE = 2
    client = Client(REMOTE_ADDR="192.0.2.6")
    assert [client.get(MELEE).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(
    ("query", "metres"),
    [
        ("metres=4,5&typed=1", 4.5),
        ("metres=4,5+m", 4.5),
        ("metres=0.1+km&typed=1", 100),
        ("metres=1.500", 1.5),
        ("metres=1e2", 100),
    ],
)
def test_a_distance_reads_as_on_the_board_and_a_programs_as_a_number(client, query, metres):
    assert client.get(f"{RANGED}?{query}").context["form"].cleaned_data["metres"] == metres


def test_a_typed_distance_that_could_be_thousands_is_refused(client):
    response = client.get(RANGED, {"metres": "1.500", "typed": 1})
    assert response.status_code == 400
    assert "could be thousands or decimals. Type 1500" in response.text


def test_a_surprised_defender_has_four_less_against_a_blow_and_no_vdd_against_a_shot():
    # 3d6 − 3d6 is −3 or more in 37,052 of 46,656 rolls.
    assert ask(MELEE, surprised="true").json()["hit"] == 37052 / 46656
    # VAD 10 against the base of 16 alone needs a 7, which is 196 rolls in 216.
    assert ask(RANGED, defender_intuition=30, surprised="true").json()["hit"] == 196 / 216


def test_a_surprised_fighter_rolls_their_reflexes_at_four():
    answer = ask(EXCHANGE, b_surprised="true", b_reflexes=1, b_foe_level=9).json()
    assert answer["thresholds"] == [4, 4]
    # No success in six dice, and one in one.
    assert answer["margins"][0] == {"margin": -1, "probability": 1 / 128}
