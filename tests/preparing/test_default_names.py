import pytest

from tests.table import client_for


@pytest.mark.parametrize(
    ("made", "language", "shown"),
    [
        (("Encounter 12", "The party", "Foes"), "es", ("Encuentro 12", "El grupo", "Enemigos")),
        (("Encuentro 12", "El grupo", "Enemigos"), "en", ("Encounter 12", "The party", "Foes")),
        (("Encounter #", "Foes 2", "100% Foes"), "es", ("Encounter #", "Foes 2", "100% Foes")),
    ],
)
def test_default_names_are_in_the_readers_language(table, made, language, shown):
    board = table.encounter(made[0], made[1:]).encounter.get_absolute_url()
    gm, asking = client_for(table.gm), {"Accept-Language": language}

    page = gm.get(board, headers=asking).text
    assert all(f">{name}<" in page for name in shown)
    assert shown[0] in gm.get(table.url, headers=asking).text
