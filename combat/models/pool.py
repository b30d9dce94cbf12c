"""Equipment of Megazoria."""

from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.models.equipment import Item
from combat.models.pool_faces import EXAMPLE, KINDS, FacesField, write_faces
from combat.rules.dice import SIDES
from combat.rules.pool import sheet
from combat.rules.pool.tables import MAX_AMOUNT, Key, check_covers
from combat.rules.pool.words import SHOOT, THROW, Design, Distance, Kind, Zone

DISTANCES = {
    Distance.GRAPPLE.value: _("grapple"),
    Distance.SHORT.value: _("short"),
    Distance.MEDIUM.value: _("medium"),
    Distance.LONG.value: _("long"),
}
DESIGNS = {
    Design.SOLID.value: _("solid"),
    Design.LAMINAR.value: _("laminar"),
    Design.PLATES.value: _("plates"),
    Design.SCALES.value: _("scales"),
    Design.MAIL.value: _("mail"),
}
ZONES = {
    Zone.HEAD.value: _("head"),
    Zone.NECK.value: _("neck"),
    Zone.TRUNK.value: _("trunk"),
    Zone.WEAPON_ARM.value: _("weapon arm"),
    Zone.OFF_ARM.value: _("off arm"),
    Zone.BELLY.value: _("belly"),
    Zone.LEAD_LEG.value: _("lead leg"),
    Zone.REAR_LEG.value: _("rear leg"),
}
SHOT_SKILLS = {SHOOT: _("shot"), THROW: _("thrown")}


def _number(label: Any, low: int = 0, high: int = MAX_AMOUNT, **options: Any) -> Any:
    validators = [MinValueValidator(low), MaxValueValidator(high)]
    return models.PositiveSmallIntegerField(label, validators=validators, **options)


def validate_faces(value: Any) -> None:
    try:
        check_covers([face.up_to for face in msgspec.convert(value, list[sheet.Face])], SIDES)
    except ValueError as error:
        raise ValidationError(
            _("The faces must cover the rolls 1 to 6 in order, each roll once.")
        ) from error


def validate_specialities(value: Any) -> None:
    try:
        msgspec.convert(value, list[Key])
    except ValueError as error:
        raise ValidationError(_("Choose specialities from the campaign's skills.")) from error


def reach(weapon: sheet.Weapon) -> str:
    return "–".join(str(DISTANCES[end]) for end in dict.fromkeys([weapon.nearest, weapon.farthest]))


def write_shot(missile: sheet.Missile) -> str:
    bounds = f"{missile.near}/{missile.middle}/{missile.far} m"
    reload = f", {gettext('rounds to reload')}: {missile.reload}" if missile.reload else ""
    return f"{SHOT_SKILLS[missile.skill]} {bounds}, {KINDS[missile.kind]} {missile.potency}{reload}"


