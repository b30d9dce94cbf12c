"""The board, as HTML for one viewer."""

from collections.abc import Hashable, Iterable
from html import escape
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.journal import adventures
from characters.web.live.parts import part
from combat.board import extensions, fragments, story_cards
from combat.board.entered import Entered, handed_back
from combat.board.forms import staging
from combat.board.forms.rollers import ROLLERS
from combat.board.pages import pages_of
from combat.board.portraits import face
from combat.board.refusals import Refusal
from combat.board.summary import Summary
from combat.campaign import something_else
from combat.campaign.messages import COVERS
from combat.encounters import lineup
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight
from combat.lib.caches import lru_cache_by
from combat.rules import playing
from combat.rules.scene import Casting, Phase, Reveal
from combat.rules.seam import only_lurkers_left, standing_sides


class OwnFighter(NamedTuple):
    """A player's own fighter, who is always at the top of their board."""

    fighter: Any
    face: SafeString
    word: str
    standing: bool


def render(visible: VisibleFight, refusal: Refusal | None = None) -> SafeString:
    if refusal or calls_away(visible):
        return _draw(visible, refusal or Refusal(""))
    return _present(visible)


def calls_away(visible: VisibleFight) -> bool:
    """Whether the board tells of other fights, as a player's closed one does. It isn't cached."""
    return visible.fight.scene.phase is Phase.CLOSED and not visible.is_gm


def _present_key(visible: VisibleFight) -> Hashable:
    fight, viewer = visible.fight, visible.viewer
    moment = fight.head.identity, fight.campaign.revision
    wording = fight.encounter.name, get_language()
    return moment, wording, viewer, viewer.user


# Saves a quarter of a live update: whoever acts gets the same board as their answer and down their
# stream.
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
        "story": story_cards.column(visible),
        "victory": Summary(visible).victory if scene.phase is not Phase.PREPARED else None,
        "my_turn": bool(visible.own_awaited) or any(map(visible.owns, system.awaited(visible))),
        "refusal": refusal,
        "entered": entered,
        "subject": lambda name, fighter="": system.forms[name].subject_for(visible, fighter),
    }
    shown |= extensions.context(extensions.ON_THE_BOARD, visible)
    if running:
        shown |= system.panel_context(visible, entered) | _deeds(visible, entered)
    return shown | (_gm_context if visible.is_gm else _player_context)(visible)


def _player_context(visible: VisibleFight) -> dict[str, Any]:
    system, tables = pages_of(visible.fight.system), visible.tables
    own = [
        OwnFighter(
            fighter,
            face(visible, id),
            system.status_word(fighter, tables),
            system.rules.is_standing(fighter, tables),
        )
        for id, fighter in visible.fighters.items()
        if visible.owns(id)
    ]
    running = visible.fight.scene.phase is Phase.RUNNING
    rollers = [each.fighter for each in own if running and visible.controls(each.fighter.id)]
    menu = fragments.remembered(
        system,
        "board/players_menu",
        url=fragments.routes(visible.fight),
        has_fighters=bool(own),
        rollers=tuple([(each.id, each.name, each.rolls_own) for each in rollers]),
    )
    if calls_away(visible):
        # A board is pushed only if it differs, and the push makes it fetch the summary again.
        shared = visible.fight.campaign.ledger.filter(secret=False)
        handed_out = shared.filter(encounter=visible.fight.encounter).count()
        return {"own": own, "menu": menu, "handed_out": handed_out}
    if not (own and running):
        return {"own": own, "menu": menu}
    is_next = not visible.own_awaited and visible.owns(system.up_next(visible))
    own_blows = story_cards.own_blows(visible)
    return {"own": own, "menu": menu, "own_blows": own_blows, "is_next": is_next}


def _deeds(visible: VisibleFight, entered: Entered) -> dict[str, Any]:
    """The stunts that wait for a ruling, and who can give first aid after the fight."""
    system = pages_of(visible.fight.system)
    waiting = [each for id, each in visible.fighters.items() if each.stunt and visible.controls(id)]
    shown = {"healers": system.deed_form.healers(visible)}
    if not (waiting and visible.is_gm):
        return shown | {"proposers": waiting}
    form = system.stunt_form.on_board(visible, {"fighter": str(waiting[0].id)}, bound=False)
    form.hand_back(entered.get(form.subject, {}))
    return {**shown, "ruling": form}


