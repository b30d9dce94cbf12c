"""The board, as HTML for one viewer."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.campaign.messages import COVERS
from combat.display import fragments, plan, recent
from combat.display.entered import Entered, handed_back
from combat.display.pages import pages_of
from combat.fights import lineup
from combat.fights.visibility import VisibleFight
from combat.forms import staging
from combat.forms.actions import Unclear
from combat.lib.caches import lru_cache_by
from combat.rules import field, playing
from combat.rules.scene import Phase, Reveal
from combat.rules.seam import only_lurkers_left, standing_sides


class Refusal(NamedTuple):
    """Why a form was refused, with what was in it. `unclear` has the answers, if it asks."""

    text: str
    entered: Entered = {}
    unclear: Unclear | None = None


def render(visible: VisibleFight, refusal: Refusal | None = None) -> SafeString:
    return _draw(visible, refusal) if refusal else _present(visible)


def _present_key(visible: VisibleFight) -> Hashable:
    fight, viewer = visible.fight, visible.viewer
    moment = fight.head.identity, fight.campaign.revision
    wording = fight.encounter.name, fight.encounter.gm_notes, get_language()
    return moment, wording, viewer, viewer.user


# Whoever acts gets the same board twice: as their answer, and down their stream.
@lru_cache_by(_present_key, 24)
def _present(visible: VisibleFight) -> SafeString:
    return _draw(visible, Refusal(""))


def _draw(visible: VisibleFight, refusal: Refusal) -> SafeString:
    return fragments.render(visible.fight.system, "board/board", _context(visible, refusal))


def _context(visible: VisibleFight, refusal: Refusal) -> dict[str, Any]:
    fight = visible.fight
    scene, system = fight.scene, pages_of(fight.system)
    running = scene.phase is Phase.RUNNING
    entered = handed_back(visible) | refusal.entered
    shown = {
        "visible": visible,
        "viewer": visible.viewer,
        "campaign": fight.campaign,
        "encounter": fight.encounter,
        "seq": str(visible.seq),
        "phase": scene.phase.value,
        "round": scene.state.round,
        "rows": _rows(visible, entered),
        "log": recent.latest(visible),
        "recap": recent.recap(visible) if running and visible.viewer.characters else [],
        "my_turn": bool(visible.own_awaited),
        "refusal": refusal,
        "entered": entered,
        "subject": lambda name, fighter="": system.forms[name].subject_for(visible, fighter),
    }
    shown |= plan.board_context(visible)
    if running:
        shown |= system.panel_context(visible, entered)
    if visible.is_gm and scene.phase is not Phase.CLOSED:
        standing = standing_sides(fight.rules, scene.state, scene.tables)
        shown |= {
            "ready": len(standing) >= 2,
            "decided": running and len(standing) < 2,
            "unfinished": running and system.unfinished(scene.state),
            "statuses": staging.STATUSES,
            "reveals": staging.REVEALS,
            "covers": COVERS,
            "lurkers_left": running and only_lurkers_left(fight.rules, scene.state, scene.tables),
            "winners": [fight.sides[side] for side in standing],
            "edited_sheets": running and list(lineup.edited_sheets(fight).values()),
            "tables_edited": running and lineup.tables_edited(fight),
            "npcs_awaited": playing.next_npc_action(scene, visible.choices.waiting) is not None,
        }
    return shown


def _rows(visible: VisibleFight, entered: Entered) -> SafeString:
    system, running = pages_of(visible.fight.system), visible.fight.scene.phase is Phase.RUNNING
    own = [id for id in visible.fighters if visible.owns(id)]
    heads = visible.shared(_everyones_heads) | _heads(visible, own, own=True)
    tails = system.draw_rows(visible, entered) if running else {}
    # Put together here, because a row is often the same but for whose turn it is.
    awaited = dict.fromkeys(system.awaited(visible), ' awaited" aria-current="true')
    return SafeString(
        "".join(
            f'<li id="fighter-{id:d}" class="{classes}{awaited.get(id, "")}">'
            f"{head}{tails.get(id, '')}</li>"
            for id, (classes, head) in heads.items()
        )
    )


def _everyones_heads(visible: VisibleFight) -> dict[int, tuple[str, str]]:
    return _heads(visible, visible.fighters, own=False)


def _heads(visible: VisibleFight, ids: Iterable[int], *, own: bool) -> dict[int, tuple[str, str]]:
    """The classes of each fighter's row, and its start: who they are, and how they are."""
    fight, system = visible.fight, pages_of(visible.fight.system)
    manageable = visible.is_gm and fight.scene.phase is not Phase.CLOSED
    board_url = fragments.url("board", fight.campaign.slug, fight.encounter.pk) * manageable
    sides, running = fight.sides, fight.scene.phase is Phase.RUNNING
    heads: dict[int, tuple[str, str]] = {}
    for id in ids:
        fighter, role, reveal = visible.fighters[id], visible.roles[id], visible.reveal(id)
        standing = system.rules.is_standing(fighter, visible.tables)
        head = fragments.remembered(
            system,
            "board/fighter",
            id=id,
            name=fighter.name,
            hidden=role.reveal is Reveal.HIDDEN,
            lurking=fighter.lurking,
            may_strike=fighter.lurking and running and standing,
            reminders=role.conditions,
            conditions=fighter.conditions,
            cover=None if field.position(visible.state.field, id) else fighter.cover,
            side=sides[fighter.side],
            word=system.status_word(fighter, visible.tables),
            own=own,
            board_url=board_url,
        )
        if standing and reveal in (Reveal.HEALTH, Reveal.FULL):
            head += system.draw_vitals(fighter, visible.tables)
        if standing and reveal is Reveal.FULL:
            head += system.draw_equipment(fighter, visible.tables)
        classes = f"fighter side-{fighter.side:d}{'' if standing else ' down'}"
        heads[id] = classes + " concealed" * (role.reveal is Reveal.HIDDEN), head
    return heads
