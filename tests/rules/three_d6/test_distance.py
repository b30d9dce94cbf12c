import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.ranges import MAX_METRES
from combat.rules.steps import IllegalAction
from combat.rules.three_d6.distance import parse_metres
from tests.soaking import length


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("0", 0),
        (" 30 ", 30),
        ("4,5 m", 4.5),
        ("4.5m", 4.5),
        ("1.2 KM", 1200),
        ("0,512 km", 512),
        ("16,01 km", 16_010),
        ("1025 km", 1_025_000),
    ],
)
def test_distances_are_read_in_metres_or_kilometres_with_either_decimal_mark(text, metres):
    assert parse_metres(text) == metres


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *[(text, "unreadable") for text in ("", "far", "-3", "nan", "3 miles", "1.2.3")],
        ("9" * 5000, "unreadable"),
        ("1.500", "ambiguous"),
        ("1,025 km", "ambiguous"),
        ("1000001 km", "too_far"),
    ],
)
def test_anything_else_is_refused(text, reason):
    with pytest.raises(IllegalAction, match=reason):
        parse_metres(text)


@settings(max_examples=length(80, 400))
@given(st.text("0123456789 ,.km-", max_size=16) | st.text())
def test_any_text_gives_a_usable_distance_or_a_refusal(text):
    try:
        metres = parse_metres(text)
    except IllegalAction:
        return
    assert 0 <= metres <= MAX_METRES
