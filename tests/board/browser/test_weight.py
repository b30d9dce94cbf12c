import pytest

from characters.models import User
from combat.models import Encounter
from megazoria.demo import CAMPAIGNS
from tests.browser.weighing import bytes_transferred

BUDGET = 300_000


@pytest.mark.parametrize("slug", CAMPAIGNS)
def test_the_first_load_of_a_board_is_light(page_for, demo, slug):
    encounter = Encounter.objects.filter(campaign__slug=slug, phase="running").first()
    page = page_for(User.objects.get(username="gm"), first_visit=True)
    assert 20_000 < bytes_transferred(page, encounter.get_absolute_url()) < BUDGET
