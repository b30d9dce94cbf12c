"""The GM edits the life paths by name."""

import pytest

from combat.rules.heroes import Trade

SMITH = {
    "rows-8-name": "As a smith",
    "rows-8-story": "You shod horses.",
    "rows-8-emblem": "hammer",
    "rows-8-characteristics": "strength +2, Will",
    "rows-8-skills": "Mace: 3\nRiding 1",
    "rows-8-kit": "spiked mace; Helmet",
}


def test_a_new_trade_is_typed_with_names_and_stored_with_keys(pool_desk):
    before = pool_desk.game.tables.trades
    assert "Saved." in pool_desk.edit_table("trades", SMITH)
    assert pool_desk.game.tables.trades == (
        *before,
        Trade(
            *("as-a-smith", "As a smith", "You shod horses.", "hammer"),
            *((("strength", 2), ("will", 1)), (("mace", 3), ("riding", 1))),
            ("spiked_mace", "helmet"),
        ),
    )


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        ("skills", "Juggling 2", "“Juggling” is none of these"),
        ("characteristics", "Strength 31", "A gain is from 1 to 30."),
        ("kit", "Laser", "“Laser” is none of these"),
        ("skills", "Mace;" * 13, "Up to 12 fit."),
    ],
)
def test_a_mistake_names_its_row_and_saves_nothing(pool_desk, column, typed, message):
    page = pool_desk.edit_table("trades", SMITH | {f"rows-8-{column}": typed})
    assert "Row 9" in page
    assert message in page
    assert len(pool_desk.game.tables.trades) == 8


def test_a_gain_in_a_removed_skill_is_kept_for_its_return(pool_desk):
    sword = [row.key for row in pool_desk.game.tables.skills].index("sword")
    pool_desk.edit_table("skills", {f"rows-{sword}-name": ""})
    assert "Saved." in pool_desk.edit_table("trades", {"rows-0-name": "As a guard"})
    assert ("sword", 4) in pool_desk.game.tables.trades[0].skills
