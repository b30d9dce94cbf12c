import pytest


@pytest.fixture
def hero(table):
    """VAC 14, VDC 14, physique 10, a sword in hand and a pistol at the belt. Pau plays him."""
    stats = {
        "strength": 14,
        "agility": 14,
        "skills": [{"name": "Climb", "level": 2, "characteristic": "strength"}],
    }
    gear = ["sword", "ancient-metal"], ["handgun-.3x"]
    return table.character("Íñigo", *gear, owner=table.player, stats=stats)


@pytest.fixture
def bandit(table):
    """An ordinary person with an axe."""
    return table.character("Bandit", ["axe"], kind="template")


@pytest.fixture
def seat(table, hero, bandit):
    """Íñigo, then Bandit 1, then Bandit 2, at the start of round 1."""
    seat = table.prepared([hero], [bandit], copies=2)
    totals = {"Íñigo": "18", "Bandit 1": "10", "Bandit 2": "3"}
    dice = {f"dice-initiative-{seat[name].id}": total for name, total in totals.items()}
    assert seat.post("act/begin", **dice).status_code == 200
    return seat
