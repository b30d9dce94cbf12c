"""The latest moments of a fight, for the board and the table screen."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice, takewhile

from django.utils.translation import get_language

from combat.board import recent
from combat.board.log import VisibleEntry
from combat.board.moments import Moment
from combat.board.pages import pages_of
from combat.encounters.visibility import Result, VisibleFight
from combat.lib.caches import lru_cache_by
from combat.models import Entry

# Entries are told until there are this many moments, or this many have been looked at.
MOMENTS = 8
ENTRIES = 60
# Of one entry's moments, only so many are told: the hardest blows.
MOMENTS_OF_AN_ENTRY = 30


@dataclass(frozen=True, eq=False)
class Passage:
    """What one entry adds to the story, oldest first, without the arithmetic."""

    number: int
    time: datetime
    # By their place among all the entry's moments.
    moments: dict[int, Moment]
    left_out: int
    # The round in which the entry was made.
    round: int


def latest(visible: VisibleFight) -> list[Passage]:
    """Return the last passages that stand, newest first."""
    return visible.shared(_latest)


def arithmetic(logged: VisibleEntry, place: int) -> list[Result]:
    """Return what is behind one of an entry's moments. An entry with none counts as one."""
    results = logged.results()
    moments = _moments(logged, results, 1) if logged.entry.kind == Entry.Kind.PLAY else []
    behind = [each.results for each in moments] or [results]
    return behind[place] if place < len(behind) else []


def _latest(visible: VisibleFight) -> list[Passage]:
    passages, count, round = [], 0, visible.state.round
    for logged in islice(recent.standing(visible), ENTRIES):
        passage = _passage(logged, round)
        round, count = passage.round, count + len(passage.moments)
        if passage.moments:
            passages.append(passage)
        if count >= MOMENTS:
            break
    return passages


def _passage_key(logged: VisibleEntry, round_after: int) -> Hashable:
    return logged.entry.pk, logged.entry.time, logged.number, logged.visible.key, get_language()


# Saves half of an action.
@lru_cache_by(_passage_key, 2000)
def _passage(logged: VisibleEntry, round_after: int) -> Passage:
    results = logged.results()
    round = round_after - sum(each.headline.key == "round" for each in results)
    moments = _moments(logged, results, round)
    hardest = sorted(enumerate(moments), key=lambda each: each[1].effect)[-MOMENTS_OF_AN_ENTRY:]
    kept = {place: replace(moment, results=[]) for place, moment in sorted(hardest)}
    return Passage(logged.number, logged.entry.time, kept, len(moments) - len(kept), round)


def _moments(logged: VisibleEntry, results: list[Result], round: int) -> list[Moment]:
    """Tell an entry that stands, which was made in this round."""
    teller = pages_of(logged.visible.fight.system).teller(logged.visible, round)
    if any(each.headline.key in teller.ends_of_a_round for each in results):
        teller.read(reversed(list(takewhile(_is_within_a_round, _results_before(logged)))))
    return teller.read(results)


def _results_before(logged: VisibleEntry) -> Iterator[Result]:
    for earlier in recent.standing(logged.visible):
        if earlier.entry.seq < logged.entry.seq:
            yield from reversed(earlier.results())


def _is_within_a_round(result: Result) -> bool:
    return result.headline.key not in ("round", "begun")
