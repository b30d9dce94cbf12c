"""The form that asks how many copies of a template a side could face."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from combat.campaign.game import game_of
from combat.encounters.fight import Fight
from combat.odds.sweep import Lineup
from combat.rules.scene import MAX_FIGHTERS, Casting
from combat.rules.seam import standing_sides, with_everyone_revealed


class SweepForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, fight: Fight) -> None:
        super().__init__(data, label_suffix="")
        self.fight, scene = fight, fight.scene
        self.templates = {
            str(character.uid): character
            for character in fight.campaign.characters.filter(
                kind=Character.Kind.TEMPLATE, archived=False
            )
        }
        self.sides = sorted(standing_sides(fight.rules, scene.state, scene.tables))
        copies = Counter(role.character for role in scene.roles)
        players = Counter(
            fighter.side
            for fighter in scene.state.fighters
            if scene.role(fighter.id).casting is Casting.PLAYER
        )
        self.fields["template"] = forms.ChoiceField(
            label=_("NPC template"),
            choices=[(uid, character.name) for uid, character in self.templates.items()],
            initial=max(self.templates, key=lambda uid: copies[uid], default=None),
        )
        self.fields["side"] = forms.TypedChoiceField(
            label=_("Against"),
            choices=[(side, fight.sides[side]) for side in self.sides],
            initial=max(self.sides, key=lambda side: players[side], default=None),
            coerce=int,
        )

    def clean(self) -> None:
        if not self.errors and not self.lineup().room:
            message = _("There is no room: an encounter holds up to %(most)s fighters.")
            raise forms.ValidationError(message % {"most": MAX_FIGHTERS})

    def lineup(self) -> Lineup:
        """Return the fight that the forecast plays, and the copies that the side faces in it."""
        fight, uid, side = self.fight, self.cleaned_data["template"], self.cleaned_data["side"]
        scene, rules = fight.scene, fight.rules
        state = with_everyone_revealed(rules, scene.state, scene.tables)
        foes = [fighter for fighter in state.fighters if fighter.side != side]
        copies = [foe for foe in foes if scene.role(foe.id).character == uid]
        present = sorted(each.id for each in copies if rules.is_standing(each, scene.tables))
        their_side = next((foe.side for foe in (*copies, *foes)), int(side == 0))
        copy = game_of(fight.campaign).entrant(self.templates[uid], side=their_side)
        return Lineup(state, rules.enter(copy, scene.tables), tuple(present))
