"""Each game on the web: its wording, forms and panels. This is the one place that lists them."""

from importlib import import_module

from combat.board.pages import SystemPages
from combat.campaign.systems import register
from combat.systems.pool.system import Megazoria
from combat.systems.three_d6.system import ThreeD6

SYSTEMS: dict[str, SystemPages] = {each.key: each for each in (ThreeD6(), Megazoria())}

for system in SYSTEMS.values():
    register(system)
    # After that, since each of its admin classes looks its system up.
    import_module(f"combat.systems.{system.templates}.admin")
