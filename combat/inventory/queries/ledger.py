"""The ledger as one viewer may read it, and which of its entries they may reverse."""

from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Character
from combat.campaign import narration
from combat.campaign.game import Game, game_of
from combat.inventory.goods import Goods
from combat.models import LedgerEntry, LedgerRow
from combat.models.ledger import Where

PLAYERS_KINDS = (LedgerEntry.Kind.MOVE, LedgerEntry.Kind.EQUIPPING)
# A player can take these back only while the shop is open.
TRADES = (LedgerEntry.Kind.PURCHASE, LedgerEntry.Kind.SALE)


def visible_entries(viewer: Viewer, about: Character | None = None) -> QuerySet[LedgerEntry]:
    """Return the entries that a viewer may read, the latest first."""
    entries = viewer.campaign.ledger.all()
    if not viewer.is_gm:
        entries = entries.filter(secret=False)
    if about:
        theirs = viewer.campaign.ledger_rows.filter(Q(giver=about) | Q(taker=about))
        entries = entries.filter(pk__in=theirs.values("entry"))
    ends = Character.objects.only("uid", "name", "kind", "reveal", "locked", "archived")
    rows = Prefetch("rows__giver", ends), Prefetch("rows__taker", ends)
    return entries.select_related("reversal").prefetch_related(*rows).order_by("-pk")


@dataclass(frozen=True)
class VisibleLedgerEntry:
    entry: LedgerEntry
    viewer: Viewer

    @property
    def reversed(self) -> bool:
        return hasattr(self.entry, "reversal")

    @property
    def lines(self) -> list[str]:
        """A sentence for each row that the viewer may see."""
        game, rows = game_of(self.viewer.campaign), self.entry.rows.all()
        return [self._line(row, game) for row in rows if self.viewer.is_gm or not row.is_secret]

    @property
    def is_theirs(self) -> bool:
        """Whether this viewer made the entry and may change everything that it moved."""
        entry, viewer = self.entry, self.viewer
        if viewer.is_gm:
            return True
        is_refundable = entry.kind in TRADES and viewer.campaign.shop_open
        if entry.actor != viewer.name or not (entry.kind in PLAYERS_KINDS or is_refundable):
            return False
        return all(
            self._may_change(row.source, row.giver) and self._may_change(row.target, row.taker)
            for row in entry.rows.all()
        )

    @property
    def may_reverse(self) -> bool:
        return not (self.entry.reverses_id or self.reversed) and self.is_theirs

    def _may_change(self, where: str, character: Character | None) -> bool:
        if where in (Where.OUTSIDE, Where.STASH):
            return self.viewer.may_use_stash
        allowed = self.viewer.may_edit if where == Where.SHEET else self.viewer.may_use_pack
        return character is not None and allowed(character)

    def _line(self, row: LedgerRow, game: Game) -> str:
        source = _("The spoils") if self.entry.encounter_id else ""
        words: dict[str, object] = {
            "goods": Goods(row.kind, row.key, row.name).counted(row.quantity, self.viewer.campaign),
            "giver": self._end(row.source, row.giver, row.giver_name, row.giver_is_npc, source),
            "taker": self._end(row.target, row.taker, row.taker_name, row.taker_is_npc),
        }
        if row.statistic:
            name = game.system.advancement.name(row.statistic, game.tables)
            words |= {"statistic": narration.words(name, game.system), "level": row.level}
            if row.target == Where.OUTSIDE:
                return _("%(giver)s raises %(statistic)s to %(level)s, for %(goods)s") % words
            return _("%(taker)s gives up %(statistic)s %(level)s, and gets back %(goods)s") % words
        if row.giver_id and row.giver_id == row.taker_id:
            words["name"] = self._end(Where.PACK, row.giver, row.giver_name, row.giver_is_npc)
            if row.target == Where.SHEET:
                return _("%(name)s equips %(goods)s") % words
            return _("%(name)s puts %(goods)s in the pack") % words
        if row.source == Where.OUTSIDE:
            return _("%(taker)s gains %(goods)s") % words
        if row.target == Where.OUTSIDE:
            return _("%(giver)s parts with %(goods)s") % words
        return _("%(goods)s: %(giver)s → %(taker)s") % words

    def _end(
        self, where: str, character: Character | None, name: str, is_npc: bool, unknown: str = ""
    ) -> str:
        if where == Where.STASH:
            return _("The stash")
        if is_npc and not self.viewer.is_gm:
            # Today's name, since the one of that day may never have been revealed.
            if character is None or character.reveal == Character.Reveal.HIDDEN:
                return unknown or _("Someone")
            name = character.name
        return _("%(name)s (sheet)") % {"name": name} if where == Where.SHEET else name
