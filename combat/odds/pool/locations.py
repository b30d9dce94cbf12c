"""Where a blow lands. The code is with the rules, because tactics choose by it."""

from combat.rules.pool.chances.locations import ZONES, zone_chances

__all__ = ["ZONES", "zone_chances"]
