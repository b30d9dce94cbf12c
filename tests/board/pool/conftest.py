import pytest

from tests.board.pool.moves import swordsman
from tests.table import Table


@pytest.fixture
def table(db):
    return Table("megazoria")


@pytest.fixture
def ana(table):
    return swordsman(table, "Ana", spare=["knife"], owner=table.player)


@pytest.fixture
def orc(table):
    return swordsman(table, "Orc", kind="npc")


@pytest.fixture
def duel(table, ana, orc):
    """Each rolls 6 dice at 4+, and strikes with potency 3."""
    return table.running([ana], [orc])


@pytest.fixture
def melee(table, ana):
    """Pau's Ana faces Orc 1, and Teo's Bea faces Orc 2."""
    bea = swordsman(table, "Bea", owner=table.teammate)
    return table.running([ana, bea], [swordsman(table, "Orc", kind="template")], copies=2)
