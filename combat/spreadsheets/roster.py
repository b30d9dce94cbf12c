from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Character
from characters.text import folded
from combat import storage
from combat.forms.sheets import OWN_FIELDS, SheetForm
from combat.models import Carried, Item, SheetEntry
from combat.rules.steps import Event
from combat.spreadsheets.columns import Fields
from combat.spreadsheets.layout import NAME
from combat.spreadsheets.resources import Draft, TableResource
from combat.systems import SYSTEMS

KIND = "kind"
# Who plays a character belongs to the site's accounts, not to the sheet.
LEFT_OUT = ("owner_id", "seen")
SHORT_KINDS = {"player": ["pc", "pj", "jugador"], "npc": ["pnj"], "template": ["plantilla"]}
BATCH = 200


def _remembering(form: type[SheetForm]) -> type[SheetForm]:
    """Wording the equipment lists is much of a form's cost, and each row builds a form."""
    lists: dict[Any, list[tuple[int, str]]] = {}

    def item_choices(self: SheetForm, *kinds: type[Item]) -> list[tuple[int, str]]:
        carried = (self.game.items.get(row.item_id) for row in self.carried)
        key = get_language(), kinds, frozenset(item for item in carried if item and item.archived)
        if key not in lists:
            lists[key] = form.item_choices(self, *kinds)
        return lists[key]

    return type(form.__name__, (form,), {"item_choices": item_choices})


class RosterResource(TableResource):
    """Sheets, without their wounds."""

    def __init__(self, viewer: Viewer) -> None:
        self.title = _("characters")
        self.form = _remembering(SYSTEMS[viewer.campaign.system].sheet_form)
        super().__init__(viewer, {KIND: ["type", "tipo"]})
        self.fields[KIND].widget.also_call(SHORT_KINDS)
        self.characters = list(self.campaign.characters.prefetch_related("carried"))
        self.by_name = defaultdict(list)
        for character in self.characters:
            self.by_name[character.folded_name].append(character)
        self._blanks = {kind: self._form(self._new(kind)) for kind in Character.Kind.values}
        self._outcomes: dict[int, tuple[list[Carried], Event | None]] = {}

    def form_fields(self) -> Fields:
        kind = forms.ChoiceField(label=capfirst(_("kind")), choices=Character.Kind.choices)
        fields: dict[str, forms.Field] = {NAME: kind, KIND: kind}
        for each in Character.Kind.values:
            fields |= self._form(self._new(each)).fields
        return {name: field for name, field in fields.items() if name not in LEFT_OUT}

    def get_queryset(self) -> Iterator[dict[str, Any]]:
        for character in self.characters:
            if not character.archived:
                yield self._values(self._form(character))

    def examine(self, draft: Draft) -> None:
        character = draft.record = self._find(draft.given)
        draft.is_new = character.pk is None
        self.claim(draft, (character.kind, folded(draft.given[NAME])))
        before = self._blanks[character.kind] if draft.is_new else self._form(character)
        for name, value in draft.given.items():
            if value and name != KIND and name not in before.fields:
                raise ValidationError({name: _("This kind of character has no such thing.")})
        form = self._form(character, self.fill_in(draft, before.fields, before.stored))
        self.require_valid(form)
        event = form.event()
        # What the row says counts as chosen, bare hands included, so the form doesn't guess.
        form.edits |= {n: form.cleaned_data[n] for n in draft.given if n in form.editable}
        carried = form.apply()
        self._outcomes[draft.number] = carried, event
        old = self._values(before)
        form.carried = carried
        form.stored = form.merged | form.read()
        self.note_changes(draft, old, self._values(form))

    def write(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            draft.record.folded_name = folded(draft.record.name)
        new = [draft.record for draft in drafts if draft.is_new]
        old = [draft.record for draft in drafts if not draft.is_new]
        Character.objects.bulk_create(new, BATCH)
        Character.objects.bulk_create(
            old,
            BATCH,
            update_conflicts=True,
            update_fields=[*OWN_FIELDS, "stats", "archived"],
            unique_fields=["id"],
        )
        Carried.objects.filter(character__in=old).delete()
        outcomes = [(draft.record, *self._outcomes[draft.number]) for draft in drafts]
        Carried.objects.bulk_create(row for _character, rows, _event in outcomes for row in rows)
        SheetEntry.objects.bulk_create(
            SheetEntry(
                character=character,
                actor=self.viewer.name or "import_table",
                format=storage.FORMAT,
                events=msgspec.to_builtins([event]),
            )
            for character, _rows, event in outcomes
            if event
        )

    def _find(self, given: dict[str, Any]) -> Character:
        """With no kind, the only character of that name, or else a new NPC, which is secret."""
        kind = given.get(KIND)
        namesakes = [c for c in self.by_name[folded(given[NAME])] if kind in (None, c.kind)]
        if len(namesakes) > 1:
            raise ValidationError({KIND: _("Several characters have this name. Give the kind.")})
        return namesakes[0] if namesakes else self._new(kind or Character.Kind.NPC.value)

    def _new(self, kind: str) -> Character:
        return Character(campaign=self.campaign, kind=kind)

    def _form(self, character: Character, data: dict[str, Any] | None = None) -> SheetForm:
        return self.form(data, self.viewer, self.game, character)

    def _values(self, form: SheetForm) -> dict[str, Any]:
        return {name: form.stored[name] for name in form.editable} | {KIND: form.character.kind}