def _gm_context(visible: VisibleFight) -> dict[str, Any]:
    fight = visible.fight
    scene, system = fight.scene, pages_of(fight.system)
    running, closed = scene.phase is Phase.RUNNING, scene.phase is Phase.CLOSED
    standing = standing_sides(fight.rules, scene.state, scene.tables)
    decided, unfinished = running and len(standing) < 2, running and system.unfinished(scene.state)
    controls = fragments.remembered(
        system,
        "board/controls",
        url=fragments.routes(fight),
        phase=scene.phase.value,
        unfinished=unfinished,
        can_undo=bool(fight.head.to_undo),
        can_redo=bool(fight.head.to_redo),
    )
    if closed:
        return {"controls": controls, "story_scene": adventures.scene_with(fight.encounter)}
    return {
        "controls": controls,
        "npcs_awaited": playing.next_npc_action(scene, visible.choices.waiting) is not None,
        "several": _several(fight),
        "ready": len(standing) >= 2,
        "decided": decided,
        "unfinished": unfinished,
        "covers": COVERS,
        "lurkers_left": running and only_lurkers_left(fight.rules, scene.state, scene.tables),
        "struck": [
            each
            for each in scene.state.fighters
            if each.unseen
            and not each.ambushing
            and scene.role(each.id).casting is not Casting.PLAYER
            and fight.rules.is_standing(each, scene.tables)
        ],
        "edited_sheets": running and list(lineup.edited_sheets(fight).values()),
        "tables_edited": running and lineup.tables_edited(fight),
    }


def _several(fight: Fight) -> SafeString:
    """The GM's form for the fighters who are ticked."""
    return fragments.remembered(
        fight.system,
        "board/several",
        url=fragments.routes(fight),
        running=fight.scene.phase is Phase.RUNNING,
        conditions=fight.scene.tables.conditions,
        statuses=tuple(staging.STATUSES.items()),
        reveals=tuple(staging.REVEALS.items()),
        covers=tuple(COVERS.items()),
        rollers=tuple(ROLLERS.items()),
    )


def _rows(visible: VisibleFight, entered: Entered) -> SafeString:
    system, running = pages_of(visible.fight.system), visible.fight.scene.phase is Phase.RUNNING
    # Only a GM's rows have boxes, which show what was entered.
    has_boxes = visible.is_gm and entered
    rows = _rows_of(visible, visible.fighters, entered) if has_boxes else visible.shared(_all_rows)
    if own := [id for id in visible.fighters if visible.owns(id)]:
        rows = rows | _rows_of(visible, own, entered, own=True)
    if running and system.takes_turns:
        return SafeString("".join(rows.values()))
    listed = []
    for side, name in visible.sides.items():
        theirs = [row for id, row in rows.items() if visible.fighters[id].side == side]
        listed += [f'<li class="eyebrow">{escape(name)}</li>', *theirs] if theirs else []
    return SafeString("".join(listed))


def _all_rows(visible: VisibleFight) -> dict[int, SafeString]:
    return _rows_of(visible, visible.fighters, {})


def _rows_of(
    visible: VisibleFight, ids: Iterable[int], entered: Entered, *, own: bool = False
) -> dict[int, SafeString]:
    fight, system = visible.fight, pages_of(visible.fight.system)
    sides, fighters = fight.sides, system.fighters_as_rolled(visible)
    awaited = system.awaited(visible)
    tails = system.draw_rows(visible, entered) if fight.scene.phase is Phase.RUNNING else {}
    rows = {}
    for id in ids:
        classes, head = _head(visible, fighters[id], sides, own=own)
        # Added here, because a row is often the same but for whose turn it is.
        classes += ' awaited" aria-current="true' * (id in awaited)
        rows[id] = part(f'<li id="fighter-{id:d}" class="{classes}">{head}{tails.get(id, "")}</li>')
    return rows


def _head(visible: VisibleFight, fighter: Any, sides: list[str], *, own: bool) -> tuple[str, str]:
    """The classes of a fighter's row, and its start: who they are, and how they are."""
    fight, system, tables = visible.fight, pages_of(visible.fight.system), visible.tables
    id, fighter, role = fighter.id, system.as_drawn(fighter), visible.roles[fighter.id]
    standing, hidden = system.rules.is_standing(fighter, tables), role.reveal is Reveal.HIDDEN
    placed = visible.state.field and id in visible.state.field.by_fighter
    is_hero = role.casting is Casting.PLAYER
    manageable = visible.is_gm and fight.scene.phase is not Phase.CLOSED
    head = fragments.remembered(
        system,
        "board/fighter",
        id=id,
        name=fighter.name,
        face=face(visible, id),
        hidden=hidden,
        lurking=fighter.lurking,
        roller=fighter.roller,
        may_strike=fighter.lurking and fight.scene.phase is Phase.RUNNING and standing,
        reveal_as=hidden and not fighter.lurking and (Reveal.FULL if is_hero else Reveal.NAME),
        marks=tuple([key for key in something_else.TERMS if getattr(fighter, key)]),
        reminders=role.conditions,
        conditions=fighter.conditions,
        cover=None if placed else fighter.cover,
        side=sides[fighter.side],
        word=system.status_word(fighter, tables),
        own=own,
        board_url=fragments.url("board", fight.campaign.slug, fight.encounter.pk) * manageable,
    )
    if standing and visible.reveal(id) in (Reveal.HEALTH, Reveal.FULL):
        head += system.draw_vitals(fighter, tables)
    if standing and visible.reveal(id) is Reveal.FULL:
        head += system.draw_equipment(fighter, tables)
    return f"fighter side-{fighter.side:d}{' down' * (not standing)}{' concealed' * hidden}", head
