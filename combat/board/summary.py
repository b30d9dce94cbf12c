"""How a fight went, as one viewer may know it: who fell, who was hurt, and what turned it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from characters.access import Viewer
from combat.board import log
from combat.board.transcript import plain
from combat.campaign import narration
from combat.encounters.fight import Fight
from combat.encounters.visibility import Result, VisibleFight
from combat.models import Entry
from combat.rules.scene import Reveal
from combat.rules.steps import Step, Who

MAX_TURNING_POINTS = 10
# These turn a fight, as does any headline with the tone "bad".
TURNS = {"marked.fled", "marked.surrendered", "changed_side", "strikes"}
FALLS = {"dying", "unconscious", "out", "spent_out", "marked.dead"}
# After one of these, someone who fell may be on their feet again.
RECOVERIES = {"corrected", "marked.in"}


class TurningPoint(NamedTuple):
    """A result, after the blow that caused it if there was one."""

    round: int
    results: list[Result]


class Fate(NamedTuple):
    fighter: Any
    word: str
    # Whether the viewer may see their exact health.
    exact: bool


@dataclass(frozen=True)
class Summary:
    visible: VisibleFight

    @property
    def rounds(self) -> int:
        return int(self.visible.state.round)

    @property
    def winner(self) -> str:
        """The only side that the viewer sees standing, if there is just one."""
        fighters = self.visible.fighters.values()
        sides = {each.side for each in fighters if self._stands(each) and not each.lurking}
        return self.visible.sides[sides.pop()] if len(sides) == 1 else ""

    @property
    def fallen(self) -> list[Fate]:
        """Those who fell, fled or surrendered."""
        return [fate for fate in self._fates() if not self._stands(fate.fighter)]

    @property
    def wounded(self) -> list[Fate]:
        return [f for f in self._fates() if self._stands(f.fighter) and f.word != "unhurt"]

    @property
    def turning_points(self) -> list[TurningPoint]:
        """The moments that turned the fight. If there are too many, the first and the last ones."""
        points, half = self._all_turning_points, MAX_TURNING_POINTS // 2
        return [*points[:half], *points[-half:]] if self.left_out else points

    @property
    def left_out(self) -> int:
        return max(len(self._all_turning_points) - MAX_TURNING_POINTS, 0)

    @cached_property
    def _all_turning_points(self) -> list[TurningPoint]:
        return _turning_points(self.visible)

    def _stands(self, fighter: Any) -> bool:
        return self.visible.fight.rules.is_standing(fighter, self.visible.tables)

    def _fates(self) -> Iterator[Fate]:
        visible = self.visible
        for fighter in sorted(visible.fighters.values(), key=lambda each: (each.side, each.id)):
            word = visible.fight.system.status_word(fighter, visible.tables)
            yield Fate(fighter, word, visible.reveal(fighter.id) in (Reveal.HEALTH, Reveal.FULL))


def _turning_points(visible: VisibleFight) -> list[TurningPoint]:
    """The first blow that hurt, and each fall, maiming, flight or change of sides."""
    points: list[TurningPoint] = []
    down: set[int] = set()
    round, blood_drawn, messages = 1, False, visible.fight.system.messages
    for logged in log.whole(visible):
        if logged.undone or logged.entry.kind != Entry.Kind.PLAY:
            continue
        blow = None
        for told in logged.results():
            headline, result = told.headline, Result(told.headline, (), told.brief)
            tone = "" if headline.key.startswith("check.") else messages[headline.key].tone
            if headline.key == "round" and isinstance(number := headline.args["round"], int):
                round, blow = number, None
            elif headline.key in RECOVERIES:
                down -= set(headline.names())
            elif tone == "good" and _is_idle(headline, down):
                blow = None
            elif tone == "bad" and headline.key != "marked.dead" and down & set(headline.names()):
                continue
            elif tone == "good":
                blow = result
                if not blood_drawn:
                    points.append(TurningPoint(round, [blow]))
                blood_drawn = True
            elif tone == "bad" and blow and set(headline.names()) <= set(blow.headline.names()):
                if points[-1].results[0] is not blow:
                    points.append(TurningPoint(round, [blow]))
                points[-1].results.append(result)
            elif tone == "bad" or headline.key in TURNS:
                points.append(TurningPoint(round, [result]))
            if headline.key in FALLS:
                down |= set(headline.names())
    return points


def _is_idle(blow: Step, down: set[int]) -> bool:
    """Whether a blow did no harm, or fell on someone who was down already."""
    target = blow.args.get("target")
    is_soaked = blow.args.get("life") == blow.args.get("stun") == 0
    return is_soaked or (isinstance(target, Who) and target.id in down)


def recap(fight: Fight) -> str:
    """The summary as Markdown in the campaign's language, with only what every player may know."""
    with translation.override(fight.campaign.language):
        return "\n\n".join(filter(None, _paragraphs(VisibleFight(fight, Viewer(fight.campaign)))))


def _paragraphs(visible: VisibleFight) -> Iterator[str]:
    summary, system, name = Summary(visible), visible.fight.system, visible.fight.encounter.title
    yield f"### [[{name}]]" if plain(name) == name else f"### {plain(name)}"
    words = {"round": summary.rounds, "side": plain(summary.winner)}
    if summary.winner:
        yield _("It ended in round %(round)s. Left standing: %(side)s.") % words
    else:
        yield _("It ended in round %(round)s.") % words
    yield "\n".join(
        f"- *{_('Round %(round)s') % {'round': point.round}}.* "
        + " ".join(plain(narration.say(r.headline, system, brief=r.brief)) for r in point.results)
        for point in summary.turning_points
    )
    for title, fates in (_("Down or gone"), summary.fallen), (_("Hurt"), summary.wounded):
        named = (f"{plain(each.fighter.name)} ({system.terms[each.word]})" for each in fates)
        yield f"**{title}:** {', '.join(named)}." if fates else ""
