import pytest

from megazoria import archives
from tests.archives.saga import DEMOS, lines_of, saga


@pytest.fixture(params=DEMOS)
def campaign(request, db):
    """One of each system."""
    return saga(request.param)


@pytest.fixture
def archive(db):
    """For what doesn't depend on the system."""
    return archives.export_campaign(saga(DEMOS[0]))


@pytest.fixture
def lines(archive):
    return lines_of(archive)
