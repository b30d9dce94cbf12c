"""The GM's forms that add ready characters, or a foe made on the spot, to an encounter."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.models.campaign import MAX_NAME
from characters.text import folded, sort_key
from combat.board import extensions
from combat.board.forms.staging import JoiningForm
from combat.campaign import narration
from combat.campaign.game import game_of
from combat.campaign.ready import LEVELS
from combat.campaign.recruiting import uid_of
from combat.encounters.lineup import party_side
from combat.rules.orders import QuickFoe, Recruit
from combat.rules.scene import MAX_FIGHTERS, Casting
from combat.web.names import cleaned_name
from combat.web.numbers import WholeNumberField


class RecruitForm(JoiningForm):
    """Adds ready characters to a fight: heroes to the party, and foes to the side against it."""

    button = _("Add")

    def add_numbers(self) -> None:
        self.fields["copies"] = WholeNumberField(
            label=_("How many of each foe"),
            required=False,
            initial=1,
            min_value=1,
            max_value=MAX_FIGHTERS,
        )
        self.fields["hidden"] = forms.BooleanField(
            label=_("Hidden from the players"), required=False
        )
        self.add_entry_dice()

    def joiners(self) -> int:
        return int(self.cleaned_data["copies"] or 1)

    def order(self, ready: tuple[str, ...] = (), quick: QuickFoe | None = None) -> Recruit:
        data = self.cleaned_data
        party = party_side(self.visible.fight)
        return Recruit(ready, quick, party, data["copies"] or 1, data["hidden"])


class ReadyForm(RecruitForm):
    title = _("Ready foes and heroes")
    fragment = "board/ready"

    def build(self) -> None:
        roles = self.visible.roles.values()
        present = {role.character for role in roles if role.casting is Casting.PLAYER}
        cast = self.visible.fight.system.cast.characters()
        self.cast = {key: each for key, each in cast.items() if str(uid_of(key)) not in present}
        self.fields["ready"] = forms.MultipleChoiceField(
            label=_("Who"),
            choices=[(key, each.name) for key, each in self.cast.items()],
            initial=[] if present else [key for key, each in cast.items() if each.is_hero],
            error_messages={"required": _("Choose at least one character.")},
        )
        self.add_numbers()

    def clean(self) -> None:
        super().clean()
        chosen = [self.cast[key] for key in self.cleaned_data.get("ready", ())]
        if self.cleaned_data.get("hidden") and any(each.is_hero for each in chosen):
            raise forms.ValidationError(_("Heroes can't join hidden. Add them first."))

    def joiners(self) -> int:
        copies = super().joiners()
        return sum(1 if self.cast[key].is_hero else copies for key in {*self.cleaned_data["ready"]})

    def action(self) -> Recruit:
        return self.order(ready=tuple(dict.fromkeys(self.cleaned_data["ready"])))


class QuickFoeForm(RecruitForm):
    title = _("A quick foe")

    def build(self) -> None:
        game = game_of(self.viewer.campaign)
        weapons = [
            (item.key, narration.stock_name(item.name, game.system))
            for item in game.available(*game.system.cast.weapon_kinds)
        ]
        self.fields = {
            "name": forms.CharField(label=_("Name"), max_length=MAX_NAME),
            "body": forms.ChoiceField(
                label=_("Body"), choices=game.system.cast.bodies(game.tables).items()
            ),
            "level": WholeNumberField(
                label=_("Level"),
                help_text=_("3 is an ordinary warrior. The foe is kept as an NPC template."),
                initial=3,
                min_value=LEVELS[0],
                max_value=LEVELS[-1],
            ),
            "weapon": forms.ChoiceField(
                label=_("Weapon"),
                choices=[("", _("Bare hands")), *sorted(weapons, key=lambda w: sort_key(w[1]))],
                required=False,
            ),
        }
        self.add_numbers()

    def clean_name(self) -> str:
        name = cleaned_name(self.fields["name"], self.cleaned_data["name"])
        templates = self.viewer.campaign.characters.filter(kind=Character.Kind.TEMPLATE)
        if templates.filter(folded_name=folded(name)).exists():
            raise forms.ValidationError(_("Another character has this name, perhaps archived."))
        return name

    def action(self) -> Recruit:
        data = self.cleaned_data
        return self.order(quick=QuickFoe(data["name"], data["body"], data["level"], data["weapon"]))


extensions.FORMS |= {"ready": ReadyForm, "quick-foe": QuickFoeForm}
