"""The 3d6 system in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from combat.campaign import between_fights, difficulty, something_else, tactics
from combat.campaign import messages as common
from combat.campaign.messages import Message
from combat.field import messages as field_messages
from combat.lib.text import Text
from combat.models.three_d6 import DAMAGE_TYPES, KINDS, SIZES
from combat.rules.three_d6.tables import Soak

TERMS: dict[str, Text] = {
    **common.TERMS,
    **tactics.TERMS,
    **something_else.TERMS,
    **between_fights.TERMS,
    **SIZES,
    **KINDS,
    **DAMAGE_TYPES,
    "physique": _("physique"),
    "strength": _("strength"),
    "agility": _("agility"),
    "endurance": _("endurance"),
    "intuition": _("intuition"),
    "vac": _("melee attack"),
    "vad": _("ranged attack"),
    "life": _("life"),
    "stun": _("stun"),
    "stun_short": pgettext_lazy("beside a narrow bar", "Stun"),
    "natural_physical": _("physical defence"),
    "natural_energy": _("energy defence"),
    "natural_mental": _("mental defence"),
    "shot": _("shoot"),
    "no_weapon": _("no weapon"),
    "skills": _("skills"),
    "melee": _("melee weapons"),
    "ranged": _("ranged weapons"),
    "wielded": _("weapon in hand"),
    "armour": _("armour"),
    "aimed_at": _("aimed at"),
    "unmeasured": _("distance not set"),
    "throw": pgettext_lazy("a way to attack", "throw"),
    Soak.USUAL: _("as usual"),
    Soak.PAST_ARMOUR: _("past armour"),
    Soak.UNSOAKED: _("unsoaked"),
    "direction.1": _("beyond its mark"),
    "direction.2": _("beyond its mark and to the right"),
    "direction.3": _("short of its mark and to the right"),
    "direction.4": _("short of its mark"),
    "direction.5": _("short of its mark and to the left"),
    "direction.6": _("beyond its mark and to the left"),
}

HEADLINES = {
    "hit": Message(
        _("%(attacker)s hits %(target)s (%(weapon)s): %(life)s life, %(stun)s stun."),
        brief=_("%(attacker)s hits %(target)s."),
        felt="hit.felt",
        unseen="hit.unseen",
        tone="good",
    ),
    "hit.felt": Message(
        _("%(attacker)s hits %(target)s: %(life)s life, %(stun)s stun."), tone="good"
    ),
    "hit.unseen": Message(_("%(target)s takes %(life)s life, %(stun)s stun."), tone="good"),
    "soaked": Message(
        _("%(attacker)s hits %(target)s (%(weapon)s), but nothing gets through."),
        brief=_("%(attacker)s hits %(target)s, but nothing gets through."),
    ),
    "miss": Message(
        _("%(attacker)s misses %(target)s (%(weapon)s)."),
        brief=_("%(attacker)s misses %(target)s."),
    ),
    "damaged": Message(
        _("%(target)s takes damage (%(type)s): %(life)s life, %(stun)s stun."),
        brief=_("%(target)s takes damage (%(type)s)."),
        tone="good",
    ),
    "suffers": Message(
        _("%(target)s suffers from “%(name)s”: %(life)s life, %(stun)s stun."),
        brief=_("%(target)s suffers from “%(name)s”."),
    ),
    "blast.hit": Message(
        _("The blast from %(attacker)s (%(weapon)s) is on its mark."),
        brief=_("The blast from %(attacker)s is on its mark."),
    ),
    "blast.miss": Message(
        _("The blast from %(attacker)s (%(weapon)s) lands %(metres)s m %(direction)s."),
        brief=_("The blast from %(attacker)s lands %(metres)s m %(direction)s."),
    ),
    "blast.caught": Message(
        _("%(target)s is caught in the blast: %(life)s life, %(stun)s stun."),
        brief=_("%(target)s is caught in the blast."),
        felt="blast.felt",
        unseen="hit.unseen",
        tone="good",
    ),
    "blast.felt": Message(
        _("%(target)s is caught in the blast: %(life)s life, %(stun)s stun."), tone="good"
    ),
    "aims": Message(_("%(fighter)s takes aim at %(target)s."), topic="firefights"),
    "reloads": Message(_("%(fighter)s reloads."), topic="firefights"),
    "stands": Message(_("%(fighter)s stands up."), topic="conditions"),
    "turn.lost": Message(_("%(fighter)s loses the turn: %(name)s."), topic="conditions"),
    "dying": Message(_("%(fighter)s is dying."), topic="turns", tone="bad"),
    "unconscious": Message(_("%(fighter)s falls unconscious."), topic="turns", tone="bad"),
    "initiative": Message(_("%(fighter)s: initiative %(total)s."), tone="quiet"),
    "passed": Message(_("%(fighter)s passes."), tone="quiet"),
    "wields": Message(
        _("%(fighter)s changes weapon: %(weapon)s."),
        brief=_("%(fighter)s changes weapon."),
        topic="turns",
    ),
    "reordered": Message(_("%(fighter)s is moved in the turn order."), topic="turns", tone="quiet"),
    "corrected": Message(
        _("%(fighter)s: life %(old_life)s → %(life)s, stun %(old_stun)s → %(stun)s."),
        brief=_("The GM corrects the health of %(fighter)s."),
        topic="turns",
    ),
    "recounted": Message(
        _("%(fighter)s now has %(left)s left: %(weapon)s."), topic="firefights", tone="quiet"
    ),
    "check.passed": Message(
        _("%(fighter)s passes a check (%(skill)s): %(total)s against %(against)s."),
        brief=_("%(fighter)s passes a check."),
        tone="good",
    ),
    "check.failed": Message(
        _("%(fighter)s fails a check (%(skill)s): %(total)s against %(against)s, and needed more."),
        brief=_("%(fighter)s fails a check."),
    ),
}

# By the topic of the reference that explains them.
ARITHMETIC: dict[str, dict[str, Text]] = {
    "sheet": {
        "vac": _("VAC = (strength %(first)s + agility %(second)s) / 2 = %(value)s"),
        "vdc": _("VDC = agility %(agility)s"),
        "vad": _("VAD = (agility %(first)s + intuition %(second)s) / 2 = %(value)s"),
        "vdd": _("VDD for intuition %(intuition)s = %(value)s"),
        "rounded": _("%(exact)s is rounded to %(value)s"),
    },
    "attacks": {
        "attack.melee": _("Attack: %(roll)s + VAC %(value)s = %(total)s"),
        "attack.ranged": _("Attack: %(roll)s + VAD %(value)s = %(total)s"),
        "attack.modifier": _("The GM's modifier of %(modifier)s makes it %(total)s"),
        "defence.melee": _("Defence: %(roll)s + VDC %(value)s = %(total)s"),
        "range": _("At %(metres)s m the base is %(base)s"),
        "defence.ranged": _("Defence: base %(base)s + VDD %(value)s = %(total)s"),
        "margin.hit": _("Margin: %(total)s − %(against)s = %(margin)s, a hit"),
        "margin.miss": _("Margin: %(total)s − %(against)s = %(margin)s, a miss"),
    },
    "damage": {
        "damage.margin": _("A margin of %(margin)s deals %(life)s life, %(stun)s stun"),
        "damage.physique": _(
            "Physique %(own)s against %(other)s, %(bonus)s: %(life)s life, %(stun)s stun"
        ),
        "damage.size": _("Size (%(size)s), %(bonus)s: %(life)s life, %(stun)s stun"),
        "damage.floor": _("Damage stops at 0: %(life)s life, %(stun)s stun"),
        "damage.kind": _(
            "Kind (%(kind)s), ×%(life_factor)s and ×%(stun_factor)s: %(life)s life, %(stun)s stun"
        ),
        "damage.rounded": _("Rounded: %(life)s life, %(stun)s stun"),
        "damage.weapon": _(
            "%(weapon)s adds %(weapon_life)s/%(weapon_stun)s: %(life)s life, %(stun)s stun"
        ),
        "damage.direct": _("The GM deals %(life)s life, %(stun)s stun"),
    },
    "conditions": {
        "condition.modifier": _("%(name)s, %(modifier)s, makes it %(total)s"),
        "damage.condition": _("“%(name)s” deals %(life)s life, %(stun)s stun"),
    },
    "firefights": {
        "attack.aimed": _("Aiming, %(modifier)s, makes it %(total)s"),
        "attack.high_ground": _("High ground, %(modifier)s, makes it %(total)s"),
        "defence.cover.partial": _("Partial cover, %(modifier)s, makes it %(total)s"),
        "defence.cover.good": _("Good cover, %(modifier)s, makes it %(total)s"),
        "defence.cover.nearly_total": _("Nearly total cover, %(modifier)s, makes it %(total)s"),
        "blast.no_defence": _("No VDD counts against a blast"),
        "blast.scatter": _("Missed by %(missed)s, it lands %(metres)s m away"),
        "blast.alone": _("On a miss it deals its own damage alone: %(life)s life, %(stun)s stun"),
        "blast.cover": _("With %(cover)s, %(bonus)s: %(life)s life, %(stun)s stun"),
        "blast.sheltered": _("Total cover stops it all"),
    },
    difficulty.TOPIC: {
        "total.tougher": _("Tougher, %(modifier)s, makes it %(total)s"),
        "total.weaker": _("Weaker, %(modifier)s, makes it %(total)s"),
    },
    "surprise": {"defence.surprised": _("Surprise, %(modifier)s, makes it %(total)s")},
    something_else.TOPIC: {"helped": _("Help, %(modifier)s, makes it %(total)s")},
    "soak": {
        "soak.past_armour": _("It goes past armour"),
        "soak.unsoaked": _("Nothing soaks it"),
        "soak": _(
            "Soak (%(type)s): life %(dealt_life)s − armour %(armour)s = %(life)s; "
            "stun %(dealt_stun)s − armour %(armour)s − natural %(natural)s = %(stun)s"
        ),
        "soak.floor": _("Damage stops at 0: %(life)s life, %(stun)s stun"),
        "soak.sheet": _(
            "Against %(type)s damage: %(armour)s to life, %(stun)s to stun "
            "(armour %(armour)s + natural %(natural)s)"
        ),
    },
    "encumbrance": {
        "encumbrance": _(
            "Armour of physical %(physical)s + energy %(energy)s gives encumbrance %(value)s"
        ),
        "social.mental": _(
            "Mental protection %(mental)s gives %(found)s in the table; half of it is %(value)s"
        ),
        "social.ordinary": _("Half of encumbrance %(ordinary)s is %(value)s"),
        "encumbered": _("%(base)s − encumbrance %(penalty)s = %(value)s"),
        "check.sum": _("%(roll)s + %(characteristic)s %(score)s + level %(level)s = %(total)s"),
        "check.against": _(
            "To beat: difficulty %(difficulty)s + encumbrance %(burden)s = %(total)s"
        ),
    },
    "turns": {
        "initiative.sum": _("%(roll)s + agility %(agility)s = %(total)s"),
        "left": _("%(fighter)s is left with %(life)s life, %(stun)s stun"),
    },
}

REFUSALS = {
    "turn.not_theirs": _("It isn't the turn of %(fighter)s."),
    "turn.disabled": _("%(fighter)s can only pass: %(name)s."),
    "attack.total_cover": _("%(target)s is in total cover, where no shot can reach."),
    "attack.empty": _("%(weapon)s is empty. Reload first."),
    "attack.no_point": _("Only a blast can be aimed at a place, by someone who is on the field."),
    "attack.out_of_reach": _("%(fighter)s can't move, and %(target)s is out of reach."),
    "attack.too_far": _("%(weapon)s reaches up to %(metres)s m."),
    "throw.too_far": _("%(fighter)s can throw up to %(metres)s m."),
    "aim.no_weapon": _("%(fighter)s has no ranged weapon in hand."),
    "reload.needless": _("%(fighter)s has nothing to reload."),
    "stand.needless": _("%(fighter)s is already standing."),
    "attack.self": _("Nobody can attack themselves."),
    "attack.gone": _("%(target)s is no longer in the fight."),
    "attack.not_in_hand": _("%(fighter)s doesn't have that weapon in hand. Change weapon first."),
    "attack.kind": _("%(weapon)s can't make that kind of attack (%(kind)s)."),
    "attack.crew": _("%(weapon)s needs a tripod and a crew. The GM must confirm both."),
    "weapon.not_carried": _("%(fighter)s doesn't carry that weapon."),
    "weapon.already_in_hand": _("%(fighter)s already has that in hand."),
    "check.no_skill": _("%(fighter)s doesn't have the skill %(skill)s."),
    "damage.no_targets": _("Choose at least one target."),
    "damage.none": _("Type some life damage, stun damage or both."),
    "health.out_of_range": _("Life goes from 0 to %(life)s, and stun from 0 to %(stun)s."),
    "order.no_such_place": _("The places go from 1 to %(last)s."),
    "distance.unreadable": _("“%(text)s” doesn't look like a distance. Try 30, 4.5 m or 2 km."),
    "distance.ambiguous": _(
        "“%(text)s” could be thousands or decimals. Type %(plain)s, or use at most two decimals."
    ),
    "distance.too_far": _("A distance can be up to %(km)s km."),
}

MESSAGES = {
    **common.MESSAGES,
    **field_messages.MESSAGES,
    **tactics.MESSAGES,
    **difficulty.MESSAGES,
    **something_else.MESSAGES,
    **between_fights.MESSAGES,
    **between_fights.about_recovery(
        {
            "days.life": _("Life goes from %(old)s to %(life)s, at %(rate)s for a day of rest."),
            "days.life_carried": _("%(percent)s%% of the next point of life is already back."),
            "days.stun": _("Stun goes from %(old)s to %(stun)s."),
        }
    ),
    **HEADLINES,
    **{
        key: Message(text, topic=topic, signed=("bonus", "modifier"))
        for topic, wordings in ARITHMETIC.items()
        for key, text in wordings.items()
    },
    **{key: Message(text) for key, text in REFUSALS.items()},
}
