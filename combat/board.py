"""The board, as HTML for one viewer."""

from collections.abc import Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat import casting, log
from combat.rules import playing
from combat.rules.scene import Phase, Reveal, Role
from combat.rules.seam import Status, standing_sides
from combat.systems.base import System
from combat.visibility import Sight

_rendering = Lock()


def render(sight: Sight, notice: str = "", posted: Mapping[str, str] | None = None) -> SafeString:
    """`posted` is what was typed into a form that was refused, to be shown again."""
    # An action's answer and its live updates start together, and share most of their parts.
    # In turns they find each other's in the caches; side by side, each would render them all.
    with _rendering:
        return render_to_string("combat/board.html#board", context(sight, notice, posted))


def context(
    sight: Sight, notice: str = "", posted: Mapping[str, str] | None = None
) -> dict[str, Any]:
    fight = sight.fight
    scene, system = fight.scene, fight.system
    running = scene.phase is Phase.RUNNING
    latest = log.page(sight)
    shown = {
        "sight": sight,
        "viewer": sight.viewer,
        "campaign": fight.campaign,
        "encounter": fight.encounter,
        "system": system,
        "seq": str(fight.seq),
        "phase": scene.phase.value,
        "round": scene.state.round,
        "cards": cards(sight),
        "log": latest,
        "recap": log.recap(sight, latest) if running and sight.viewer.characters else [],
        "my_turn": bool(sight.own_awaited),
        "notice": notice,
        "posted": posted or {},
    }
    if running:
        shown |= {"panel": f"{system.templates}/panel.html"} | system.panel_context(
            sight, posted or {}
        )
    if sight.is_gm and scene.phase is not Phase.CLOSED:
        standing = standing_sides(fight.rules, scene.state, scene.tables)
        shown |= {
            "ready": len(standing) >= 2,
            "decided": running and len(standing) < 2,
            "winners": [scene.sides[side] for side in standing],
            "edited_sheets": running and list(casting.edited_sheets(fight).values()),
            "tables_edited": running and casting.tables_edited(fight),
            "npcs_awaited": playing.next_npc_action(scene, sight.choices.waiting) is not None,
        }
    return shown


def cards(sight: Sight) -> SafeString:
    fight = sight.fight
    manageable = sight.is_gm and fight.scene.phase is not Phase.CLOSED
    tools_url = url("fighter", fight.campaign.slug, fight.encounter.pk) if manageable else ""
    tables, language = _Same(sight.tables), get_language()
    items = []
    for id, fighter in sight.fighters.items():
        classes, content = _card(
            fight.system,
            fighter,
            tables,
            sight.roles[id],
            sight.reveal(id),
            fight.scene.sides[fighter.side],
            sight.owns(id),
            tools_url,
            language,
        )
        # Outside the cached part, because a card is often the same but for whose turn it is.
        turn = ' awaited" aria-current="true' if id in sight.choices.waiting else ""
        items.append(f'<li id="fighter-{id:d}" class="{classes}{turn}">{content}</li>')
    return SafeString("".join(items))


def health_word(system: System, fighter: Any, tables: Any) -> str:
    """A key of the system's terms."""
    return system.health_word(fighter, tables) if fighter.status is Status.IN else fighter.status


@lru_cache(maxsize=2048)
def url(name: str, *args: Any) -> str:
    return reverse(name, args=args)


class _Same:
    """Hashes its value once, for use in many cache keys."""

    def __init__(self, value: Any) -> None:
        self.value, self._hash = value, hash(value)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and (self.value is other.value or self.value == other.value)


# An action changes one or two cards, so the rest needn't be rendered again.
@lru_cache(maxsize=4096)
def _card(
    system: System,
    fighter: Any,
    tables: _Same,
    role: Role,
    reveal: Reveal,
    side: str,
    own: bool,
    tools_url: str,
    language: str,
) -> tuple[str, SafeString]:
    """The classes of a fighter's list item, and its content."""
    classes = f"fighter side-{fighter.side:d}"
    if not system.rules.is_standing(fighter, tables.value):
        classes += " down"
    if role.reveal is Reveal.HIDDEN:
        classes += " concealed"
    return classes, render_to_string(
        "combat/card.html",
        {
            "system": system,
            "fighter": fighter,
            "tables": tables.value,
            "role": role,
            "reveal": reveal.value,
            "side": side,
            "word": health_word(system, fighter, tables.value),
            "own": own,
            "tools_url": tools_url,
        },
    )
