"""Why Megazoria refuses an action or a table."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from combat.campaign.messages import Message

_REASONS = {
    "phase.not_begun": _("The fight has not begun."),
    "roll.all_claimed": _("Everyone left is rolling their own dice. Wait, or type them in."),
    "phase.declare": _("Not yet: some fighters are still declaring."),
    "phase.roll": _("Declarations are closed, and the dice are being rolled."),
    "phase.spend": _("The dice are down. It is time to spend successes."),
    "phase.over": _("There is nobody left to fight."),
    "declare.out": _("%(fighter)s is out of the fight."),
    "declare.no_foe": _("Choose a foe who is still standing."),
    "declare.weapon": _("%(fighter)s doesn't have that weapon to hand."),
    "declare.untrained": _("%(fighter)s can't fight with that skill."),
    "declare.unsuited": _(
        "The speciality %(skill)s is no use with %(weapon)s. Choose another skill or weapon."
    ),
    "declare.forbidden": _("The GM has forbidden the speciality %(skill)s for now."),
    "characteristic.lacking": _("%(fighter)s doesn't have that characteristic."),
    "characteristic.unknown": _("This campaign has no such characteristic."),
    "skill.unknown": _("This campaign has no such skill."),
    "check.difficulty": _("A difficulty is from %(low)s to %(high)s."),
    "roll.not_due": _("%(fighter)s has nothing to roll now."),
    "mend.no_roll": _(
        "%(fighter)s hasn't rolled this round. To correct a roll of the last round, undo it."
    ),
    "initiative.not_in_doubt": _("Those two have no tie that waits for an initiative roll."),
    "successes.or_face": _(
        "Is “1” the face of the die, or one success? Type “1.” for the face, or “=1” for one "
        "success."
    ),
    "successes.and_faces": _("Type either the dice or the number of successes, not both."),
    "successes.out_of_range": _("Successes must be a whole number from 0 to %(most)s."),
    "successes.ambiguous": _(
        "The roll of %(fighter)s counts differently against each foe, so type the dice themselves."
    ),
    "all_in.not_offered": _("%(fighter)s can't go all in: that takes a tie, and the initiative."),
    "spend.nothing_won": _("%(fighter)s has no successes to spend."),
    "spend.already": _("%(fighter)s has already declared a spend."),
    "spend.rival_first": _("After going all in, the rival declares first."),
    "spend.negative": _("Successes can't be spent in negative numbers."),
    "spend.too_much": ngettext_lazy(
        "That costs %(cost)s success, and the margin is only %(successes)s.",
        "That costs %(cost)s successes, and the margin is only %(successes)s.",
        "cost",
    ),
    "spend.once_only": _("This can be done only once in a spend: %(move)s."),
    "spend.both_ways": _("Either close in or back off, not both."),
    "spend.no_such_distance": _("The distance can't change that far."),
    "spend.lame": _("%(fighter)s is too badly hurt to change the distance."),
    "spend.has_position": _("%(fighter)s already has the better position, and it doesn't stack."),
    "spend.no_mount": _("%(foe)s has no mount to spook."),
    "spend.nothing_dropped": _("%(fighter)s has no such weapon on the ground."),
    "spend.impose_what": _("Choose the characteristic to impose."),
    "spend.say_what": _("Say what the fighter tries, in up to %(most)s characters."),
    "spend.nothing_to_take": _("%(foe)s holds nothing that can be taken."),
    "spend.nothing_to_break": _("%(foe)s holds nothing that can be broken."),
    "spend.one_face": _("Weapon control needs a weapon with several faces."),
    "spend.no_such_face": _("The weapon has no such face."),
    "spend.no_such_zone": _("%(foe)s has no such zone to aim at."),
    "bodies.human": _("The human body has its own tables: Locations and Zones."),
    "bodies.uncovered": _(
        "%(body)s: each zone must go up to a different roll, and one of them up to %(roll)s."
    ),
    "declare.too_many": _("%(fighter)s can't attack that many at once. The most is %(most)s."),
    "declare.pinned": _("%(fighter)s is engaged, and can't leave for a foe who is out of reach."),
    "shot.engaged": _("%(fighter)s is engaged in melee, and can't shoot."),
    "shot.nothing": _("%(fighter)s has nothing to shoot or throw with that weapon."),
    "shot.too_far": _("%(foe)s is out of range: that weapon reaches %(metres)s m."),
    "shot.covered": _("%(foe)s is in total cover, and can't be shot at."),
    "spend.shot": _("A shot is one hit, and further successes buy only precision."),
    "spend.standing": _("%(fighter)s is already standing."),
    "spend.held": _("%(fighter)s can't move now."),
    "spend.no_field": _("Breaking away needs both fighters on the field."),
    "number.out_of_range": _("Enter a whole number from %(low)s to %(high)s."),
    "pair.same": _("Choose two different fighters."),
    "pair.outsider": _("Only one of the two can hold the advantage or the initiative."),
    "side.empty": _("That side has no fighters."),
    "health.too_many": _("A sheet holds at most %(most)s wounds."),
    "reach.backwards": _("The nearest distance can't be beyond the farthest."),
    "rolls.uncovered": _("Every roll needs a result, so the last row must go up to %(roll)s."),
    "rows.repeated": _("“%(name)s” repeats the name or the key of another row."),
    "rows.needed": _(
        "The rules need the row with the key “%(row)s”. It can be renamed, but not removed."
    ),
    "skills.fight_is_general": _("Fight is the general skill, and can't be a speciality."),
    "skills.unarmed_needs_speciality": _(
        "Only a speciality can suit bare hands, and “%(skill)s” isn't one."
    ),
}

REFUSALS = {key: Message(text) for key, text in _REASONS.items()}
