"""The board, as HTML for one viewer."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.display import fragments, recent
from combat.display.pages import SystemPages, pages_of
from combat.fights import lineup
from combat.fights.visibility import VisibleFight
from combat.lib.caches import lru_cache_by
from combat.rules import playing
from combat.rules.scene import Phase, Reveal, Role
from combat.rules.seam import standing_sides


def render(
    visible: VisibleFight, notice: str = "", posted: Mapping[str, str] | None = None
) -> SafeString:
    """`posted` is what was typed into a form that was refused, to be shown again."""
    return _draw(visible, notice, posted or {}) if notice else _present(visible)


def _present_key(visible: VisibleFight) -> Hashable:
    fight, viewer = visible.fight, visible.viewer
    moment = fight.head.identity, fight.campaign.revision
    wording = fight.encounter.name, fight.encounter.gm_notes, get_language()
    return moment, wording, viewer, viewer.user


# Whoever acts gets the same board twice: as their answer, and down their stream.
@lru_cache_by(_present_key, 24)
def _present(visible: VisibleFight) -> SafeString:
    return _draw(visible, "", {})


def _draw(visible: VisibleFight, notice: str, posted: Mapping[str, str]) -> SafeString:
    return fragments.render(visible.fight.system, "board/board", _context(visible, notice, posted))


def _context(visible: VisibleFight, notice: str, posted: Mapping[str, str]) -> dict[str, Any]:
    fight = visible.fight
    scene, system = fight.scene, pages_of(fight.system)
    running = scene.phase is Phase.RUNNING
    if running and not posted and (undone := visible.shared(recent.taken_back)):
        posted = system.refill(visible, undone)
    shown = {
        "visible": visible,
        "viewer": visible.viewer,
        "campaign": fight.campaign,
        "encounter": fight.encounter,
        "seq": str(fight.seq),
        "phase": scene.phase.value,
        "round": scene.state.round,
        "cards": cards(visible),
        "log": recent.latest(visible),
        "recap": recent.recap(visible) if running and visible.viewer.characters else [],
        "my_turn": bool(visible.own_awaited),
        "notice": notice,
        "posted": posted,
    }
    if running:
        shown |= system.panel_context(visible, posted)
    if visible.is_gm and scene.phase is not Phase.CLOSED:
        standing = standing_sides(fight.rules, scene.state, scene.tables)
        shown |= {
            "ready": len(standing) >= 2,
            "decided": running and len(standing) < 2,
            "winners": [fight.sides[side] for side in standing],
            "edited_sheets": running and list(lineup.edited_sheets(fight).values()),
            "tables_edited": running and lineup.tables_edited(fight),
            "npcs_awaited": playing.next_npc_action(scene, visible.choices.waiting) is not None,
        }
    return shown


def cards(visible: VisibleFight) -> SafeString:
    own = [id for id in visible.fighters if visible.owns(id)]
    items = visible.shared(_everyones_cards) | _cards(visible, own, own=True)
    return SafeString("".join(items.values()))


def _everyones_cards(visible: VisibleFight) -> dict[int, str]:
    return _cards(visible, visible.fighters, own=False)


def _cards(visible: VisibleFight, ids: Iterable[int], *, own: bool) -> dict[int, str]:
    fight, system = visible.fight, pages_of(visible.fight.system)
    manageable = visible.is_gm and fight.scene.phase is not Phase.CLOSED
    tools_url = (
        fragments.url("fighter", fight.campaign.slug, fight.encounter.pk) if manageable else ""
    )
    language = get_language()
    items = {}
    for id in ids:
        fighter = visible.fighters[id]
        classes, content = _card(
            system,
            fighter,
            visible.tables,
            visible.roles[id],
            visible.reveal(id),
            fight.sides[fighter.side],
            own,
            tools_url,
            language,
        )
        # Outside the cached part, because a card is often the same but for whose turn it is.
        turn = ' awaited" aria-current="true' if id in visible.choices.waiting else ""
        items[id] = f'<li id="fighter-{id:d}" class="{classes}{turn}">{content}</li>'
    return items


# An action changes one or two cards, so the rest needn't be rendered again.
@lru_cache(maxsize=4096)
def _card(
    system: SystemPages,
    fighter: Any,
    tables: Any,
    role: Role,
    reveal: Reveal,
    side: str,
    own: bool,
    tools_url: str,
    language: str,
) -> tuple[str, SafeString]:
    """The classes of a fighter's list item, and its content."""
    classes = f"fighter side-{fighter.side:d}"
    if not system.rules.is_standing(fighter, tables):
        classes += " down"
    if role.reveal is Reveal.HIDDEN:
        classes += " concealed"
    content = fragments.remembered(
        system,
        "board/card",
        id=fighter.id,
        name=fighter.name,
        role=role,
        side=side,
        word=system.status_word(fighter, tables),
        own=own,
        tools_url=tools_url,
    )
    if reveal in (Reveal.HEALTH, Reveal.FULL):
        content += system.draw_vitals(fighter, tables)
    if reveal is Reveal.FULL:
        content += system.draw_equipment(fighter, tables)
    return classes, content
