"""The base form for editing a character's sheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML, Fieldset, Layout
from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer
from characters.journal import markdown
from characters.journal.bindings import Text as Written
from characters.journal.notes import NotesField, SharedNotes
from characters.models import Character
from characters.models.campaign import MAX_NAME, MAX_NOTES
from characters.models.character import require_room_for_characters
from characters.text import folded, sort_key
from characters.web.merging import MergingForm
from combat.board.forms.tactics import tactic_fields
from combat.campaign import narration
from combat.campaign.game import Game
from combat.inventory.operations import outfitting
from combat.inventory.queries.equipment import visible_items
from combat.lib.text import Text
from combat.models import Carried, Item
from combat.operations import sheets
from combat.rules.field import MAX_SPEED, WALKING_SPEED
from combat.rules.steps import Arg, Event, Named, Term, Who, step
from combat.rules.tactics import BreakingPoint, Tactic
from combat.web.names import cleaned_name
from combat.web.numbers import WholeNumberField

# These are private or concern only the GM, so the sheet's history leaves them out.
UNLOGGED = ("private_notes", "gm_notes", "locked", "opened", "reveal", "owner_id")
OWN_FIELDS = ("name", "notes", *UNLOGGED)
# What a player may change on a finished sheet, besides their system's `player_fields`.
PLAYER_FIELDS = ("name", "notes", "private_notes", "tactic", "breaking_point")
ITEM_ERRORS = {"invalid_choice": _("One of those has been given away, or is no longer offered.")}
# Players read these, apart from what is GM-only in them.
SHARED_NOTES = {"notes", "private_notes"}
# The `stats` that every system has, as they are where a stored sheet doesn't give them.
SHARED_STATS = {
    "speed": WALKING_SPEED,
    "tactic": Tactic.PLAIN.value,
    "breaking_point": BreakingPoint.NEVER.value,
}


def item_field(label: Text, nothing: Text, choices: list[Any]) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", nothing), *choices],
        coerce=int,
        empty_value=None,
        required=False,
        error_messages=ITEM_ERRORS,
    )


def items_field(label: Text, choices: list[Any]) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
        error_messages=ITEM_ERRORS,
    )


def require_free_name(character: Character, name: str) -> None:
    """Raise ValidationError if the name is taken, or a new character wouldn't fit."""
    characters = character.campaign.characters
    if not character.pk:
        require_room_for_characters(characters.count())
    same = characters.filter(kind=character.kind, folded_name=folded(name))
    if same.exclude(pk=character.pk).exists():
        raise forms.ValidationError(_("Another character has this name, perhaps archived."))


@dataclass(frozen=True)
class Section:
    legend: Text
    css_class: str
    hint: Text
    names: list[str]
    is_rare: bool = False

    def fieldset(self, *, folded: bool) -> Fieldset:
        # Crispy reads a legend or a hint as a template, so only our own wording may go in one.
        hints = [HTML(f'<p class="hint wide">{self.hint}</p>')] if self.hint else []
        template = "crispy/layout/folded.html" if folded else None
        return Fieldset(
            self.legend, *hints, *self.names, css_class=self.css_class, template=template
        )


