"""The GM's admin, at /gm/. Each system registers its own equipment."""

from importlib import import_module

from combat.admin.sites import gm_site
from combat.systems import SYSTEMS

__all__ = ["gm_site"]

# A system's package is named like its folder of templates.
for system in SYSTEMS.values():
    import_module(f"combat.systems.{system.templates}.admin")
