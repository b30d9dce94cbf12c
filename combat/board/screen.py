"""The table screen's view of a fight: the sides facing each other, with the last exchange between.

It shows only what its `VisibleFight` allows.
"""

from bisect import bisect_left
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from combat.board import extensions, fragments, recent
from combat.board.pages import pages_of
from combat.board.portraits import portrait
from combat.board.summary import Summary
from combat.campaign import narration
from combat.encounters.visibility import Result, VisibleFight
from combat.rules.scene import Phase, Reveal

# The most fighters that a panel holds in one, two and three columns. Any more get four.
COLUMN_CAPACITIES = (10, 20, 51)
# The most fighters that a panel shows as large, medium and small cards. Any more are only names.
CARD_CAPACITIES = (2, 5, 20)
CARD_SIZES = ("large", "medium", "small", "tiny")
MAX_RESULTS = 6
# A field takes most of their room.
MAX_RESULTS_UNDER_A_FIELD = 4
# Earlier results follow a short exchange, until there are this many in all.
RESULTS_WITH_EARLIER = 4
# By tone. A crowded exchange keeps its falls and wounds, and drops its plain rolls first.
IMPORTANCE = {"bad": 2, "good": 1, "quiet": -1}


class Card(NamedTuple):
    """One fighter. `vitals` is empty unless the players may see their health."""

    fighter: Any
    word: str
    vitals: str
    conditions: list[str]
    standing: bool
    awaited: bool
    # Each foe whom they go for, and whether that foe goes for them too.
    targets: list[tuple[Any, bool]]
    portrait: str


class Panel(NamedTuple):
    """The left or right of the screen, with the cards of one side or more."""

    sides: dict[int, str]
    cards: list[Card]

    @property
    def columns(self) -> int:
        return bisect_left(COLUMN_CAPACITIES, len(self.cards)) + 1

    @property
    def card_size(self) -> str:
        return CARD_SIZES[bisect_left(CARD_CAPACITIES, len(self.cards))]


class Exchange(NamedTuple):
    """The results to show large, how many more there were, and some from before."""

    results: list[Result]
    left_out: int
    earlier: list[Result]


def render(visible: VisibleFight) -> SafeString:
    fight = visible.fight
    context = {
        "title": fight.encounter.title,
        "round": visible.state.round if fight.scene.phase is Phase.RUNNING else None,
        "phase": fight.encounter.get_phase_display(),
        "awaited": [fighter.name for fighter in visible.awaited],
        "winner": Summary(visible).winner if fight.scene.phase is Phase.CLOSED else "",
        "panels": panels(visible),
        "exchange": last_exchange(visible),
        **extensions.context(extensions.ON_THE_SCREEN, visible),
        "state": pages_of(fight.system).as_rolled(visible),
        "tables": visible.tables,
    }
    return fragments.render(fight.system, "screen/fight", context)


def panels(visible: VisibleFight) -> tuple[Panel, Panel]:
    """Put each side in turn on whichever of the left and the right has fewer fighters."""
    both = Panel({}, []), Panel({}, [])
    fighters = pages_of(visible.fight.system).fighters_as_rolled(visible)
    cards = [_card(visible, fighter, fighters) for fighter in fighters.values()]
    for side, name in visible.sides.items():
        panel = min(both, key=lambda each: len(each.cards))
        panel.sides[side] = name
        panel.cards.extend(card for card in cards if card.fighter.side == side)
    return both


def _card(visible: VisibleFight, fighter: Any, fighters: dict[int, Any]) -> Card:
    system, tables = pages_of(visible.fight.system), visible.tables
    standing = system.rules.is_standing(fighter, tables)
    shows_health = visible.reveal(fighter.id) in (Reveal.HEALTH, Reveal.FULL)
    is_fighting = standing and visible.fight.scene.phase is Phase.RUNNING
    foes = [fighters[id] for id in system.targets(fighter) if is_fighting and id in fighters]
    return Card(
        fighter,
        system.status_word(fighter, tables),
        system.draw_vitals(fighter, tables) if shows_health else "",
        [narration.stock_name(each.name, system) for each in fighter.conditions]
        + [each.name for each in visible.roles[fighter.id].conditions],
        standing,
        any(each.id == fighter.id for each in visible.awaited),
        [
            (foe, fighter.id in system.targets(foe))
            for foe in foes
            if system.rules.is_standing(foe, tables)
        ],
        portrait(visible, fighter.id),
    )


def last_exchange(visible: VisibleFight) -> Exchange | None:
    """Return the latest entry with dice or an outcome, or else the latest that says anything.

    Undone entries don't count.
    """

    def tone(result: Result) -> str:
        return visible.fight.system.messages[result.headline.key].tone

    def is_notable(result: Result) -> bool:
        return bool(result.headline.rolls) or tone(result) not in ("quiet", "round")

    played = [each.results for each in recent.latest(visible).excerpts if each.stands]
    notable = [kept for results in played if (kept := list(filter(is_notable, results)))]
    entries = notable or [results[:1] for results in played if results][:1]
    if not entries:
        return None
    latest, *before = entries
    ranked = sorted(enumerate(latest), key=lambda each: IMPORTANCE.get(tone(each[1]), 0))
    most = MAX_RESULTS_UNDER_A_FIELD if visible.field else MAX_RESULTS
    shown = [result for _, result in sorted(ranked[-most:])]
    earlier = [each for results in before for each in reversed(results) if tone(each) != "quiet"]
    left_out = sum(tone(result) != "quiet" for _, result in ranked[:-most])
    return Exchange(shown, left_out, earlier[: max(RESULTS_WITH_EARLIER - len(shown), 0)])
