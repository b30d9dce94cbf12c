"""The GM's actions on the field: making it, drawing its places, and putting anyone anywhere."""

from typing import Any

from msgspec.structs import replace

from combat.rules import lines, naming
from combat.rules.dice import Dice
from combat.rules.field import (
    MAX_COORDINATE,
    MAX_PLACES,
    Backdrop,
    Field,
    Place,
    Point,
    Token,
    point,
)
from combat.rules.scene import Scene
from combat.rules.seam import Rules, find, who
from combat.rules.staging import Direction, Staged, settled
from combat.rules.steps import IllegalAction, notice


class LayOut(Direction, frozen=True, tag="lay_out"):
    """Line the sides up on a field. With none given, the present one's picture and places stay."""

    apart: float
    field: Field | None = None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        field = replace(
            self.field or scene.state.field or Field(), apart=float(self.apart), tokens=()
        )
        scene = lines.with_everyone_placed(_with(scene, field), [role.id for role in scene.roles])
        return settled(scene, rules, dice, notice("field.laid_out", metres=field.apart))


class RemoveField(Direction, frozen=True, tag="remove_field"):
    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        _field_of(scene)
        return settled(_with(scene, None), rules, dice, notice("field.removed"))


class Put(Direction, frozen=True, tag="put"):
    """Put a fighter on a point, whatever the rules say. With no point, they leave the field."""

    fighter: int
    to: Point | None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        field, fighter = _field_of(scene), who(find(scene.state, self.fighter))
        old = field.by_fighter.get(self.fighter)
        if self.to == (old and old.at):
            raise IllegalAction("unchanged")
        if self.to is None:
            field, told = field.without_token(self.fighter), notice("put.off", fighter=fighter)
        elif old is None:
            field = field.with_tokens(Token(self.fighter, self.to))
            told = notice("put.on", fighter=fighter)
        else:
            field = field.with_tokens(old.carried_to(self.to))
            told = notice("put", fighter=fighter, metres=old.at.metres_to(self.to))
        return settled(_with(scene, field), rules, dice, told)


class SetPlace(Direction, frozen=True, tag="set_place"):
    """Add a place, or change the one named `old`. With no `place`, that one is removed."""

    place: Place | None
    old: str = ""

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        field = _field_of(scene)
        old = next((each for each in field.places if each.name == self.old), None)
        if old is None and (self.old or self.place is None):
            raise IllegalAction("place.unknown")
        if old == self.place:
            raise IllegalAction("unchanged")
        places = [self.place if each is old else each for each in (*field.places, None)]
        kept = tuple(each for each in places if each is not None)
        if len(kept) > MAX_PLACES:
            raise IllegalAction("place.too_many", limit=MAX_PLACES)
        if len({naming.comparable(each.name) for each in kept}) < len(kept):
            raise IllegalAction("place.in_use")
        # Players are told only of what they could see, before or after.
        shown = [each for each in (self.place, old) if each and not each.secret]
        named = shown[0] if shown else self.place or old
        assert named
        key = "place.set" if named is self.place else "place.removed"
        scene = _with(scene, replace(field, places=kept))
        return settled(
            scene, rules, dice, notice(key if shown else f"{key}.secret", name=named.name)
        )


class SetBackdrop(Direction, frozen=True, tag="set_backdrop"):
    """Draw the field over a picture, or over none."""

    backdrop: Backdrop | None

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        field = _field_of(scene)
        if field.backdrop == self.backdrop:
            raise IllegalAction("unchanged")
        scene = _with(scene, replace(field, backdrop=self.backdrop))
        return settled(scene, rules, dice, notice("field.picture"))


class Rescale(Direction, frozen=True, tag="rescale"):
    """Say that what measures `measured` metres is really `metres`. Everything keeps its spot."""

    measured: float
    metres: float

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        field, factor = _field_of(scene), self.metres / self.measured
        if factor == 1:
            raise IllegalAction("unchanged")

        def length(metres: float) -> float:
            if not 0.1 <= metres * factor <= 2 * MAX_COORDINATE:
                raise IllegalAction("field.out_of_bounds", limit=MAX_COORDINATE)
            return round(metres * factor, 2)

        def spot(old: Point) -> Point:
            if max(abs(old.x), abs(old.y)) * factor > MAX_COORDINATE:
                raise IllegalAction("field.out_of_bounds", limit=MAX_COORDINATE)
            return point(old.x * factor, old.y * factor)

        def resized(old: Any) -> Any:
            return old and replace(old, width=length(old.width), height=length(old.height))

        field = Field(
            length(field.apart),
            tuple(replace(resized(each), centre=spot(each.centre)) for each in field.places),
            tuple(each.carried_to(spot(each.at)) for each in field.tokens),
            resized(field.backdrop),
        )
        return settled(_with(scene, field), rules, dice, notice("field.rescaled"))


def _field_of(scene: Scene[Any]) -> Field:
    field: Field | None = scene.state.field
    if field is None:
        raise IllegalAction("field.none")
    return field


def _with(scene: Scene[Any], field: Field | None) -> Scene[Any]:
    return replace(scene, state=replace(scene.state, field=field))
