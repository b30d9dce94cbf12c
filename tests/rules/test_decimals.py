from decimal import Decimal
from random import Random

import pytest

from combat.rules.decimals import AmbiguousNumber, read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("7", "7"),
        (" +7 ", "7"),
        ("−3", "-3"),
        ("4,5", "4.5"),
        (".5", "0.5"),
        ("25,00", "25"),
        ("0,125", "0.125"),
        ("1234.567", "1234.567"),
        ("15 000", "15000"),
        ("15\u202f000", "15000"),
        ("1.000.000", "1000000"),
        ("1.234,50", "1234.5"),
        ("1,234.50", "1234.5"),
        ("1E3", "1000"),
        ("１２", "12"),
    ],
)
def test_a_number_is_read(text, number):
    assert read_number(text) == Decimal(number)


@pytest.mark.parametrize("text", ["15.000", "15,000", "-1.500", "999,999"])
def test_a_number_with_two_readings_is_refused(text):
    with pytest.raises(AmbiguousNumber):
        read_number(text)


@pytest.mark.parametrize(
    "text", ["", "-", "nan", "inf", "1_0", "1 2", "1.2.3", "1.000.5", "10²", "½", "1e999", "9" * 41]
)
def test_anything_else_is_no_number(text):
    with pytest.raises(ValueError, match=r".*") as refusal:
        read_number(text)
    assert refusal.type is ValueError


@pytest.mark.parametrize("marks", [",.", ".,", " ,", " ."])
def test_an_amount_reads_the_same_in_every_country(marks):
    source = Random(1)
    for _ in range(300):
        amount = Decimal(source.randrange(-(10**9), 10**9) // 10 ** source.randrange(9)) / 100
        assert read_number(f"{amount:,.2f}".translate(str.maketrans(",.", marks))) == amount
