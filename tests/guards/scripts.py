"""What each system puts into the `World`: its sheets, and how its fight goes."""

from msgspec.structs import replace

from combat.models import Armour, MeleeWeapon, PoolArmour, PoolWeapon, RangedWeapon, Shield
from combat.rules.deeds import Attempt, Deed
from combat.rules.playing import Auto, Span
from combat.rules.pool import actions as pool
from combat.rules.pool import defaults, exchange, preview, rolls
from combat.rules.pool.checks import count_name
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.state import Ruling
from combat.rules.pool.words import Distance, Kind, Zone
from combat.rules.rollers import Roller, SetRoller
from combat.rules.seam import find
from combat.rules.staging import Correct
from combat.rules.stunts import ProposeStunt
from combat.rules.three_d6 import Health
from combat.rules.three_d6 import actions as three_d6
from combat.rules.three_d6.tables import DamageType

# The foes' tactic and breaking point, and how those read.
TEMPER = {"tactic": "subdue", "breaking_point": "badly_wounded"}
TEMPER_IN_WORDS = "Subdue", "Flees when badly wounded"


class ThreeD6:
    # Scores, VAC and VDC, tracks before and after the correction, armour, the gun, the skill,
    # and the grenade.
    numbers = (173, 131, 157, 139, 152, 887, 991, 880, 980, 149, 211, 223, 167, 227, 229)

    def __init__(self, world):
        self.world = world
        axe = world.item(MeleeWeapon, "axe", size="two_handed", cutting=True)
        gun = world.item(RangedWeapon, "gun", life=211, stun=223, condition="bleeding")
        bomb = world.item(RangedWeapon, "bomb", life=227, stun=229, radius=3, thrown=True, shots=2)
        mail = world.item(Armour, "mail", physical=149)
        self.skill = world.secret("skill")
        scores = {"strength": 173, "agility": 131, "physique": 157, "intuition": 139}
        skills = [{"name": self.skill, "level": 167, "characteristic": "agility"}]
        stats = scores | {"life": 887, "stun": 991, "skills": skills} | TEMPER
        self.foe = {"equipped": [axe, mail], "spare": [gun, bomb], "stats": stats}
        own = [{"name": world.dress("Climb"), "level": 2, "characteristic": "strength"}]
        stats = {"life": 1000, "stun": 1000, "skills": own}
        self.hero = {"equipped": ["sword", "kevlar"], "spare": ["gas-grenade"], "stats": stats}

    def play(self, seat):
        world = self.world
        ana, ogre, lurker = map(world.id_of, (world.ana, world.ogre, world.lurker))
        for foe in ogre, lurker:
            seat.play(Correct(foe, Health(7, 11)))
            seat.play(three_d6.Check(foe, 20, self.skill, free=True))
        seat.play(three_d6.DirectDamage((ana, ogre, lurker), 3, 3, DamageType.PHYSICAL))
        seat.play(three_d6.Reorder(lurker, 1))
        yield "a hidden fighter's turn"
        seat.play(three_d6.ChangeWeapon(lurker, "SECRET-bomb", free=True))
        seat.play(three_d6.Attack(lurker, ana, "SECRET-bomb", metres=5, caught=(ogre, lurker)))
        seat.play(three_d6.ChangeWeapon(ogre, "SECRET-gun", free=True))
        seat.play(three_d6.Reorder(ogre, 2))
        seat.play(three_d6.Attack(ogre, ana, "SECRET-gun", metres=5))
        seat.play(Correct(ana, Health()))
        for target, modifier in (ogre, 0), (ogre, 400), (lurker, 400):
            self._give_turn(seat, ana)
            seat.play(three_d6.Attack(ana, target, "sword", three_d6.Kind.CUTTING, 1, modifier))
        yield from self._something_else(seat, ana, ogre, lurker)
        seat.play(Auto(Span.ROUND))
        self._give_turn(seat, ana)
        yield "the player's turn"
        seat.play(three_d6.ChangeWeapon(ana, "gas-grenade", free=True))

    def _something_else(self, seat, ana, ogre, lurker):
        trial, words = three_d6.Trial("strength", 20), self.world.dress("Tip the cart")
        for id, *deed in (
            (self.world.id_of(self.world.thug), Deed.HELP, ogre),
            (ogre, Deed.GRAB, ana),
            (ana, Deed.BREAK_FREE, ogre),
            (lurker, Deed.KNOCK_DOWN, ana),
        ):
            self._give_turn(seat, id)
            seat.play(Attempt(id, *deed))
        seat.play(SetRoller(lurker, Roller.GM))
        for id in ogre, lurker:
            seat.play(three_d6.Stunt(id, "A shove", (ana, ogre, lurker), check=trial, stun=3))
        self._give_turn(seat, ana)
        seat.play(ProposeStunt(ana, words))
        yield "a stunt that waits"
        seat.play(three_d6.Stunt(ana, words, (ogre, lurker), outcome=words, stun=3))
        seat.play(Attempt(ogre, Deed.LET_GO, ana))

    def _give_turn(self, seat, fighter):
        assert find(seat.scene.state, fighter).fighting
        seat.play(three_d6.Reorder(fighter, 1))
        while seat.scene.state.current.id != fighter:
            seat.play(three_d6.Pass(seat.scene.state.current.id))


