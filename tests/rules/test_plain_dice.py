from random import Random

import pytest

from combat.rules.plain_dice import Formula
from combat.rules.steps import IllegalAction


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("2d6+1", range(3, 14)),
        (" D4 ", range(1, 5)),
        ("1d6 − 1d4 - 2", range(-5, 4)),
        ("3+d2-1", range(3, 5)),
        ("1d6 + -1", range(6)),
        ("1 d4 - -2", range(3, 7)),
        ("2D+1", range(3, 14)),
    ],
)
def test_a_formula_rolls_every_total_that_it_can_and_no_other(text, totals):
    formula, source = Formula.parse(text), Random(1)
    assert {sum(formula.terms(formula.roll(source))) for _ in range(600)} == set(totals)


@pytest.mark.parametrize(
    ("key", "texts"),
    [
        (
            "formula.unreadable",
            ["", "7", "d", "d%5", "d6+-+-+1", "2d6+", "2 3d6", "2d6*2", "٢d6", "d6+" * 20 + "1"],
        ),
        ("formula.limits", ["0d6", "d1", "d1001", "101d6", "60d6+41d4", "d6-10001"]),
    ],
)
def test_what_cannot_be_rolled_is_refused(key, texts):
    for text in texts:
        with pytest.raises(IllegalAction) as refusal:
            Formula.parse(text)
        assert refusal.value.reason.key == key, text


def test_short_spellings_mean_the_usual_dice():
    assert Formula.parse("d%") == Formula.parse("1d100")
    assert Formula.parse("3d") == Formula.parse("3d6")
