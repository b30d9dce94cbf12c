"""The GM's admin, at /gm/. Each system registers its own equipment."""

from combat.tables.admin.sites import gm_site

__all__ = ["gm_site"]