class Pool:
    # Potency, grip, sturdiness, the shield, the armour against two kinds, fatigue, a shot's
    # potency, the hide, and armour plus hide against each kind.
    numbers = (87, 61, 67, 79, 73, 74, 59, 83, 58, 131, 132, 134)

    def __init__(self, world):
        self.world = world
        faces = [{"up_to": 6, "kind": "slash", "potency": 87}]
        axe = world.item(
            PoolWeapon, "axe", faces=faces, grip=61, sturdiness=67, condition="burning"
        )
        shot = {"near": 20, "middle": 40, "far": 60, "shot_kind": "puncture", "shot_potency": 83}
        bow = world.item(PoolWeapon, "bow", faces=faces, shot_skill="shoot", reload=0, **shot)
        shield = world.item(Shield, "shield", block=6, absorption=79)
        covers = dict.fromkeys(Zone, True)
        mail = world.item(
            PoolArmour, "mail", design="mail", puncture=73, slash=74, blunt=76, **covers
        )
        stats = {"characteristics": {"strength": 7, "endurance": 30}} | TEMPER
        stats |= {"body": "winged", "hide": 58, "size": 1}
        self.foe = {"equipped": [axe, shield, mail], "spare": [bow], "stats": stats}
        stats = {"characteristics": {"strength": 9}, "skills": {"fight": 3, "sword": 3}}
        self.hero = {"equipped": ["sword", "helmet"], "spare": ["knife"], "stats": stats}

    def play(self, seat):
        world = self.world
        cast = world.ana, world.bea, world.ogre, world.thug, world.lurker
        ana, bea, ogre, thug, lurker = map(world.id_of, cast)
        seat.play(pool.OpenHostilities(0))
        for foe in ogre, lurker:
            seat.play(pool.Rule(foe, Ruling(dice=1), False, 59))
            seat.play(pool.Check(foe, Trial("strength", 4)))
            seat.play(pool.DirectBlow(foe, Kind.SLASH, 5))
            seat.play(pool.SetPair(ana, foe, Distance.MEDIUM, foe, ana))
        yield from self._volley(seat, (ogre, lurker), ana, bea, thug)
        yield from self._something_else(seat, ana, ogre, thug, lurker)
        self._aim(seat, {ana: lurker, bea: ogre, ogre: bea, thug: bea, lurker: ana})
        yield "declaring against a hidden fighter"
        self._roll(seat, {ana: 2, lurker: 2, bea: 5})
        yield "a tie with a hidden fighter"
        seat.play(pool.Resolve())
        self._roll(seat, {ana: 5, bea: 5})
        yield "spending on a hidden fighter"
        seat.play(pool.Resolve())

        self._aim(seat, {ana: ogre, bea: lurker, ogre: ana, thug: bea, lurker: ana})
        seat.play(pool.CallForRolls())
        yield "rolling"
        self._roll(seat, {ana: 5, bea: 5})
        yield "spending on a foe in sight"
        words = Domination(Manoeuvre.OTHER, world.dress("Taunt"))
        seat.play(pool.Spend(ana, Plan((words,), (Disarm(True), Disarm(False)), (Hit(),))))
        seat.play(pool.Resolve())
        self._roll(seat, {ogre: 3, thug: 3, lurker: 3})
        seat.play(pool.Spend(ogre, Plan(disarms=(Disarm(False),), hits=(Hit(power=1),))))
        yield "the foes spending"
        seat.play(pool.Resolve())

    def _something_else(self, seat, ana, ogre, thug, lurker):
        words, victims = self.world.dress("Tip the cart"), (ogre, lurker)
        seat.play(ProposeStunt(ana, words))
        seat.play(SetRoller(lurker, Roller.GM))
        seat.play(Attempt(thug, Deed.HELP, ogre))
        seat.play(pool.Stunt(lurker, "A shove", victims, check=Trial("strength", 2), potency=1))
        yield "a stunt that waits"
        seat.play(pool.Stunt(ana, words, victims, outcome=words, potency=1))
        seat.play(SetRoller(lurker, Roller.APP))
        self._roll(seat, {})

    def _volley(self, seat, archers, ana, bea, thug):
        """A round in which they shoot at Ana, who rolls for herself, and then take up axes."""
        self._aim(seat, {bea: thug, thug: bea, ana: thug})
        usual = defaults.declaration(find(seat.scene.state, ana), seat.scene.tables)
        seat.play(replace(usual, readiness=pool.Readiness.READY))
        for id in archers:
            seat.play(
                pool.Declare(id, ana, "dexterity", "shoot", "SECRET-bow", shooting=True, metres=2)
            )
        seat.play(pool.CallForRolls())
        yield "evading"
        self._roll(seat, {ana: 1, bea: 1})
        seat.play(pool.Resolve())
        for id in archers:
            seat.play(
                pool.Declare(id, ana, "strength", "fight", "SECRET-axe", pool.Readiness.DECIDING)
            )

    def _aim(self, seat, targets):
        for id, target in targets.items():
            usual = defaults.declaration(find(seat.scene.state, id), seat.scene.tables)
            seat.play(replace(usual, target=target, readiness=pool.Readiness.DECIDING))

    def _roll(self, seat, sixes):
        seat.play(pool.RollAll(), **typed_pools(seat.scene, sixes))


def typed_pools(scene, sixes):
    """Real dice for a Megazoria round: each rolls that many sixes, and ones for the rest."""
    state, tables, typed = preview(scene.state, scene.tables), scene.tables, {}
    for id, foes in state.engagements().items():
        fighter, *foes = (find(state, each) for each in (id, *foes))
        size = max(each.dice for each in exchange.readings(state, fighter, foes, tables))
        typed[rolls.pool_name(id)] = ("6" * sixes.get(id, 0)).ljust(size, "1")
    return typed | {
        count_name(rolls.pool_name(each.id)): "0" for each in state.fighters if each.shooting_at
    }


SCRIPTS = {"3d6": ThreeD6, "megazoria": Pool}
