"""A campaign's characters as a table: their sheets, without their wounds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.journal import linking
from characters.models import Character
from characters.models.character import require_room_for_characters
from characters.models.formats import FORMAT
from combat.board.pages import pages_of
from combat.campaign.game import Game
from combat.inventory.operations import outfitting
from combat.models import Carried, SheetEntry
from combat.operations import sheets
from combat.sheets.forms import OWN_FIELDS, SheetForm
from combat.tables.spreadsheets.columns import NAME, Columns, Fields
from combat.tables.spreadsheets.tables import RowChange, Table

KIND = "kind"
# Who plays a character belongs to the site's accounts, not to the sheet.
LEFT_OUT = ("owner_id", "seen")
OTHER_HEADINGS = {KIND: ["type", "tipo"]}
OTHER_WORDS = {
    KIND: {"player": ["pc", "pj", "jugador"], "npc": ["pnj"], "template": ["plantilla"]},
    "reveal": {"hidden": ["none", "ninguno"]},
}
BATCH = 200


class RosterForm(SheetForm):
    """Goes before a system's sheet form, to make it fit a row of the roster."""

    def build(self) -> None:
        super().build()
        # A system's own form may leave the weapon in hand to the Inventory.
        self.section("", "", wielded=self.fields["wielded"])

    def check_new_name(self, name: str) -> None:
        """The roster checks names and room for all its rows at once, with no query for each."""


class RosterTable(Table):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.title, self._actor = _("characters"), viewer.name or "import_table"
        self.form = type("RosterForm", (RosterForm, pages_of(self.game.system).sheet_form), {})
        self.columns = Columns(self.game, self._all_fields, OTHER_HEADINGS, OTHER_WORDS)
        self.characters = list(self.campaign.characters.prefetch_related("carried"))
        self.by_name = defaultdict(list)
        for character in self.characters:
            self.by_name[character.folded_name].append(character)
        self._blanks = {kind: self._form(self._new(kind)) for kind in Character.Kind.values}

    def stored_values(self) -> Iterator[dict[str, Any]]:
        return (self._values(self._form(each)) for each in self.characters if not each.archived)

    def check(self, change: RowChange) -> None:
        character = change.record = self._find(change)
        change.is_new = character.pk is None
        before = self._blanks[character.kind] if change.is_new else self._form(character)
        for name, value in change.values.items():
            if value and name != KIND and name not in before.fields:
                raise ValidationError({name: _("This kind of character has no such thing.")})
        named = (id for n, v in change.values.items() for id in self.columns[n].cell.item_ids(v))
        form = self._form(character, self.form_data(change, before.fields, before.stored), named)
        self.require_valid(form)
        event = form.event()
        # What the row says counts as chosen, bare hands included, so the form doesn't guess.
        form.edits |= {n: form.cleaned_data[n] for n in change.values if n in form.editable}
        form.carried = form.apply()
        change.related = list(form.carried)
        if event:
            change.related.append(
                SheetEntry(
                    character=character,
                    actor=self._actor,
                    format=FORMAT,
                    events=msgspec.to_builtins([event]),
                )
            )
        form.stored = form.merged | form.read()
        self.note_differences(change, self._values(before), self._values(form))

    def require_room(self, count: int) -> None:
        require_room_for_characters(len(self.characters), count)

    def save(self, changes: Sequence[RowChange]) -> None:
        new = [change.record for change in changes if change.is_new]
        old = [change.record for change in changes if not change.is_new]
        Character.objects.bulk_create(new, BATCH)
        Character.objects.bulk_create(
            old,
            BATCH,
            update_conflicts=True,
            update_fields=[*OWN_FIELDS, "stats", "archived"],
            unique_fields=["id"],
        )
        for character in *new, *old:
            linking.bind_notes(character)
        kits = {c.record: [row for row in c.related if isinstance(row, Carried)] for c in changes}
        outfitting.start(self.campaign, self._actor, {each: kits[each] for each in new})
        outfitting.change(self.campaign, self._actor, {each: kits[each] for each in old})
        related = [row for change in changes for row in change.related]
        SheetEntry.objects.bulk_create(row for row in related if isinstance(row, SheetEntry))
        sheets.drop_oldest(old)

    def _all_fields(self, game: Game) -> Fields:
        """Return the fields of every kind of character, after the name and the kind."""
        kind = forms.ChoiceField(label=capfirst(_("kind")), choices=Character.Kind.choices)
        fields: dict[str, forms.Field] = {NAME: kind, KIND: kind}
        for each in Character.Kind.values:
            fields |= self.form(None, self.viewer, game, self._new(each)).fields
        return {name: field for name, field in fields.items() if name not in LEFT_OUT}

    def _find(self, change: RowChange) -> Character:
        """Return the character that a row is about.

        With no kind, take the only character of that name, or else make a secret NPC.
        """
        kind = change.values.get(KIND)
        for name in change.folded_names:
            namesakes = [each for each in self.by_name[name] if kind in (None, each.kind)]
            if len(namesakes) > 1:
                problem = _("Several characters have this name. Give the kind.")
                raise ValidationError({KIND: problem})
            if namesakes:
                return namesakes[0]
        return self._new(kind or Character.Kind.NPC.value)

    def _new(self, kind: str) -> Character:
        return Character(campaign=self.campaign, kind=kind)

    def _form(
        self, character: Character, data: dict[str, Any] | None = None, named: Iterable[int] = ()
    ) -> SheetForm:
        """Offer only the items that are carried or `named`, as listing them all is slow."""
        carried = [row.item_id for row in character.carried.all()] if character.pk else []
        items = {id: self.game.items[id] for id in (*carried, *named) if id in self.game.items}
        form: SheetForm = self.form(data, self.viewer, replace(self.game, items=items), character)
        return form

    def _values(self, form: SheetForm) -> dict[str, Any]:
        return {name: form.stored[name] for name in form.editable} | {KIND: form.character.kind}
