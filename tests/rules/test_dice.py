from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.dice import Dice, parse_faces
from combat.rules.steps import IllegalAction, Roll
from tests.soaking import length


def typed(text, count=3, **options):
    return Dice.scripted([], {"it": text}).roll("it", count, **options)


def test_random_dice_are_fair_and_follow_their_seed():
    roll = Dice.random(Random(1)).roll("it", 6000)
    counts = Counter(roll.faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())
    assert roll == Dice.random(Random(1)).roll("it", 6000)


def test_only_the_rolls_that_were_typed_are_not_rolled():
    dice = Dice.scripted([1, 2, 3, 4], {"attack": "6 6", "defence": "  "})
    assert dice.roll("attack", 2, by=7) == Roll((6, 6), 12, by=7, typed=True)
    assert dice.roll("defence", 2) == Roll((1, 2), 3)
    assert dice.roll("check", 2) == Roll((3, 4), 7)


@pytest.mark.parametrize("text", ["4 5 2", "4,5,2", "452", " 4, 5; 2 ", "4+5+2", "4-5-2", "4.5.2"])
def test_faces_may_be_typed_with_any_usual_separator(text):
    assert typed(text, total_will_do=True) == Roll((4, 5, 2), 11, typed=True)


def test_a_long_pool_may_be_typed_in_groups():
    assert parse_faces("123 456 11", 8) == (1, 2, 3, 4, 5, 6, 1, 1)


@pytest.mark.parametrize("total", [3, 9, 11, 18])
def test_a_total_will_do_where_the_faces_do_not_matter(total):
    assert typed(str(total), total_will_do=True) == Roll((), total, typed=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2", "dice.no_such_total"),
        ("19", "dice.no_such_total"),
        ("4 5", "dice.wrong_count"),
        ("4 5 2 1", "dice.wrong_count"),
        ("4 7 2", "dice.no_such_face"),
        ("405", "dice.no_such_face"),
        ("12 4", "dice.no_such_face"),
        ("-4 5 2", "dice.unreadable"),
        ("four", "dice.unreadable"),
        ("٤٥٢", "dice.unreadable"),
        ("²", "dice.unreadable"),
        (",,,", "dice.unreadable"),
        ("1" * 5000, "dice.unreadable"),
    ],
)
def test_what_three_dice_cannot_show_is_refused(text, reason):
    with pytest.raises(IllegalAction, match=reason):
        typed(text, total_will_do=True)


def test_a_total_will_not_do_where_the_faces_matter():
    with pytest.raises(IllegalAction, match=r"dice\.wrong_count"):
        typed("11")


@settings(max_examples=length(80, 400))
@given(st.text("0123456789 ,.-+\n", max_size=8) | st.text(), st.integers(1, 5), st.booleans())
def test_any_text_gives_a_possible_roll_or_a_refusal(text, count, total_will_do):
    try:
        roll = Dice.random(Random(0), {"it": text}).roll("it", count, total_will_do=total_will_do)
    except IllegalAction:
        return
    assert count <= roll.total <= 6 * count
    if roll.faces or not total_will_do:
        assert (len(roll.faces), sum(roll.faces)) == (count, roll.total)
        assert set(roll.faces) <= {1, 2, 3, 4, 5, 6}
