"""The demo campaigns, created in the active language."""

from django.db import transaction

from characters.models import Campaign, User
from megazoria.demo import pool, three_d6

CAMPAIGNS = {"demo-3d6": three_d6.build, "demo-megazoria": pool.build}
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
