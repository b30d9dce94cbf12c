"""The wording of what happens in a Megazoria fight."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from combat.campaign import between_fights, difficulty, something_else, tactics
from combat.campaign import messages as common
from combat.campaign.messages import Message
from combat.field import messages as field_messages
from combat.lib.text import Text
from combat.systems.pool.refusals import REFUSALS


def _about(topic: str, texts: dict[str, Text]) -> dict[str, Message]:
    return {
        key: Message(text, topic=topic, signed=("change", "modifier"))
        for key, text in texts.items()
    }


_HEADLINES = {
    "declared": Message(
        _("%(fighter)s goes for %(foe)s: %(characteristic)s + %(skill)s, with %(weapon)s."),
        _("%(fighter)s goes for %(foe)s."),
        topic="exchange",
        tone="quiet",
    ),
    "holds_back": Message(
        _("%(fighter)s holds back: %(characteristic)s + %(skill)s, with %(weapon)s."),
        _("%(fighter)s holds back."),
        topic="melee",
        tone="quiet",
    ),
    "shot.declared": Message(
        _("%(fighter)s takes aim at %(foe)s: %(characteristic)s + %(skill)s, with %(weapon)s."),
        _("%(fighter)s takes aim at %(foe)s."),
        topic="shots",
        tone="quiet",
    ),
    "turns.held": Message(
        _("%(foe)s keeps %(fighter)s from attacking %(other)s, so the two of them fight."),
        topic="melee",
        tone="quiet",
    ),
    "turns.no_shot": Message(
        _("%(fighter)s has no shot at %(other)s, and aims at %(foe)s instead."),
        topic="shots",
        tone="quiet",
    ),
    "turns.unseen": Message(
        _("%(fighter)s can’t see %(other)s, and turns on %(foe)s."), topic="melee", tone="quiet"
    ),
    "turns.too_far": Message(
        _("%(fighter)s can’t attack %(other)s this round."), topic="melee", tone="quiet"
    ),
    "evades": Message(
        _(
            "%(fighter)s tries to evade %(foe)s: %(dice)sd6 at %(threshold)s+. Successes: "
            "%(successes)s."
        ),
        topic="shots",
        tone="quiet",
    ),
    "evades.not": Message(
        _("%(fighter)s has no dice with which to evade %(foe)s."), topic="shots", tone="quiet"
    ),
    "shot.hits": Message(
        _("The shot of %(fighter)s hits %(foe)s (%(own)s to %(other)s)."),
        _("The shot of %(fighter)s hits %(foe)s."),
        topic="shots",
    ),
    "shot.misses": Message(
        _("The shot of %(fighter)s misses %(foe)s (%(own)s to %(other)s)."),
        _("The shot of %(fighter)s misses %(foe)s."),
        topic="shots",
    ),
    "reloads": Message(
        _("%(fighter)s reloads. Rounds to go: %(rounds)s."),
        _("%(fighter)s reloads."),
        topic="shots",
        tone="quiet",
    ),
    "closes": Message(
        _("%(fighter)s closes on %(foe)s: they are %(metres)s m apart."),
        topic="shots",
        tone="quiet",
    ),
    "condition.tires": Message(
        _("%(fighter)s (%(name)s): fatigue +%(amount)s, to %(fatigue)s."),
        topic="conditions",
        tone="quiet",
    ),
    "blow_dice": Message(_("%(fighter)s has rolled real dice for their spend."), tone="quiet"),
    "whole.roll_all": Message(_("The rolls of round %(round)s.")),
    "whole.resolve": Message(_("The whole resolution of round %(round)s.")),
    "called": Message(_("Declarations are closed."), tone="quiet"),
    "rolled": Message(
        ngettext_lazy(
            "%(fighter)s rolls %(successes)s success.",
            "%(fighter)s rolls %(successes)s successes.",
            "successes",
        ),
        topic="exchange",
        tone="quiet",
    ),
    "mended": Message(
        ngettext_lazy(
            "The roll of %(fighter)s is corrected: %(successes)s success.",
            "The roll of %(fighter)s is corrected: %(successes)s successes.",
            "successes",
        ),
        _("The roll of %(fighter)s is corrected."),
        topic="exchange",
    ),
    "exchange.won": Message(
        _("%(fighter)s beats %(foe)s by %(margin)s (%(own)s to %(other)s)."),
        _("%(fighter)s beats %(foe)s."),
        topic="exchange",
    ),
    "exchange.tied": Message(
        _("%(fighter)s and %(foe)s tie at %(own)s."),
        _("%(fighter)s and %(foe)s tie."),
        topic="exchange",
    ),
    "exchange.held_off": Message(
        _("%(foe)s holds off %(fighter)s (%(other)s to %(own)s)."),
        _("%(foe)s holds off %(fighter)s."),
        topic="melee",
    ),
    "initiative.won": Message(
        _("%(fighter)s wins the initiative over %(foe)s."), topic="initiative"
    ),
    "initiative.tied": Message(
        _("The initiative between %(fighter)s and %(foe)s is not decided."),
        topic="initiative",
        tone="quiet",
    ),
    "opened": Message(_("The side of %(fighter)s opened hostilities."), topic="initiative"),
    "all_in": Message(
        _("%(fighter)s goes all in against %(foe)s! Successes for each: %(successes)s."),
        topic="initiative",
    ),
    "all_in.declined": Message(
        _("%(fighter)s lets the tie with %(foe)s stand."), topic="initiative", tone="quiet"
    ),
    "spent": Message(
        _("%(fighter)s spends %(cost)s of %(successes)s against %(foe)s."),
        topic="spending",
        tone="quiet",
    ),
    "check.passed": Message(
        _("%(fighter)s passes a check (%(tested)s) at %(difficulty)s+. Successes: %(successes)s."),
        _("%(fighter)s passes a check."),
        topic="sheet",
        tone="good",
    ),
    "check.failed": Message(
        _("%(fighter)s fails a check (%(tested)s) at %(difficulty)s+."),
        _("%(fighter)s fails a check."),
        topic="sheet",
        tone="bad",
    ),
    "blow": Message(
        _("%(fighter)s hits %(target)s (%(zone)s): %(severity)s wound."),
        _("%(fighter)s wounds %(target)s (%(zone)s)."),
        topic="wounds",
        tone="good",
        unseen="direct",
    ),
    "blow.harmless": Message(
        _("%(fighter)s hits %(target)s (%(zone)s), but does no harm."),
        _("%(fighter)s hits %(target)s (%(zone)s), but does no harm."),
        topic="protection",
    ),
    "direct": Message(
        _("%(target)s takes a blow (%(zone)s): %(severity)s wound."),
        _("%(target)s takes a wound (%(zone)s)."),
        topic="wounds",
        tone="good",
    ),
    "direct.harmless": Message(
        _("%(target)s takes a blow (%(zone)s), which does no harm."),
        _("%(target)s takes a blow (%(zone)s), which does no harm."),
        topic="protection",
    ),
    "drops_weapon": Message(_("%(fighter)s drops their weapon."), topic="wounds", tone="bad"),
    "loses_shield": Message(
        _("%(fighter)s can no longer hold their shield."), topic="wounds", tone="bad"
    ),
    "lamed": Message(
        _("%(fighter)s can no longer change the distance."), topic="wounds", tone="bad"
    ),
    "is_grounded": Message(_("%(fighter)s can no longer fly."), topic="creatures", tone="bad"),
    "out": Message(_("%(fighter)s is out of the fight."), topic="wounds", tone="bad"),
    "dying": Message(_("%(fighter)s falls, dying."), topic="wounds", tone="bad"),
    "tiring": Message(
        _("Fatigue +%(added)s for everyone who fought."), topic="fatigue", tone="quiet"
    ),
    "spent_out": Message(_("%(fighter)s is too tired to go on."), topic="fatigue", tone="bad"),
    "ruled": Message(
        _("The GM makes a ruling on %(fighter)s."),
        _("The GM makes a ruling on %(fighter)s."),
        topic="exchange",
        tone="quiet",
    ),
    "corrected": Message(
        ngettext_lazy(
            "The wounds of %(fighter)s go from %(old)s point to %(points)s.",
            "The wounds of %(fighter)s go from %(old)s points to %(points)s.",
            "old",
        ),
        _("The GM changes the wounds of %(fighter)s."),
        topic="wounds",
    ),
}

MESSAGES = (
    common.MESSAGES
    | field_messages.MESSAGES
    | tactics.MESSAGES
    | between_fights.MESSAGES
    | between_fights.about_recovery(
        {
            "days.care": _("With care, each day counts %(times)s times."),
            "days.wound_gone": _("The %(old)s wound (%(zone)s) heals."),
            "days.wound_eased": _(
                "The %(old)s wound (%(zone)s) is now %(new)s. Days of rest to mend further: "
                "%(left)s."
            ),
            "days.wound_mending": _(
                "The %(old)s wound (%(zone)s) stays. Days of rest to mend further: %(left)s."
            ),
        }
    )
    | REFUSALS
    | _HEADLINES
    | _about(
        "exchange",
        {
            "pool": _("%(characteristic)s %(score)s + %(skill)s %(level)s = %(dice)s"),
            "pool.bare": _("%(characteristic)s %(score)s"),
            "pool.wounds": _("Wounds %(change)s = %(dice)s"),
            "pool.fatigue": _("Fatigue %(change)s = %(dice)s"),
            "pool.crowd": _("Extra foes %(change)s = %(dice)s"),
            "pool.modifier": _("The GM's modifier %(change)s = %(dice)s"),
            "pool.floor": _("A pool is never under one die."),
            "pool.advantage": _("Advantage over %(foe)s: %(change)s"),
            "threshold": _("%(skill)s %(own)s against %(skill)s %(other)s: %(threshold)s+"),
            "threshold.ruled": _("Raised by the GM: %(threshold)s+"),
            "threshold.distance": _("Wrong distance (%(distance)s) for %(weapon)s: %(threshold)s+"),
            "threshold.capped": _("A 6 always succeeds."),
            "successes": _(
                "Against %(foe)s, %(dice)sd6 at %(threshold)s+. Successes: %(successes)s."
            ),
            "imposed_on_all": _("The GM has everyone fight with %(characteristic)s."),
            "imposed_on_none": _("Everyone chooses their characteristic again."),
            "ruling.raised": _("Threshold raised"),
            "ruling.not_raised": _("No penalty for distance"),
            "ruling.allowed": _("Speciality allowed with any weapon"),
            "ruling.forbidden": _("Speciality forbidden"),
            "ruling.characteristic": _("Must use %(characteristic)s"),
            "ruling.dice": _("Dice %(change)s"),
            "ruling.height": _("Strikes %(height)s"),
            "ruling.lifted": _("Back to the usual rules"),
            "ruling.mounted": _("Mounted"),
            "ruling.on_foot": _("On foot"),
            "ruling.fatigue": _("Fatigue goes from %(old)s to %(fatigue)s"),
            "ruling.rearmed": _("Gets their weapons back"),
        },
    )
    | _about(
        "initiative",
        {
            "initiative.taken": _("%(fighter)s takes the initiative."),
            "placed": _("Distance between %(fighter)s and %(foe)s: %(distance)s."),
            "placed.advantage": _("%(fighter)s has the advantage."),
            "placed.initiative": _("%(fighter)s has the initiative."),
        },
    )
    | _about(
        "spending",
        {
            "plan.dominate": _("Dominate: %(move)s"),
            "plan.other": _("Dominate: “%(words)s”"),
            "plan.check": _("…if a check at %(difficulty)s+ succeeds"),
            "plan.take": _("Disarm: take the weapon, +%(improvements)s"),
            "plan.break": _("Disarm: break the weapon, +%(improvements)s"),
            "plan.hit": _("Hit: power %(power)s, precision %(precision)s"),
            "plan.hit_controlled": _(
                "Hit: power %(power)s, precision %(precision)s, weapon control"
            ),
            "dominate.close_in": _("%(fighter)s closes in on %(foe)s. Distance: %(distance)s."),
            "dominate.back_off": _("%(fighter)s backs off from %(foe)s. Distance: %(distance)s."),
            "dominate.position": _("%(fighter)s wins the better position against %(foe)s."),
            "dominate.impose": _(
                "%(fighter)s presses %(foe)s to fight with %(characteristic)s next round."
            ),
            "dominate.spook": _("%(fighter)s spooks the mount of %(foe)s, who is now on foot."),
            "dominate.tire": _("%(fighter)s wears down %(foe)s: +%(amount)s fatigue."),
            "dominate.pick_up": _("%(fighter)s picks up their weapon."),
            "dominate.stand_up": _("%(fighter)s stands up."),
            "dominate.break_away": _("%(fighter)s breaks away from %(foe)s."),
            "dominate.grab": _("%(fighter)s grabs %(foe)s."),
            "dominate.knock_down": _("%(fighter)s knocks %(foe)s down."),
            "dominate.break_free": _("%(fighter)s breaks free."),
            "dominate.other": _("%(fighter)s dominates %(foe)s: “%(words)s”"),
            "dominate.failed": _(
                "%(fighter)s fails to dominate %(foe)s (%(move)s), and the success is lost."
            ),
            "take.done": _("%(fighter)s disarms %(foe)s."),
            "take.failed": _("%(fighter)s fails to disarm %(foe)s."),
            "take.sum": _(
                "%(roll)s + %(improvements)s = %(total)s, against grip %(needed)s (%(weapon)s)"
            ),
            "break.done": _("%(fighter)s breaks the weapon of %(foe)s."),
            "break.failed": _("%(fighter)s fails to break the weapon of %(foe)s."),
            "break.sum": _(
                "%(roll)s + %(improvements)s = %(total)s, against sturdiness %(needed)s "
                "(%(weapon)s)"
            ),
        },
    )
    | _about(
        "weapons",
        {
            "face": _("%(weapon)s: %(kind)s"),
            "face.chosen": _("%(weapon)s: %(kind)s, by weapon control"),
            "potency": _(
                "Potency: %(face)s from the weapon + %(strength)s from strength + %(power)s from "
                "power = %(potency)s"
            ),
            "direct.dealt": _("The GM's blow: %(kind)s, potency %(potency)s"),
        },
    )
    | _about(
        "location",
        {
            "location": _("Location %(total)s: %(zone)s"),
            "location.above": _("From above: one more die, and the highest must be kept."),
            "location.below": _("From below: one more die, and the lowest must be kept."),
            "location.aimed": _("The pair nearest the aim (%(zone)s) counts."),
        },
    )
    | _about(
        "protection",
        {
            "shield.blocks": _(
                "%(shield)s blocks on %(block)s or less, and absorbs %(absorbed)s: potency "
                "%(potency)s"
            ),
            "shield.missed": _("%(shield)s blocks on %(block)s or less: not in the way"),
            "armour.always": _("%(armour)s can't be bypassed by this kind of blow (%(kind)s)"),
            "armour.bypassed": _("%(armour)s is bypassed on %(needed)s+: the blow finds a gap"),
            "armour.holds": _("%(armour)s is bypassed on %(needed)s+: it holds"),
            "armour.ignored": _("It goes past shield, armour and hide."),
            "armour.absorbs": _("%(armour)s absorbs %(absorbed)s: potency %(potency)s"),
        },
    )
    | _about(
        "wounds",
        {
            "wound": _(
                "Potency %(potency)s; zone (%(zone)s) %(modifier)s = %(total)s: %(severity)s wound"
            ),
            "wound.limb": _(
                "Potency %(potency)s; zone (%(zone)s) %(modifier)s = %(total)s: mortal, which "
                "on a limb counts as critical"
            ),
            "wound.sized": _(
                "Potency %(potency)s; zone (%(zone)s) %(modifier)s; size %(change)s = %(total)s: "
                "%(severity)s wound"
            ),
            "wound.sized.limb": _(
                "Potency %(potency)s; zone (%(zone)s) %(modifier)s; size %(change)s = %(total)s: "
                "mortal, which on a limb counts as critical"
            ),
            "wound.none": _("Potency %(potency)s: no wound"),
            "wound.points": _(
                "Wound points +%(points)s: %(total)s of %(limit)s. Dice lost: %(dice)s."
            ),
        },
    )
    | _about(
        "shots",
        {
            "shot.range": _("%(metres)s m (%(band)s), with %(skill)s: %(threshold)s+"),
            "shot.mounted": _("From a mount: %(threshold)s+"),
            "shot.into_melee": _("The target is in melee: %(threshold)s+"),
            "shot.potency": _(
                "Potency: %(weapon)s from the weapon + %(strength)s from strength − %(lost)s for "
                "range = %(potency)s"
            ),
            "shot.blow": _("The shot: %(kind)s, potency %(potency)s"),
            "evasion.reflexes": _(
                "To evade, %(characteristic)s %(score)s less lost dice: %(dice)s"
            ),
            "evasion.unaware": _("Unaware: no reflexes to evade with"),
            "evasion.cover": _("To evade, %(cover)s: %(change)s"),
        },
    )
    | _about(
        "conditions",
        {
            "pool.condition": _("%(name)s %(change)s = %(dice)s"),
            "threshold.condition": _("%(name)s %(change)s: %(threshold)s+"),
            "condition.blow": _("%(name)s: a blunt blow of potency %(potency)s"),
        },
    )
    | difficulty.MESSAGES
    | _about(
        difficulty.TOPIC,
        {
            "pool.tougher": _("Tougher %(change)s = %(dice)s"),
            "pool.weaker": _("Weaker %(change)s = %(dice)s"),
        },
    )
    | something_else.MESSAGES
    | _about(something_else.TOPIC, {"pool.helped": _("Help %(change)s = %(dice)s")})
    | _about(
        "surprise",
        {
            "threshold.surprised": _(
                "Surprised: reflexes alone at %(threshold)s+, and a win only holds the foe off"
            )
        },
    )
    | _about(
        "fatigue",
        {
            "fatigue": _("%(fighter)s: %(fatigue)s of %(limit)s. Dice lost: %(dice)s."),
        },
    )
)
