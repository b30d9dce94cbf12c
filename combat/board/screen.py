"""The table screen's view of a fight: the sides facing each other, with each blow told between.

It shows only what its `VisibleFight` allows.
"""

from bisect import bisect_left
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from combat.board import extensions, fragments, story, story_cards
from combat.board.pages import pages_of
from combat.board.portraits import face
from combat.board.summary import Summary
from combat.campaign import narration
from combat.encounters.visibility import VisibleFight
from combat.rules.scene import Phase, Reveal

# The most fighters that a panel holds in one, two and three columns. Any more get four.
COLUMN_CAPACITIES = (10, 20, 51)
# The most fighters that a panel shows as large, medium and small cards. Any more are only names.
CARD_CAPACITIES = (2, 5, 20)
CARD_SIZES = ("large", "medium", "small", "tiny")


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
    face: str


class Panel(NamedTuple):
    """The left or right of the screen, with the cards of one side or more."""

    sides: list[str]
    cards: list[Card]

    @property
    def columns(self) -> int:
        return bisect_left(COLUMN_CAPACITIES, len(self.cards)) + 1

    @property
    def card_size(self) -> str:
        return CARD_SIZES[bisect_left(CARD_CAPACITIES, len(self.cards))]


def render(visible: VisibleFight) -> SafeString:
    fight = visible.fight
    context = {
        "title": fight.encounter.title,
        "round": visible.state.round if fight.scene.phase is Phase.RUNNING else None,
        "phase": fight.encounter.get_phase_display(),
        "awaited": [visible.fighters[id].name for id in _awaited(visible)],
        "victory": Summary(visible).victory,
        "panels": panels(visible),
        "blows": _blows(visible),
        "cue": fight.encounter.cue,
        **extensions.context(extensions.ON_THE_SCREEN, visible),
    }
    return fragments.render(fight.system, "screen/fight", context)


def panels(visible: VisibleFight) -> tuple[Panel, Panel]:
    """Put each side in turn on whichever of the left and the right has fewer fighters."""
    both = Panel([], []), Panel([], [])
    fighters = pages_of(visible.fight.system).fighters_as_rolled(visible)
    awaited = _awaited(visible)
    cards = [_card(visible, fighter, fighters, awaited) for fighter in fighters.values()]
    for side, name in visible.sides.items():
        panel = min(both, key=lambda each: len(each.cards))
        panel.sides.append(name)
        panel.cards.extend(card for card in cards if card.fighter.side == side)
    return both


def _awaited(visible: VisibleFight) -> list[int]:
    return [id for id in pages_of(visible.fight.system).awaited(visible) if id in visible.fighters]


def _card(
    visible: VisibleFight, fighter: Any, fighters: dict[int, Any], awaited: list[int]
) -> Card:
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
        fighter.id in awaited,
        [
            (foe, fighter.id in system.targets(foe))
            for foe in foes
            if system.rules.is_standing(foe, tables)
        ],
        face(visible, fighter.id),
    )


def _blows(visible: VisibleFight) -> SafeString:
    """The last moments, oldest first. The page plays those that it hasn't shown yet."""
    passages = reversed(story.latest(visible))
    return SafeString("".join(story_cards.draw(each, visible, "screen/blows") for each in passages))
