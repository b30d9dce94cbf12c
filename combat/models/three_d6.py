"""Equipment of the 3d6 system."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.models.equipment import NATURAL, Item
from combat.rules.three_d6 import sheet
from combat.rules.three_d6.tables import DamageType, Kind, Size

SIZES = {
    Size.UNARMED.value: _("unarmed"),
    Size.SMALL.value: _("small"),
    Size.ONE_HANDED.value: _("one-handed"),
    Size.TWO_HANDED.value: _("two-handed"),
}
KINDS = {
    Kind.PIERCING.value: _("piercing"),
    Kind.CUTTING.value: _("cutting"),
    Kind.BLUNT.value: _("blunt"),
}
DAMAGE_TYPES = {
    DamageType.PHYSICAL.value: _("physical"),
    DamageType.ENERGY.value: _("energy"),
    DamageType.MENTAL.value: _("mental"),
}


def _amount(label: str | Promise) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(
        label,  # type: ignore[arg-type]
        default=0,
        validators=[MaxValueValidator(sheet.MAX_TRACK)],
    )


def _count(label: Any, help_text: Any) -> "models.PositiveSmallIntegerField[Any, int | None]":
    limits = [MinValueValidator(1), MaxValueValidator(sheet.MAX_TRACK)]
    return models.PositiveSmallIntegerField(
        label, null=True, blank=True, validators=limits, help_text=help_text
    )


def _condition() -> "models.CharField[str, str]":
    """The key of one of the campaign's conditions."""
    help_text = _("It is put on whoever this weapon wounds.")
    return models.CharField(
        _("condition"), max_length=40, blank=True, default="", help_text=help_text
    )


class MeleeWeapon(Item):
    size = models.CharField(_("size"), max_length=12, choices=SIZES, default="one_handed")
    piercing = models.BooleanField(KINDS["piercing"], default=False)
    cutting = models.BooleanField(KINDS["cutting"], default=False)
    blunt = models.BooleanField(KINDS["blunt"], default=False)
    condition = _condition()

    class Meta:
        verbose_name = _("melee weapon")
        verbose_name_plural = _("melee weapons")

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(kind for kind in Kind if getattr(self, kind))

    def clean(self) -> None:
        if not self.kinds:
            raise ValidationError(
                _("A weapon needs at least one kind: piercing, cutting or blunt.")
            )

    @property
    def can_be_taken(self) -> bool:
        return not self.key.startswith((NATURAL, "venomous-bite"))

    def frozen(self) -> sheet.Melee:
        return sheet.Melee(self.key, self.name_in_play, Size(self.size), self.kinds, self.condition)

    def summary(self) -> str:
        return f"{SIZES[self.size]} · {', '.join(str(KINDS[kind]) for kind in self.kinds)}"


class RangedWeapon(Item):
    life = _amount(_("life"))
    stun = _amount(_("stun"))
    damage_type = models.CharField(
        _("damage type"), max_length=10, choices=DAMAGE_TYPES, default="physical"
    )
    needs_crew = models.BooleanField(_("needs a tripod and a crew"), default=False)
    shots = _count(
        _("shots"), _("Empty if they aren't counted. For a thrown weapon, how many are carried.")
    )
    radius = _count(_("blast radius (m)"), _("Empty if it strikes one target."))
    thrown = models.BooleanField(_("thrown"), default=False)
    condition = _condition()
    reach = _count(_("greatest range (m)"), _("Empty if it has no limit."))
    ignores_cover = models.BooleanField(_("ignores cover"), default=False)

    class Meta:
        verbose_name = _("ranged weapon")
        verbose_name_plural = _("ranged weapons")

    @property
    def can_be_taken(self) -> bool:
        return self.key not in ("mind-blast", "terror")

    @property
    def is_expendable(self) -> bool:
        return sheet.is_grenade(self.frozen())

    def frozen(self) -> sheet.Ranged:
        damage_type = DamageType(self.damage_type)
        return sheet.Ranged(
            self.key,
            self.name,
            self.life,
            self.stun,
            damage_type,
            self.needs_crew,
            self.shots,
            self.radius,
            self.thrown,
            self.condition,
            self.reach,
            self.ignores_cover,
        )

    def summary(self) -> str:
        damage = gettext("%(life)s life, %(stun)s stun") % {"life": self.life, "stun": self.stun}
        crew = f" · {gettext('needs a tripod and a crew')}" if self.needs_crew else ""
        parts = [damage, str(DAMAGE_TYPES[self.damage_type]), *firefight_traits(self.frozen())]
        return " · ".join(parts) + crew


def firefight_traits(weapon: sheet.Ranged) -> list[str]:
    traits = [gettext("thrown")] * weapon.thrown
    if weapon.radius:
        traits.append(gettext("blast of %(metres)s m") % {"metres": weapon.radius})
    if weapon.thrown and weapon.shots:
        traits.append(f"×{weapon.shots}")
    if weapon.reach:
        traits.append(gettext("up to %(metres)s m") % {"metres": weapon.reach})
    return traits + [gettext("ignores cover")] * weapon.ignores_cover


class Armour(Item):
    physical = _amount(DAMAGE_TYPES["physical"])
    energy = _amount(DAMAGE_TYPES["energy"])
    mental = _amount(DAMAGE_TYPES["mental"])

    class Meta:
        verbose_name = _("armour")
        verbose_name_plural = _("armours")

    def frozen(self) -> sheet.Armour:
        protection = sheet.Protection(self.physical, self.energy, self.mental)
        return sheet.Armour(self.name, protection, self.key)

    def summary(self) -> str:
        return f"{self.physical}/{self.energy}/{self.mental}"
