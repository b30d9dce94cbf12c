"""The sentences that tell a blow."""

from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from combat.board.moments import Effect, Moment
from combat.campaign import narration
from combat.campaign.emblems import emblem_named
from combat.encounters.visibility import VisibleFight
from combat.rules.steps import Named, Term, Who

_SHOTS_MISSED = (
    gettext_noop("%(by)s aims at %(target)s and misses"),
    gettext_noop("%(by)s’s shot doesn’t find %(target)s"),
)
_HEADLINES = {
    Effect.TIE: (
        gettext_noop("%(by)s and %(target)s find no opening"),
        gettext_noop("%(by)s and %(target)s are evenly matched"),
    ),
    Effect.MISS: (
        gettext_noop("%(target)s holds %(by)s off"),
        gettext_noop("%(by)s finds no way past %(target)s"),
        gettext_noop("%(by)s goes for %(target)s in vain"),
    ),
    Effect.HARMLESS: (
        gettext_noop("%(by)s hits %(target)s to no effect"),
        gettext_noop("%(target)s shrugs off a hit from %(by)s"),
    ),
    Effect.LIGHT: (
        gettext_noop("%(by)s grazes %(target)s"),
        gettext_noop("%(by)s clips %(target)s"),
    ),
    Effect.HIT: (
        gettext_noop("%(by)s catches %(target)s"),
        gettext_noop("%(by)s strikes %(target)s"),
    ),
    Effect.WOUND: (
        gettext_noop("%(by)s wounds %(target)s"),
        gettext_noop("%(by)s catches %(target)s"),
        gettext_noop("%(by)s draws blood from %(target)s"),
    ),
    Effect.HEAVY: (
        gettext_noop("%(by)s sends %(target)s reeling"),
        gettext_noop("%(by)s tears into %(target)s"),
    ),
    Effect.KNOCKOUT: (
        gettext_noop("%(by)s knocks %(target)s out"),
        gettext_noop("%(by)s knocks %(target)s senseless"),
    ),
    Effect.FALL: (
        gettext_noop("%(by)s brings %(target)s down"),
        gettext_noop("%(by)s fells %(target)s"),
        gettext_noop("%(by)s lays %(target)s low"),
    ),
}
# For the player who deals the blow, and for the one who takes it. Each serves up to its effect.
_TO_A_PLAYER = {
    Effect.TIE: (
        gettext_noop("You and %(target)s find no opening"),
        gettext_noop("You and %(by)s find no opening"),
    ),
    Effect.MISS: (gettext_noop("You miss %(target)s"), gettext_noop("%(by)s misses you")),
    Effect.HARMLESS: (
        gettext_noop("You hit %(target)s to no effect"),
        gettext_noop("You shrug off a hit from %(by)s"),
    ),
    Effect.HIT: (gettext_noop("You hit %(target)s"), gettext_noop("%(by)s hits you")),
    Effect.HEAVY: (gettext_noop("You wound %(target)s"), gettext_noop("%(by)s wounds you")),
    Effect.KNOCKOUT: (
        gettext_noop("You knock %(target)s out"),
        gettext_noop("%(by)s knocks you out"),
    ),
    Effect.FALL: (
        gettext_noop("You bring %(target)s down"),
        gettext_noop("%(by)s brings you down"),
    ),
}
# For a blow from nobody whom the viewer sees: of its target, and to their player.
_FROM_NOWHERE = {
    Effect.HARMLESS: (gettext_noop("%(target)s takes no harm"), gettext_noop("You take no harm")),
    Effect.HEAVY: (gettext_noop("%(target)s is wounded"), gettext_noop("You are wounded")),
    Effect.FALL: (gettext_noop("%(target)s goes down"), gettext_noop("You go down")),
}
# By a weapon's emblem and what it does: "point", "edge", "weight" or "shot". "*" is any.
_STRIKES = {
    "axe *": gettext_noop("an axe blow"),
    "sword edge": gettext_noop("a sword cut"),
    "sword point": gettext_noop("a sword thrust"),
    "sword *": gettext_noop("a sword stroke"),
    "swords edge": gettext_noop("a great sweeping cut"),
    "dagger point": gettext_noop("a stab"),
    "spear point": gettext_noop("a spear thrust"),
    "spear shot": gettext_noop("a hurled spear"),
    "mace *": gettext_noop("a crushing blow"),
    "hammer *": gettext_noop("a crushing blow"),
    "fist *": gettext_noop("a punch"),
    "wolf *": gettext_noop("a bite"),
    "paw *": gettext_noop("a swipe of the claws"),
    "horns *": gettext_noop("a toss of the horns"),
    "arrow shot": gettext_noop("an arrow"),
    "crossbow shot": gettext_noop("a bolt"),
    "blaster shot": gettext_noop("a searing shot"),
    "mind shot": gettext_noop("a psychic assault"),
    "* point": gettext_noop("a thrust"),
    "* edge": gettext_noop("a cut"),
    "* shot": gettext_noop("a shot"),
    "* afar": gettext_noop("an attack from afar"),
    "* blast": gettext_noop("a blast"),
}


