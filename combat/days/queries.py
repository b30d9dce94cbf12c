"""The day that a campaign has reached."""

from characters.models import Campaign
from combat.models.days import FIRST_DAY


def today(campaign: Campaign) -> int:
    """Return the campaign's day, which is `FIRST_DAY` until the GM lets some pass."""
    return (
        campaign.intervals.order_by("-until").values_list("until", flat=True).first() or FIRST_DAY
    )
