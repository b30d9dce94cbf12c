import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.three_d6.calibres import row_for
from tests.soaking import length

FAMILIES = ("handgun", "shotgun", "assault", "precision")
ROWS = {
    "handgun": {
        ".2x": [".22", "22 LR", ".25 ACP", "6,35 mm", ".2x"],
        ".3x": [".38", "38", "0,38", ".357 Magnum", "9 mm", "9", "9x19", "9mm Parabellum", "7,65"],
        ".4x": [".45 ACP", "calibre 45", "Cal. .44", ".40 S&W", "11,43 mm"],
        ".5x": [".50 AE", "500", "12.7 mm"],
    },
    "shotgun": {
        ".1x": ["12 gauge", "12", "calibre 12", "16ga", "12/70", ".12"],
        ".2x": ["20 gauge"],
    },
    "assault": {
        "5,x": ["5.56", "5,56x45 NATO", ".223"],
        "7,x": ["7.62", "7,62 mm", "7'62", "7.62×39mm", ".308", ".30-06", "7,X"],
        "1x,x": ["12.7 mm", ".50 BMG", "14,5"],
        "2x,x": ["20 mm", "20"],
        "3x,x": ["30 mm"],
    },
}


@pytest.mark.parametrize("family", ROWS)
def test_a_real_calibre_finds_its_row(family):
    expected = {text: row for row, texts in ROWS[family].items() for text in texts}
    assert {text: row_for(family, text) for text in expected} == expected


@pytest.mark.parametrize(
    ("family", "text"),
    [
        ("handgun", "12 gauge"),
        ("handgun", "30 mm"),
        ("shotgun", ".410"),
        ("shotgun", "12 mm"),
        ("shotgun", "7,62"),
        ("assault", "7.6.2"),
        ("assault", "1234"),
        ("assault", "big"),
        ("assault", ""),
    ],
)
def test_what_is_no_calibre_of_its_class_finds_none(family, text):
    assert row_for(family, text) is None


@settings(max_examples=length(60, 300))
@given(st.sampled_from(FAMILIES), st.text("0123456789.,x×/- mgauecl'٣²", max_size=12) | st.text())
def test_any_text_gives_a_row_or_none(family, text):
    row = row_for(family, text)
    assert row is None or row.endswith("x")
