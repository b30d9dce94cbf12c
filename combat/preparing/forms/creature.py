"""The form that makes or edits a creature: an NPC template whose every figure is from a list."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import product
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from characters.emblems import EMBLEMS
from characters.models import Character
from characters.models.campaign import MAX_NAME
from characters.models.picture import new_key
from characters.text import free_name, sort_key
from characters.web.merging import MergingForm
from combat.board.forms.tactics import tactic_fields
from combat.campaign import narration, recruiting
from combat.campaign.creatures import NATURAL_WEAPONS, Trait, figures
from combat.campaign.game import game_of
from combat.campaign.ready import Ready
from combat.campaign.systems import Gear
from combat.models import Item
from combat.models.equipment import NATURAL, require_room_for_items
from combat.operations import sheets
from combat.rules.seam import Entrant
from combat.rules.steps import Event, Who, step
from combat.sheets.forms import require_free_name
from combat.web.names import cleaned_name

# For each natural weapon, the names of its three fields.
SLOTS = [(f"weapon-{n}", f"power-{n}", f"venom-{n}") for n in (1, 2, 3)]
SPEEDS = figures((2, 4, 6, 8, 10, 12, 16, 20, 30), {6: _("like a person"), 12: _("like a wolf")})


def _field(trait: Trait) -> forms.Field:
    """The list also has the present value, which may have been typed on the sheet."""
    choices = {trait.value: "", **trait.choices}
    if is_figure := isinstance(trait.value, int):
        choices = {n: f"{n} · {choices[n]}" if choices[n] else str(n) for n in sorted(choices)}
    else:
        choices = {key: choices[key] or key for key in (*trait.choices, trait.value)}
    return forms.TypedChoiceField(
        label=trait.label,
        help_text=trait.hint,
        choices=choices.items(),
        coerce=int if is_figure else str,
    )


def _optional(label: Any, nothing: Any, choices: Mapping[str, Any]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", nothing), *choices.items()], required=False)


class CreatureForm(MergingForm):
    """It shows `start`: the character as they are, or the ready foe that a new one starts from."""

    def __init__(self, data: Mapping[str, Any] | None, character: Character, start: Ready) -> None:
        super().__init__(data, label_suffix="")
        self.character, self.start = character, start
        self.game = game = game_of(character.campaign)
        system, maker = game.system, game.system.creatures
        self.items = {item.key: item for item in (*system.stock_items(), *game.items.values())}
        self.venoms = {row.key: self._named(row) for row in game.tables.conditions}
        sheet = system.freeze(start.stats, (), game.tables)
        self.body, self.prowess = maker.body(sheet, game.tables), maker.prowess(sheet, game.tables)
        self.body["speed"] = Trait(_("Speed"), sheet.speed, SPEEDS, _("Metres in a round."))
        traits = self.body | self.prowess
        emblems = {key: each.label for key, each in EMBLEMS.items()}
        self.fields = {
            "name": forms.CharField(label=_("Name"), max_length=MAX_NAME),
            "emblem": _optional(_("Emblem"), _("The usual one"), emblems),
            **{path: _field(trait) for path, trait in traits.items()},
            **tactic_fields(is_player=False),
        }
        self.fields["name"].widget.attrs["hx-preserve"] = True
        self.fields["tactic"].required = self.fields["breaking_point"].required = True
        for kind, power, venom in SLOTS:
            self.fields[kind] = _optional(_("Natural weapon"), "—", NATURAL_WEAPONS)
            self.fields[power] = forms.ChoiceField(label=_("Power"), choices=maker.powers.items())
            self.fields[venom] = _optional(_("Venom or effect"), _("No effect"), self.venoms)
        own = {"name": character.name, "emblem": character.emblem}
        own |= {"tactic": sheet.tactic.value, "breaking_point": sheet.breaking_point.value}
        self.remember(own | {path: each.value for path, each in traits.items()} | self._add_gear())

    @property
    def sections(self) -> dict[str, Any]:
        return {
            "body": [self[name] for name in ("name", "emblem", *self.body)],
            "prowess": [self[name] for name in (*self.prowess, "tactic", "breaking_point")],
            "weapons": [[self[name] for name in slot] for slot in SLOTS],
            "gear": [self["wielded"], *([self["gear"]] if self.stored["gear"] else [])],
        }

    def clean_name(self) -> str:
        name = cleaned_name(self.fields["name"], self.cleaned_data["name"])
        require_free_name(self.character, name)
        return name

    def clean_gear(self) -> list[str]:
        return [key for key in self.stored["gear"] if key in self.cleaned_data["gear"]]

    def clean(self) -> None:
        super().clean()
        chosen = self._natural_choices()
        if len(set(chosen)) < len(chosen):
            raise forms.ValidationError(_("Two of its natural weapons are the same."))

    def entrant(self) -> tuple[Entrant, Any]:
        """Return the creature as it would fight, and the tables that it needs. Nothing is saved."""
        system, natural = self.game.system, self._natural_weapons()
        ready, items = self._ready(natural), self.items | {item.key: item for item in natural}
        keys = (*ready.equipped, *ready.spare)
        gear = [Gear(items[key].frozen(), key in ready.equipped) for key in keys]
        tables = system.cast.tables_for(ready.stats, self.game.tables)
        sheet = system.freeze(ready.stats, gear, tables)
        return Entrant(1, "", 0, sheet, system.rules.Health()), tables

    def save(self, actor: str) -> None:
        """Call it inside `Campaign.changing`. Raises `ValidationError` if there is no room."""
        character, campaign, values = self.character, self.character.campaign, self.merged
        who, edited = Who(1, values["name"]), [str(self[name].label) for name in self.edits]
        told = step("sheet.created", fighter=who)
        if character.pk:
            told = step("sheet.edited", fighter=who, fields=tuple(dict.fromkeys(edited)))
        with translation.override(campaign.language):
            natural = self._natural_weapons()
            for item in (each for each in natural if not each.pk):
                require_room_for_items(campaign.items.count())
                taken = set(campaign.items.values_list("folded_name", flat=True))
                item.campaign, item.name = campaign, free_name(item.name, taken)
                item.key += new_key()
                item.save()
            character.name, character.emblem = values["name"], values["emblem"]
            recruiting.save_as(character, self._ready(natural))
        if edited:
            sheets.record(character, actor, Event(told))

    def _named(self, row: Any) -> str:
        return narration.stock_name(row.name, self.game.system)

    def _add_gear(self) -> dict[str, Any]:
        """Add the fields for what isn't part of its body, and return the values of all its gear."""
        system, equipped = self.game.system, self.start.equipped
        carried = [self.items[key] for key in (*equipped, *self.start.spare)]
        read = {each.key: choice for each in carried if (choice := self._choice_of(each))}
        natural = dict(list(read.items())[: len(SLOTS)])
        others = [each for each in carried if each.key not in natural]
        held = [e for e in others if e.key in equipped and not isinstance(e, tuple(system.worn))]
        others = [each for each in others if each not in held]
        weapons = [e for e in self.game.available(Item) if not isinstance(e, tuple(system.worn))]
        names = {e.key: self._named(e) for e in weapons if e.can_be_taken}
        names |= {each.key: self._named(each) for each in held}
        ordered = dict(sorted(names.items(), key=lambda pair: sort_key(pair[1])))
        self.fields["wielded"] = _optional(_("In hand"), _("Nothing"), ordered)
        self.fields["gear"] = forms.MultipleChoiceField(
            label=_("Also carries"),
            choices=[(each.key, self._named(each)) for each in others],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        values = {"wielded": held[0].key if held else "", "gear": [each.key for each in others]}
        empty = [("", next(iter(system.creatures.powers)), "")] * len(SLOTS)
        for slot, choice in zip(SLOTS, [*natural.values(), *empty], strict=False):
            values |= zip(slot, choice, strict=True)
        return values

    def _choice_of(self, item: Item) -> tuple[str, str, str] | None:
        """Return the kind, power and venom that give this item, if any do."""
        maker, venom = self.game.system.creatures, getattr(item, "condition", "")
        if item.can_be_taken or venom not in ("", *self.venoms):
            return None
        for kind, power in product(NATURAL_WEAPONS, maker.powers):
            if maker.natural_weapon(kind, power, venom).own_values() == item.own_values():
                return kind, power, venom
        return None

    def _natural_choices(self) -> list[tuple[str, ...]]:
        values = self.merged
        return [tuple(values[name] for name in slot) for slot in SLOTS if values[slot[0]]]

    def _natural_weapons(self) -> list[Item]:
        """Return an item for each one chosen: the campaign's if it has the same, or a new one."""
        own = [self.items[key] for key in (*self.start.equipped, *self.start.spare)]
        known = [e for e in (*own, *self.game.available(Item)) if e.pk and not e.can_be_taken]
        found = []
        for number, (kind, power, venom) in enumerate(self._natural_choices()):
            new = self.game.system.creatures.natural_weapon(kind, power, venom)
            new.key, new.name = f"{NATURAL}{kind}-{number}", str(NATURAL_WEAPONS[kind])
            found.append(next((e for e in known if e.own_values() == new.own_values()), new))
        return found

    def _ready(self, natural: list[Item]) -> Ready:
        """Return what was chosen. With nothing in hand, it uses its first natural weapon."""
        values, stats = self.merged, deepcopy(dict(self.start.stats))
        for path in (*self.body, *self.prowess, "tactic", "breaking_point"):
            group, _dot, key = path.rpartition(".")
            (stats.setdefault(group, {}) if group else stats)[key] = values[path]
        in_hand = [key for key in (values["wielded"], *(e.key for e in natural)) if key]
        worn = [key for key in values["gear"] if key in self.start.equipped]
        equipped = [*in_hand[:1], *worn]
        spare = [key for key in dict.fromkeys([*in_hand, *values["gear"]]) if key not in equipped]
        return Ready(values["name"], "", stats, equipped, spare)