def strike(weapon: Named | Term | None, how: str) -> str:
    """Name a blow, such as "a sword cut", by as much as the viewer knows of it."""
    # One who owns no weapon may well be a beast, with no fists.
    unarmed = "fist" if weapon and weapon != Term("no_weapon") else ""
    emblem = emblem_named(weapon.name) if isinstance(weapon, Named) else unarmed
    if emblem == "bow" and how == "point shot":
        emblem = "arrow"
    how = how.rpartition(" ")[2]
    keys = f"{emblem} {how}", f"{emblem} *", f"* {how}"
    return next((_(_STRIKES[key]) for key in keys if key in _STRIKES), _("a blow"))


def headline(moment: Moment, visible: VisibleFight, *, player: int = 0) -> SafeString:
    """Say who did what to whom. It calls the fighter whose id is `player` "you"."""
    by, target, lead = moment.by, moment.target, moment.lead
    if target and moment.strike and not by:
        wordings = next(each for most, each in _FROM_NOWHERE.items() if moment.effect <= most)
        return SafeString(_(wordings[player == target.id]) % {"target": _name(target, visible)})
    if not (by and target and moment.effect):
        return narration.say_html(lead.headline, visible.fight.system, brief=lead.brief)
    if player in (by.id, target.id):
        wordings = next(each for most, each in _TO_A_PLAYER.items() if moment.effect <= most)
        wording = wordings[player == target.id]
    else:
        missed = moment.effect is Effect.MISS and moment.from_afar
        choices = _SHOTS_MISSED if missed else _HEADLINES[moment.effect]
        # The same words for every viewer, and others in the next round.
        wording = choices[(moment.round + sum(map(ord, by.name + target.name))) % len(choices)]
    return SafeString(_(wording) % {"by": _name(by, visible), "target": _name(target, visible)})


def sentence(moment: Moment, visible: VisibleFight, *, player: int = 0) -> SafeString:
    """The headline with the strike that did it."""
    said = headline(moment, visible, player=player)
    if moment.strike and not moment.by:
        return SafeString(f"{said}: {escape(moment.strike)}.")
    if not (moment.by and moment.effect):
        return said
    if moment.hurts and moment.strike:
        names = {"deed": said, "strike": escape(moment.strike)}
        return SafeString(_("%(deed)s with %(strike)s") % names + ".")
    return SafeString(f"{said}.")


def in_full(moment: Moment, visible: VisibleFight) -> SafeString:
    """The sentence, and whatever else the blow did."""
    system = visible.fight.system
    also = [narration.say_html(each.headline, system, brief=each.brief) for each in moment.also]
    return SafeString(" ".join([sentence(moment, visible), *also]))


def notes(moment: Moment) -> str:
    """What else there is to say of a blow, such as "2 blows · a mortal wound · dying"."""
    is_dying = moment.dying and (moment.by or moment.strike)
    return " · ".join([*moment.notes, _("dying")] if is_dying else moment.notes)


def _name(who: Who, visible: VisibleFight) -> str:
    fighter = visible.fighters.get(who.id)
    side = f' class="side-{fighter.side:d}"' if fighter else ""
    return f"<b{side}>{escape(who.name)}</b>"
