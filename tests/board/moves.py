"""Shorthand for the 3d6 fight of the `seat` fixture."""


def cut(seat, target="Bandit 1", attack="4 5 2", defence="3 3 3", user=None, **more):
    """With these dice: 25 against 19, so 1/2 by margin, +3 by size, less defence 2: 4 and 3."""
    data = {"fighter": seat["Íñigo"].id, "target": seat[target].id, "weapon": "sword:cutting"}
    dice = {"dice-attack": attack, "dice-defence": defence}
    return seat.post("act/attack", user, **(data | dice | more))


def on(seat, name, action, /, user=None, **data):
    return seat.post(f"act/{action}", user, fighter=seat[name].id, **data)


def pass_turns(seat, count):
    for _ in range(count):
        assert on(seat, seat.scene.state.current.name, "pass").status_code == 200


def tracks(seat, name):
    return seat[name].life, seat[name].stun
