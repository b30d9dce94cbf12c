"""The demo campaigns, created in the active language."""

from functools import partial

from django.db import transaction

from characters.models import Campaign, User
from megazoria.demo import playing

CAMPAIGNS = {f"demo-{system}": partial(playing.build, system) for system in ("3d6", "megazoria")}
USERNAMES = ("gm", "player")


@transaction.atomic
def create_demo(password: str) -> bool:
    """Create the demo. Return False, changing nothing, if its names are already in use."""
    if (
        Campaign.objects.filter(slug__in=CAMPAIGNS).exists()
        or User.objects.filter(username__in=USERNAMES).exists()
    ):
        return False
    gm, player = (User.objects.create_user(name, password=password) for name in USERNAMES)
    for slug, build in CAMPAIGNS.items():
        build(slug, gm, player)
    return True
