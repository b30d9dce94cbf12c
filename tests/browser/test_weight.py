from collections import Counter

import pytest

from characters.models import User
from combat.models import Encounter
from megazoria.demo import CAMPAIGNS, create_demo
from tests.waiting import wait_until

BUDGET = 150_000


def bytes_transferred(page, url):
    """What Chromium receives on a first visit, with headers and the first live update."""
    sizes, streamed = Counter(), []
    network = page.context.new_cdp_session(page)
    network.on("Network.eventSourceMessageReceived", lambda event: streamed.append(event["data"]))
    network.on(
        "Network.loadingFinished",
        lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
    )
    network.send("Network.enable")
    page.goto(url)
    wait_until(lambda: page.wait_for_timeout(200) or streamed)
    return sizes.total() + len("".join(streamed).replace("\n", "\ndata: ").encode())


@pytest.mark.parametrize("slug", CAMPAIGNS)
def test_the_first_load_of_a_board_is_light(page_for, slug):
    create_demo("unused")
    encounter = Encounter.objects.filter(campaign__slug=slug, phase="running").first()
    page = page_for(User.objects.get(username="gm"))
    assert 20_000 < bytes_transferred(page, encounter.get_absolute_url()) < BUDGET
