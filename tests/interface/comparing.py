"""Find what today's code breaks in a list that `describing` printed."""

import inspect
from importlib import import_module
from inspect import Parameter

from tests.interface.describing import members, signature

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def breaks(released):
    return [f"{line}: {fault}" for line in released for fault in _faults(line)]


def _faults(line):
    path, bracket, parameters = line.partition("(")
    try:
        value = _find(path)
    except (AttributeError, KeyError, ModuleNotFoundError):
        return ["is gone"]
    if not bracket:
        return ["has become a function"] if inspect.isfunction(value) and signature(value) else []
    if (today := signature(value)) is None:
        return ["can no longer be called"]
    released = inspect.signature(eval(f"lambda {parameters[:-1]}: None"))
    return _changes(list(released.parameters.values()), list(today.parameters.values()))


def _find(path):
    module, _, names = path.partition(":")
    value = import_module(module)
    for name in names.split("."):
        if isinstance(value, dict):
            value = value[name]
        elif inspect.isclass(value) and name in members(value):
            # The class itself may lack what its instances have.
            value = getattr(value, name, None)
        else:
            value = getattr(value, name)
    return value


def _changes(released, today):
    """Every way in which a call that used to work would now fail, or mean something else."""
    by_position = dict(enumerate(each for each in today if each.kind in POSITIONAL))
    by_name = {each.name: each for each in today if each.kind in NAMED}
    always_given = set()
    for position, old in enumerate(released):
        if old.kind in VARIADIC:
            if old.kind not in [each.kind for each in today]:
                yield f"{old} is gone"
            continue
        new = by_name.get(old.name) if old.kind in NAMED else by_position.get(position)
        if new is None:
            yield f"{old.name} is gone"
            continue
        if old.kind in POSITIONAL and by_position.get(position) is not new:
            yield f"{old.name} has moved"
        if old.default is old.empty:
            always_given.add(new.name)
    for new in today:
        if new.default is new.empty and new.kind not in VARIADIC and new.name not in always_given:
            yield f"{new.name} needs a default"
