"""The turns of a 3d6 fight, blow by blow."""

from django.utils.translation import gettext as _

from combat.board import telling
from combat.board.moments import Effect, Moment, Teller, argument, step_argument
from combat.encounters.visibility import Result, VisibleFight
from combat.rules.three_d6 import Kind

ATTACKS = {"hit", "hit.felt", "soaked", "miss", "blast.caught", "blast.felt"}
# Harm from nobody whom the viewer sees.
HARMS = {"hit.unseen", "damaged", "suffers"}
HOW = {Kind.PIERCING: "point", Kind.CUTTING: "edge", Kind.BLUNT: "weight"}
MARGINS = "margin.hit", "margin.miss"


class ThreeD6Teller(Teller):
    def takes(self, result: Result) -> bool:
        key = result.headline.key
        if key not in ATTACKS | HARMS:
            return False
        target, effect = argument(result, "target"), _effect(result)
        self.blow = self.tell(Moment(result, self.round, None, target, effect, results=[result]))
        if key in ATTACKS:
            _describe(self.blow, result, self.visible)
        return True


def _effect(result: Result) -> Effect:
    key, life, stun = result.headline.key, argument(result, "life"), argument(result, "stun")
    if key == "miss":
        return Effect.MISS
    if result.brief:
        return Effect.HARMLESS if key == "soaked" else Effect.HIT
    if not life:
        return Effect.HIT if stun else Effect.HARMLESS
    left, stun_left = (step_argument([result], ["left"], each) or 0 for each in ("life", "stun"))
    if 5 * life < left:
        return Effect.LIGHT if 3 * stun < stun_left else Effect.HIT
    return Effect.HEAVY if life >= left else Effect.WOUND


def _describe(blow: Moment, result: Result, visible: VisibleFight) -> None:
    key, rolls = result.headline.key, result.headline.rolls
    blow.by = argument(result, "attacker")
    blow.from_afar = step_argument([result], ["range"], "base") is not None
    blow.dice = (*rolls, None, None)[0], (*rolls, None, None)[1]
    blow.scores = (
        step_argument([result], MARGINS, "total"),
        step_argument([result], MARGINS, "against"),
    )
    weapon = argument(result, "weapon") if blow.by and visible.knows(blow.by.id) else None
    kind = step_argument([result], ["damage.kind"], "kind")
    # An unknown weapon may be a mind, which fires no shot.
    ranged = "shot" if weapon else "afar"
    how = "blast" if "blast" in key else ranged if blow.from_afar else kind and HOW[kind.key]
    blow.strike = telling.strike(weapon, how or "") if weapon or how else ""
    if blow.hurts and not result.brief:
        harm = {name: argument(result, name) for name in ("life", "stun")}
        wordings = {"life": _("%(life)s life"), "stun": _("%(stun)s stun")}
        blow.notes.append(", ".join(wordings[name] % harm for name in harm if harm[name]))