class SheetForm(MergingForm):
    """A character's sheet. Each system's subclass implements `build`, `read` and `write`."""

    # The fields for fighting style.
    player_fields: ClassVar[Sequence[str]] = ()
    # Those that only a GM gets, even on a sheet that was opened.
    creature_fields: ClassVar[Sequence[str]] = ()

    def __init__(
        self, data: Mapping[str, Any] | None, viewer: Viewer, game: Game, character: Character
    ) -> None:
        super().__init__(data, label_suffix="")
        self.viewer, self.game, self.character = viewer, game, character
        self.carried = list(character.carried.all()) if character.pk else []
        self.may_rebuild = viewer.may_rebuild(character)
        self._sections: list[Section] = []
        self.section(_("Who"), "", name=forms.CharField(label=_("Name"), max_length=MAX_NAME))
        self.build()
        self._add_tactics()
        self._add_notes()
        shown = [name for section in self._sections for name in section.names]
        self.fields = {n: self.fields[n] for n in shown if self._may_set(n) or self._was_sent(n)}
        own = {name: getattr(character, name) for name in OWN_FIELDS}
        for name in self.fields.keys() & SHARED_NOTES:
            own[name] = markdown.for_viewer(viewer, Written.of(character, name))
        usual = SHARED_STATS | ({} if character.pk else {"tactic": Tactic.DEADLY.value})
        shared = {name: character.stats.get(name, value) for name, value in usual.items()}
        self.remember(own | shared | self.read())

    def build(self) -> None:
        raise NotImplementedError

    def read(self) -> dict[str, Any]:
        """Return the system's values by field name, from `character.stats` and `carried`."""
        raise NotImplementedError

    def write(self, values: dict[str, Any]) -> tuple[dict[str, Any], list[tuple[int, bool]]]:
        """Return the new `stats`, and an (id, equipped) pair for each item to carry, in order."""
        raise NotImplementedError

    def label(self, name: str) -> Arg:
        """Return what the sheet's history calls a field."""
        return Term(name)

    def shown(self, name: str, value: Any) -> Arg:
        """Return a field's value as the sheet's history shows it."""
        if name == "tactic":
            return Tactic(value).term
        if name == "breaking_point":
            return BreakingPoint(value).term
        if isinstance(value, bool):
            return Term("yes" if value else "no")
        return value if isinstance(value, int) else str(value or "—")

    def section(
        self, legend: Text, css_class: str, hint: Text = "", /, **fields: forms.Field
    ) -> None:
        self.fields |= fields
        self._sections.append(Section(legend, css_class, hint, list(fields)))

    def rare_section(self, legend: Text, /, **fields: forms.Field) -> None:
        """Add a section that starts folded on a player character's form."""
        self.fields |= fields
        self._sections.append(Section(legend, "", "", list(fields), is_rare=True))

    def equipment_section(self, **fields: forms.Field) -> None:
        hint = _("What you take off goes to the pack. What is in the pack is used first.")
        has_pack = self.character.pk and self.character.kind != Character.Kind.TEMPLATE
        self.section(_("Equipment"), "", hint if has_pack else "", **fields)

    def item_choices(self, *kinds: type[Item]) -> list[tuple[int, str]]:
        carried = [row.item_id for row in self.carried]
        natural = self.game.system.heroes.natural_weapons
        items = [
            e
            for e in visible_items(self.viewer, *kinds, also=carried)
            if self.viewer.is_gm or e.pk in carried or (e.can_be_taken and e.key not in natural)
        ]
        names = {item: narration.stock_name(item.name, self.game.system) for item in items}
        ordered = sorted(items, key=lambda item: sort_key(names[item]))
        return [(item.pk, f"{names[item]} ({item.summary()})") for item in ordered]

    def carried_of(self, *kinds: type[Item]) -> list[Carried]:
        return [row for row in self.carried if isinstance(self.game.items.get(row.item_id), kinds)]

    def armed_with(
        self, weapons: list[int], *kinds: type[Item], merit: Callable[[Any], Any]
    ) -> list[tuple[int, bool]]:
        """Return an (id, in hand) pair for each of `weapons`, and for the one chosen to wield.

        If the user chose none and one is needed, the weapon with the highest `merit` is in hand.
        """
        wielded = self.merged["wielded"]
        if "wielded" in self.edits:
            weapons = [*weapons, wielded] if wielded and wielded not in weapons else weapons
        elif wielded not in weapons and (wielded or not self.carried_of(*kinds)):
            # The weapon in hand was given up, or this is their first.
            wielded = max(weapons, key=lambda id: merit(self.game.items[id].frozen()), default=None)
        return [(item, item == wielded) for item in weapons]

    def item_names(self, ids: Iterable[int | None]) -> Arg:
        return tuple(Named(self.game.items[id].name) for id in ids if id in self.game.items)

    @property
    def helper(self) -> FormHelper:
        helper = FormHelper()
        helper.form_tag, helper.disable_csrf = False, True
        sections = (
            replace(each, names=[name for name in each.names if name in self.fields])
            for each in self._sections
        )
        fieldsets = (each.fieldset(folded=self._is_folded(each)) for each in sections if each.names)
        helper.layout = Layout(*fieldsets, "seen")
        return helper

    def _is_folded(self, section: Section) -> bool:
        is_player = self.character.kind == Character.Kind.PLAYER
        return section.is_rare and is_player and not any(map(self.has_error, section.names))

    def in_words(self, name: str, value: Any) -> str:
        return narration.words(self.shown(name, value), self.game.system)

    def clean(self) -> None:
        for name in self.fields.keys() & SHARED_STATS.keys():
            if self.cleaned_data.get(name, 0) in (None, ""):
                self.cleaned_data[name] = self.stored[name]
        super().clean()
        self._notes = {name: getattr(self.character, name) for name in SHARED_NOTES}
        for name in self.edits.keys() & SHARED_NOTES:
            try:
                stored = Written.of(self.character, name)
                self._notes[name] = markdown.with_edit(self.viewer, stored, self.edits[name])
                self.fields[name].run_validators(self._notes[name])
            except forms.ValidationError as error:
                self.add_error(name, error)
        for name in self.edits:
            if not self._may_set(name):
                message = _("Only the GM or a raise can change this now. It is “%(value)s”.")
                self.add_error(name, message % {"value": self.in_words(name, self.stored[name])})

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.character.name or not self.character.pk:
            name = cleaned_name(self.fields["name"], name)
            self.check_new_name(name)
        return name

    def check_new_name(self, name: str) -> None:
        require_free_name(self.character, name)

    @transaction.atomic
    def save(self) -> None:
        """Call it with the campaign locked. Raises `ValidationError` if the ledger refuses."""
        character, actor, is_new = self.character, self.viewer.name, self.character.pk is None
        event, kit = self.event(), self.apply()
        character.save()
        outfit = outfitting.start if is_new else outfitting.change
        outfit(character.campaign, actor, {character: kit})
        if event:
            sheets.record(character, actor, event)

    def apply(self) -> list[Carried]:
        """Set the values on the character, and return the items carried. Nothing is saved."""
        character, values = self.character, self.merged | self._notes
        for name in OWN_FIELDS:
            setattr(character, name, values[name])
        for name in self.edits.keys() & SHARED_NOTES:
            # Saving would bind a player's links as if a GM had written them.
            bound = Written.of(character, name).bound(self.viewer)
            character.bindings = (character.bindings or {}) | {name: bound}
        character.stats, gear = self.write(values)
        character.stats |= {n: values[n] for n, usual in SHARED_STATS.items() if values[n] != usual}
        return [
            Carried(character=character, item_id=item, position=position, equipped=equipped)
            for position, (item, equipped) in enumerate(gear)
        ]

    def event(self) -> Event | None:
        """Return an event that lists what saving will change."""
        values = self.merged
        who = Who(1, values["name"])
        if self.character.pk is None:
            return Event(step("sheet.created", fighter=who))
        changed = [name for name in self.edits if name not in UNLOGGED]
        if not changed:
            return None
        labels: Any = tuple(self.label(name) for name in changed)
        steps = [
            step(
                "sheet.field",
                field=self.label(name),
                old=self.shown(name, self.stored[name]),
                new=self.shown(name, values[name]),
            )
            for name in changed
            # The history says that the notes were edited, and doesn't keep their text.
            if name != "notes"
        ]
        return Event(step("sheet.edited", fighter=who, fields=labels), tuple(steps))

    def _may_set(self, name: str) -> bool:
        if name in (*self.creature_fields, "speed"):
            return self.viewer.is_gm
        return self.may_rebuild or name in (*PLAYER_FIELDS, *self.player_fields)

    def _was_sent(self, name: str) -> bool:
        """Whether the page sent this field, as one from when the sheet was open may have."""
        return any(key == name or key.startswith(f"{name}-") for key in self.data)

    def _add_tactics(self) -> None:
        speed = WholeNumberField(
            label=_("Speed"),
            help_text=_("Metres in a round. A person walks 6."),
            min_value=0,
            max_value=MAX_SPEED,
            required=False,
        )
        is_player = self.character.kind == Character.Kind.PLAYER
        self.rare_section(_("Tactics"), **tactic_fields(is_player), speed=speed)

    def _add_notes(self) -> None:
        def notes(label: Text, help_text: Text) -> NotesField:
            return NotesField(
                label=label, help_text=help_text, max_length=MAX_NOTES, required=False
            )

        is_player = self.character.kind == Character.Kind.PLAYER
        fields = {"notes": notes(_("Notes"), _("Anyone who can open this sheet can read these."))}
        if is_player:
            fields["private_notes"] = notes(_("Private notes"), _("For its player and the GM."))
        self.section(_("Notes"), "", **fields)
        if self.viewer.is_gm:
            for field in fields.values():
                field.widget = SharedNotes(self.viewer.campaign)
            gm_notes = notes(_("GM notes"), _("Players never see these."))
            extra = self._player_settings() if is_player else self._npc_settings()
            self.section(_("For the GM"), "", gm_notes=gm_notes, **extra)

    def _player_settings(self) -> dict[str, forms.Field]:
        members = self.viewer.campaign.memberships.order_by("user__sort_key")
        return {
            "owner_id": forms.TypedChoiceField(
                label=_("Played by"),
                choices=[("", _("Nobody yet")), *members.values_list("user", "user__username")],
                coerce=int,
                empty_value=None,
                required=False,
            ),
            "opened": forms.BooleanField(
                label=_("Its player can change levels and equipment"),
                help_text=_("Otherwise they change them only through raises and the pack."),
                required=False,
            ),
            "locked": forms.BooleanField(label=_("Only a GM can edit this sheet"), required=False),
        }

    def _npc_settings(self) -> dict[str, forms.Field]:
        if self.character.kind == Character.Kind.TEMPLATE:
            return {}
        reveal = forms.ChoiceField(
            label=_("What players see outside a fight"),
            choices=Character.Reveal.choices,
            widget=forms.RadioSelect,
        )
        return {"reveal": reveal}
