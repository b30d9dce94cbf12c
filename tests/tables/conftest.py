import pytest

from tests.table import Table
from tests.tables.desk import Desk


@pytest.fixture
def desk(table):
    return Desk(table)


@pytest.fixture
def pool_desk(db):
    return Desk(Table(system="megazoria", slug="zoria"))


@pytest.fixture(params=["3d6", "megazoria"])
def any_desk(db, request):
    return Desk(Table(system=request.param))
