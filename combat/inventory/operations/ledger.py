"""Writing the ledger. Each call is one entry with all of its rows, or nothing.

A refusal is a `ValidationError` with one message, in the active language.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.models import Campaign
from characters.signals import campaign_changed
from combat.inventory.goods import EXPERIENCE, Goods, Holder, Transfer
from combat.inventory.operations import holdings
from combat.models import Encounter, LedgerEntry, LedgerRow
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import MAX_LEDGER_ROWS, MAX_REASON, MAX_ROWS_AT_ONCE, GoodsKind, Where

Kind = LedgerEntry.Kind


def record(
    campaign: Campaign,
    actor: str,
    moves: Sequence[Transfer],
    reason: str = "",
    *,
    kind: str = Kind.MOVE,
    encounter: Encounter | None = None,
) -> LedgerEntry:
    """Make these moves in order, as one entry. It doesn't check who may make them."""
    entry = LedgerEntry(
        campaign=campaign, kind=kind, actor=actor, reason=reason, encounter=encounter
    )
    with campaign.changing():
        _require_room(campaign, [moves])
        return _make(entry, moves)


def enter_made(
    campaign: Campaign, actor: str, entries: Iterable[Sequence[Transfer]], kind: str
) -> None:
    """Write an entry for each list of moves that isn't empty. The caller makes the moves."""
    if made := [moves for moves in entries if moves]:
        _require_room(campaign, made)
        _write([(LedgerEntry(campaign=campaign, kind=kind, actor=actor), each) for each in made])


def reverse(entry: LedgerEntry, actor: str, reason: str = "") -> LedgerEntry:
    """Take back all of an entry's rows with a new entry, or say why that is no longer possible."""
    campaign = entry.campaign
    with campaign.changing():
        if entry.reverses_id:
            raise ValidationError(_("A reversal can't be reversed. Make the change again."))
        if campaign.ledger.filter(reverses=entry).exists():
            raise ValidationError(_("That has already been reversed."))
        rows = entry.rows.select_related("giver", "taker").reverse()
        reversal = LedgerEntry(
            campaign=campaign,
            kind=Kind.REVERSAL,
            actor=actor,
            reason=reason,
            encounter_id=entry.encounter_id,
            reverses=entry,
        )
        return _make(reversal, [_opposite(row) for row in rows])


def is_possible(move: Transfer) -> bool:
    """Whether a move makes sense, whatever anybody holds."""
    ends, kind = {move.source.where, move.target.where}, move.goods.kind
    return (
        0 < move.quantity <= MAX_QUANTITY
        and (kind in (GoodsKind.ITEM, GoodsKind.THING)) == bool(move.goods.key)
        and (Where.SHEET not in ends or (kind == GoodsKind.ITEM and move.quantity == 1))
        and (move.goods != EXPERIENCE or ends == {Where.OUTSIDE, Where.PACK})
        and (not move.statistic or (move.goods == EXPERIENCE and move.level > 0))
    )


def _require_room(campaign: Campaign, entries: Sequence[Sequence[Transfer]]) -> None:
    if not all(0 < len(moves) <= MAX_ROWS_AT_ONCE for moves in entries):
        message = _("An entry of the ledger has from 1 to %(limit)s rows.")
        raise ValidationError(message % {"limit": MAX_ROWS_AT_ONCE})
    if campaign.ledger_rows.count() + sum(map(len, entries)) > MAX_LEDGER_ROWS:
        message = _("The ledger is full: it holds up to %(limit)s rows.")
        raise ValidationError(message % {"limit": MAX_LEDGER_ROWS})


def _make(entry: LedgerEntry, moves: Sequence[Transfer]) -> LedgerEntry:
    campaign = entry.campaign
    for move in moves:
        _check(campaign, move)
    if len(entry.reason) > MAX_REASON:
        raise ValidationError(_("A reason has up to %(limit)s characters.") % {"limit": MAX_REASON})
    _write([(entry, [holdings.apply(campaign, entry.actor, move) for move in moves])])
    return entry


def _check(campaign: Campaign, move: Transfer) -> None:
    characters = [end.character for end in (move.source, move.target) if end.character]
    if (
        not is_possible(move)
        or move.source == move.target
        or any(c.campaign_id != campaign.pk or c.kind == c.Kind.TEMPLATE for c in characters)
    ):
        raise ValidationError(_("That can't be moved in that way."))


def _write(entries: Sequence[tuple[LedgerEntry, Sequence[Transfer]]]) -> None:
    rows = []
    for entry, moves in entries:
        own = [_row(entry, move) for move in moves]
        entry.secret = all(row.is_secret for row in own)
        rows += own
    LedgerEntry.objects.bulk_create(entry for entry, _moves in entries)
    LedgerRow.objects.bulk_create(rows)
    campaign_changed.send(LedgerEntry, campaign_id=entry.campaign_id)


def _row(entry: LedgerEntry, move: Transfer) -> LedgerRow:
    row = LedgerRow(
        campaign=entry.campaign,
        entry=entry,
        kind=move.goods.kind,
        key=move.goods.key,
        name=move.goods.name,
        quantity=move.quantity,
        source=move.source.where,
        target=move.target.where,
        position=move.position,
        equipped=move.equipped,
        statistic=move.statistic,
        level=move.level,
    )
    for end, character in ("giver", move.source.character), ("taker", move.target.character):
        if character:
            setattr(row, end, character)
            setattr(row, f"{end}_name", character.name)
            setattr(row, f"{end}_is_npc", character.kind == character.Kind.NPC)
    return row


def move_of(row: LedgerRow) -> Transfer:
    return Transfer(
        Goods(row.kind, row.key, row.name),
        row.quantity,
        Holder(row.source, row.giver),
        Holder(row.target, row.taker),
        row.position,
        row.equipped,
        row.statistic,
        row.level,
    )


def _opposite(row: LedgerRow) -> Transfer:
    for character, name in (row.giver, row.giver_name), (row.taker, row.taker_name):
        if name and character is None:
            raise ValidationError(_("%(name)s has been deleted.") % {"name": name})
    move = move_of(row)
    return replace(move, source=move.target, target=move.source)
