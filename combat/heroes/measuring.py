"""Says what a hero has become, with their chance in a duel against ordinary foes."""

from collections.abc import Iterator
from functools import lru_cache
from time import monotonic
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from combat.board.pages import pages_of
from combat.campaign.game import Game
from combat.campaign.systems import Gear, System
from combat.heroes.making import Hero
from combat.odds.comparing import duel
from combat.odds.forecast import OutOfTime
from combat.web.charts import how_often

# Enough for a figure in tenths.
FIGHTS = 200
# A campaign's own tables can make a duel endless.
SECONDS = 1


def sentences(game: Game, hero: Hero) -> Iterator[str]:
    """Describe the hero. Until they have a kit, they meet a weak foe with that foe's weapon."""
    maker, own = game.system.heroes, hero.sheet(game)
    if best := _best(game, hero):
        wording = ngettext(
            "Your strong point: %(best)s.", "Your strong points: %(best)s.", len(best)
        )
        yield wording % {"best": ", ".join(best)}
    try:
        if hero.kit:
            fighter = duel(game.system.rules, game.tables, own).fighters[0]
            attack = maker.attack(fighter, game.tables)
            yield format_html(_("You attack with <b>{attack}</b>."), attack=attack)
            key, name = maker.strong_foe
            often, less = (how_often(chance_to_beat(game, own, foe)) for foe in ("outlaw", key))
            wording = _("You beat an outlaw <b>{often}</b>, and {foe} <b>{less}</b>.")
            if less == often:
                wording = _("You beat an outlaw <b>{often}</b>.")
            yield format_html(wording, often=often, foe=name, less=less)
        else:
            key, name = maker.weak_foe
            foe = _stock_foe(game, key)
            armed = replace(own, weapons=foe.weapons, wielded=foe.wielded)
            often = how_often(chance_to_beat(game, armed, key))
            yield format_html(
                _("Armed alike, you beat {foe} <b>{often}</b>."), foe=name, often=often
            )
    except OutOfTime:
        yield _("Your duels last too long to say how often you would win.")


def chance_to_beat(game: Game, sheet: Any, foe: str) -> float:
    """Return the chance of beating a ready foe, in a plain duel from which nobody flees."""
    return _duel(game.system, game.tables, sheet, _stock_foe(game, foe))


def _stock_foe(game: Game, key: str) -> Any:
    """Return a ready foe's sheet as written, since the campaign's own copy may be secret."""
    ready = game.system.cast.characters()[key]
    items = {item.key: item for item in game.system.stock_items()}
    gear = [Gear(items[each].frozen(), equipped=True) for each in ready.equipped]
    return game.system.freeze(ready.stats, gear, game.tables)


# Most screens show the same duels as the one before, and those are most of their time.
@lru_cache(maxsize=256)
def _duel(system: System, tables: Any, own: Any, foe: Any) -> float:
    odds, deadline = pages_of(system).odds, monotonic() + SECONDS

    def stop_in_time(done: float) -> None:
        if monotonic() > deadline:
            raise OutOfTime

    return odds.forecast(duel(system.rules, tables, own, foe), tables, FIGHTS, stop_in_time).wins[0]


def _best(game: Game, hero: Hero) -> list[str]:
    """Name their highest characteristics, unless there are so many that none stands out."""
    scores = hero.levels.scores if hero.levels else {}
    names = game.system.heroes.characteristics(game.tables)
    best = [names[key].lower() for key in scores if scores[key] == max(scores.values())]
    return best if len(best) <= 3 else []
