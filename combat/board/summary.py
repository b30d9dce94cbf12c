"""How a fight went, as one viewer may know it: who fell, who was hurt, and what turned it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.access import Viewer
from combat.board import log, telling
from combat.board.moments import FALLS, Moment, argument
from combat.board.pages import pages_of
from combat.board.portraits import face
from combat.board.transcript import plain
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight
from combat.models import Entry
from combat.rules.scene import Casting, Reveal

MAX_TURNING_POINTS = 10
MAX_FACES = 8
OUT = FALLS | {"spent_out", "marked.dead"}
TURNS = OUT | {
    *("marked.fled", "marked.surrendered", "changed_side", "strikes", "stunt.worked"),
    *("stunt.outcome", "drops_weapon", "loses_shield", "lamed", "is_grounded"),
}
# After one of these, someone who fell may be on their feet again.
RECOVERIES = {"corrected", "marked.in"}


class TurningPoint(NamedTuple):
    """A moment of that round, as HTML."""

    round: int
    told: SafeString


class Victory(NamedTuple):
    """The side that is left standing. `title` says what that means for the players."""

    title: str
    side: str
    is_defeat: bool
    faces: list[SafeString]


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
        """The last blow may have ended its round, and begun one that was never fought."""
        points = self._all_turning_points if self.victory else []
        return points[-1].round if points else int(self.visible.state.round)

    @property
    def winner(self) -> str:
        """The only side that the viewer sees standing, if there is just one."""
        fighters = self.visible.fighters.values()
        sides = {each.side for each in fighters if self._stands(each) and not each.lurking}
        return self.visible.sides[sides.pop()] if len(sides) == 1 else ""

    @property
    def victory(self) -> Victory | None:
        """Who has won, if the viewer sees one side standing and someone of another beaten."""
        visible, everyone = self.visible, self.visible.fighters.values()
        winners = [each for each in everyone if self._stands(each) and not each.lurking]
        sides = {each.side for each in winners}
        beaten = [each for each in everyone if each.side not in sides and not self._stands(each)]
        if len(sides) != 1 or not beaten:
            return None
        # Someone who has struck from hiding is known to be there, though not who or where.
        unseen = (e for e in visible.state.fighters if e.unseen and not e.ambushing)
        if any(self._stands(each) and each.side not in sides for each in unseen):
            return None
        heroes = {e.side for e in everyone if visible.roles[e.id].casting is Casting.PLAYER}
        is_defeat = bool(heroes) and not heroes & sides
        faces = [face(visible, each.id) for each in winners[:MAX_FACES]]
        return Victory(_("Defeat") if is_defeat else _("Victory"), self.winner, is_defeat, faces)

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
        moments = _turning_points(self.visible)
        return [TurningPoint(e.round, telling.in_full(e, self.visible)) for e in moments]

    def _stands(self, fighter: Any) -> bool:
        return self.visible.fight.rules.is_standing(fighter, self.visible.tables)

    def _fates(self) -> Iterator[Fate]:
        visible = self.visible
        for fighter in sorted(visible.fighters.values(), key=lambda each: (each.side, each.id)):
            word = visible.fight.system.status_word(fighter, visible.tables)
            yield Fate(fighter, word, visible.reveal(fighter.id) in (Reveal.HEALTH, Reveal.FULL))


def _turning_points(visible: VisibleFight) -> Iterator[Moment]:
    """The first blow that hurt, and each fall, maiming, flight or change of sides."""
    teller, blood_drawn = pages_of(visible.fight.system).teller(visible, 1), False
    down: set[int] = set()
    tried: Moment | None = None
    for logged in log.whole(visible):
        if logged.undone or logged.entry.kind != Entry.Kind.PLAY:
            continue
        for moment in teller.read(logged.results()):
            keys = {each.headline.key for each in (moment.lead, *moment.also)}
            subject = moment.target or argument(moment.lead, "fighter")
            if keys & RECOVERIES:
                down.discard(subject.id)
            elif subject and subject.id in down and "marked.dead" not in keys:
                continue
            if "stunt.tried" in keys:
                tried = moment
            elif "stunt.worked" in keys and tried:
                # Only the attempt has the player's words.
                yield tried
            if moment.fells or keys & TURNS or (moment.hurts and not blood_drawn):
                yield moment
            if moment.fells or keys & OUT:
                down.add(subject.id)
            blood_drawn |= moment.hurts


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
        + plain(unescape(strip_tags(point.told)))
        for point in summary.turning_points
    )
    for title, fates in (_("Down or gone"), summary.fallen), (_("Hurt"), summary.wounded):
        named = (f"{plain(each.fighter.name)} ({system.terms[each.word]})" for each in fates)
        yield f"**{title}:** {', '.join(named)}." if fates else ""
