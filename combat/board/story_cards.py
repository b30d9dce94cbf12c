"""The story as HTML: the board's column, a player's own blows, and the table screen's cards."""

from collections.abc import Hashable
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from combat.board import fragments, recent, story, telling
from combat.board.log import VisibleEntry
from combat.board.moments import Moment, argument
from combat.board.portraits import portrait
from combat.board.story import Passage
from combat.encounters.visibility import VisibleFight
from combat.lib.caches import lru_cache_by
from combat.rules.steps import Roll, Who

OWN_BLOWS = 2
# How the keys begin that tell how something else went, which its player sees as they would a blow.
OWN_DEEDS = (
    *("check.", "grab.", "knock_down.", "break_free.", "aid.given", "aid.failed"),
    *("stunt.worked", "stunt.outcome", "stunt.failed"),
)


class Actor(NamedTuple):
    """Someone in a moment, with their dice if the viewer gets them."""

    id: int
    side: int
    portrait: SafeString
    roll: Roll | None
    score: int | None


class Card(NamedTuple):
    """A moment in words. `place` is its place among those of its entry."""

    moment: Moment
    place: int
    cast: list[Actor]
    headline: SafeString
    sentence: SafeString
    notes: str


def column(visible: VisibleFight) -> SafeString:
    """The latest passages by round, under the newest entry if that has nothing to tell."""
    return visible.shared(_column)


def _column(visible: VisibleFight) -> SafeString:
    passages = story.latest(visible)
    newest = [VisibleEntry(row, False, visible) for row in recent.newest(visible)[:1]]
    routine = [each for each in newest if not passages or each.number != passages[0].number]
    rounds = [
        (round, [draw(each, visible, "board/passage") for each in within])
        for round, within in groupby(passages, attrgetter("round"))
    ]
    return _render(visible, "board/passages", routine=routine, rounds=rounds)


def own_blows(visible: VisibleFight) -> SafeString:
    """The last blows that a player's fighters dealt or took, in this round or the one before."""
    for passage in story.latest(visible):
        if passage.round < visible.state.round - 1:
            break
        hardest = sorted(passage.moments.items(), key=lambda each: -each[1].effect)
        own = [(place, each, id) for place, each in hardest if (id := _own_id(each, visible))]
        if own:
            cards = [_card(each, place, visible, id) for place, each, id in own[:OWN_BLOWS]]
            return _render(visible, "board/own_blows", passage=passage, cards=cards)
    return SafeString()


def _own_id(moment: Moment, visible: VisibleFight) -> int:
    named = [moment.target, moment.by] if moment.effect or moment.by else []
    if moment.lead.headline.key.startswith(OWN_DEEDS):
        named.append(argument(moment.lead, "fighter"))
    return next((each.id for each in named if each and visible.owns(each.id)), 0)


def _drawing_key(passage: Passage, visible: VisibleFight, template: str) -> Hashable:
    return passage, visible.fight.campaign.revision, visible.shared(_looks), template


def _looks(visible: VisibleFight) -> Hashable:
    return tuple([(id, each.side, portrait(visible, id)) for id, each in visible.fighters.items()])


# Saves a third of an action.
@lru_cache_by(_drawing_key, 1000)
def draw(passage: Passage, visible: VisibleFight, template: str) -> SafeString:
    cards = [_card(moment, place, visible) for place, moment in passage.moments.items()]
    return _render(visible, template, passage=passage, cards=cards)


def _card(moment: Moment, place: int, visible: VisibleFight, player: int = 0) -> Card:
    subject = moment.target or argument(moment.lead, "fighter")
    named = (moment.by, subject) if moment.by else (subject,)
    cast = [
        Actor(who.id, visible.fighters[who.id].side, portrait(visible, who.id), roll, score)
        for who, roll, score in zip(named, moment.dice, moment.scores, strict=False)
        if isinstance(who, Who) and who.id in visible.fighters
    ]
    headline = telling.headline(moment, visible, player=player)
    sentence = telling.sentence(moment, visible, player=player)
    return Card(moment, place, cast, headline, sentence, telling.notes(moment))


def _render(visible: VisibleFight, template: str, **context: Any) -> SafeString:
    fight = visible.fight
    place = {"campaign": fight.campaign, "encounter": fight.encounter, "visible": visible}
    return fragments.render(fight.system, template, place | context)