class PoolWeapon(Item):
    # Keys of the campaign's skills, so that renaming a skill loses nothing.
    specialities = models.JSONField(
        _("specialities"), default=list, blank=True, validators=[validate_specialities]
    )
    nearest = models.CharField(
        _("nearest distance"), max_length=10, choices=DISTANCES, default="short"
    )
    farthest = models.CharField(
        _("farthest distance"), max_length=10, choices=DISTANCES, default="medium"
    )
    two_handed = models.BooleanField(_("two-handed"), default=False)
    faces = FacesField(
        _("faces"),
        validators=[validate_faces],
        help_text=format_lazy("{} {}", _("Rolls, kind and potency:"), EXAMPLE),
    )
    grip = _number(
        _("grip"), 1, null=True, blank=True, help_text=_("Empty if it can't be taken, like claws.")
    )
    sturdiness = _number(
        _("sturdiness"), 1, null=True, blank=True, help_text=_("Empty if it can't be broken.")
    )
    shot_skill = models.CharField(
        _("shot or thrown"),
        max_length=10,
        choices=SHOT_SKILLS,
        blank=True,
        default="",
        help_text=_("Empty if it is only for melee."),
    )
    shot_speciality = models.CharField(
        _("speciality for shots"), max_length=40, blank=True, default=""
    )
    near = _number(_("near, up to metres"), 1, sheet.MAX_RANGE, null=True, blank=True)
    middle = _number(_("middle, up to metres"), 1, sheet.MAX_RANGE, null=True, blank=True)
    far = _number(_("far, up to metres"), 1, sheet.MAX_RANGE, null=True, blank=True)
    shot_kind = models.CharField(
        _("kind of shot"), max_length=10, choices=KINDS, blank=True, default=""
    )
    shot_potency = _number(_("potency of a shot"), null=True, blank=True)
    reload = _number(_("rounds to reload"), 0, sheet.MAX_RELOAD, null=True, blank=True)
    # A key of the campaign's conditions.
    condition = models.CharField(
        _("condition"),
        max_length=40,
        blank=True,
        default="",
        help_text=_("It is put on whoever this weapon wounds."),
    )

    class Meta:
        verbose_name = _("weapon")
        verbose_name_plural = _("weapons")

    def clean(self) -> None:
        order = list(DISTANCES)
        ends = [order.index(end) for end in (self.nearest, self.farthest) if end in order]
        if ends != sorted(ends):
            raise ValidationError(_("The nearest distance can't be beyond the farthest."))
        bounds = [self.near, self.middle, self.far]
        if not self.shot_skill:
            return
        if None in (*bounds, self.shot_potency) or not self.shot_kind:
            raise ValidationError(
                _("A weapon that is shot or thrown needs its three ranges, a kind and a potency.")
            )
        if bounds != sorted(bounds):
            raise ValidationError(_("The ranges must go from near to far."))

    def missile(self) -> sheet.Missile | None:
        if not self.shot_skill:
            return None
        return sheet.Missile(
            self.shot_skill,
            self.shot_speciality,
            self.near,
            self.middle,
            self.far,
            Kind(self.shot_kind),
            self.shot_potency,
            self.reload or 0,
        )

    @property
    def can_be_taken(self) -> bool:
        return self.grip is not None

    def frozen(self) -> sheet.Weapon:
        return sheet.Weapon(
            self.key,
            self.name_in_play,
            tuple(self.specialities),
            Distance(self.nearest),
            Distance(self.farthest),
            msgspec.convert(self.faces, tuple[sheet.Face, ...]),
            self.two_handed,
            self.grip,
            self.sturdiness,
            self.missile(),
            self.condition,
        )

    def summary(self) -> str:
        weapon = self.frozen()
        hands = f" · {gettext('two-handed')}" if self.two_handed else ""
        if weapon.missile:
            return write_shot(weapon.missile) + hands
        return f"{write_faces(weapon.faces)} · {reach(weapon)}{hands}"


class PoolArmour(Item):
    design = models.CharField(_("design"), max_length=10, choices=DESIGNS, default="solid")
    puncture = _number(KINDS["puncture"], default=0)
    slash = _number(KINDS["slash"], default=0)
    blunt = _number(KINDS["blunt"], default=0)
    head = models.BooleanField(ZONES["head"], default=False)
    neck = models.BooleanField(ZONES["neck"], default=False)
    trunk = models.BooleanField(ZONES["trunk"], default=False)
    weapon_arm = models.BooleanField(ZONES["weapon_arm"], default=False)
    off_arm = models.BooleanField(ZONES["off_arm"], default=False)
    belly = models.BooleanField(ZONES["belly"], default=False)
    lead_leg = models.BooleanField(ZONES["lead_leg"], default=False)
    rear_leg = models.BooleanField(ZONES["rear_leg"], default=False)

    class Meta:
        verbose_name = _("armour")
        verbose_name_plural = _("armours")

    @property
    def covers(self) -> tuple[Zone, ...]:
        return tuple(zone for zone in Zone if getattr(self, zone))

    def clean(self) -> None:
        if not self.covers:
            raise ValidationError(_("Armour must cover at least one zone."))

    def frozen(self) -> sheet.Armour:
        design = Design(self.design)
        return sheet.Armour(
            self.name, design, self.covers, self.puncture, self.slash, self.blunt, self.key
        )

    def summary(self) -> str:
        zones = ", ".join(str(ZONES[zone]) for zone in self.covers)
        covered = gettext("whole body") if len(self.covers) == len(Zone) else zones
        return f"{self.puncture}/{self.slash}/{self.blunt} · {DESIGNS[self.design]} · {covered}"


class Shield(Item):
    block = _number(_("block"), 1, SIDES, default=2)
    absorption = _number(_("absorption"), default=3)

    class Meta:
        verbose_name = _("shield")
        verbose_name_plural = _("shields")

    def frozen(self) -> sheet.Shield:
        return sheet.Shield(self.name, self.block, self.absorption, self.key)

    def summary(self) -> str:
        figures = {"block": self.block, "absorption": self.absorption}
        return gettext("blocks on %(block)s or less, absorbs %(absorption)s") % figures
