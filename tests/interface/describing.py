"""List the Python names that programs can rely on, one to a line, with their parameters.

`python -m tests.interface.describing` prints the list. It inspects live objects, because a reader
of source such as griffe sees neither a msgspec struct's parameters nor what Django adds to a model.
"""

import ast
import inspect
import os
import pkgutil
from enum import Enum
from functools import cache, partialmethod
from importlib import import_module
from operator import attrgetter
from textwrap import dedent
from typing import TypeVar

import django

PACKAGES = (
    "characters.models",
    "combat.models",
    "combat.odds",
    "combat.operations",
    "combat.rules",
    "megazoria.asgi",
    "megazoria.cli",
    "megazoria.settings",
)
# What a program can use of a system. The rest draws pages, from arguments that aren't public.
SYSTEM_ATTRIBUTES = """
    actions blurb check_form entry_dice fighter_tools freeze health_form health_word helpers
    item_forms items key messages name odds.calculators odds.default_choices odds.forecast
    odds.previews reference rules sheet_context sheet_form stock_items stock_names stock_tables
    tables templates terms
""".split()  # noqa: SIM905
ADDED_TO_EVERY_MODEL = {"DoesNotExist", "Meta", "MultipleObjectsReturned"}


def describe_release():
    for package in map(import_module, PACKAGES):
        yield from describe_module(package)
        for each in pkgutil.walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
            yield from describe_module(import_module(each.name))
    for key, system in import_module("combat.systems").SYSTEMS.items():
        for name in SYSTEM_ATTRIBUTES:
            value = attrgetter(name)(system)
            # Each system may name these parameters differently, so they are given by position.
            found = parameters(value, by_position=True) if inspect.isroutine(value) else ""
            yield f"combat.systems:SYSTEMS.{key}.{name}{found}"


def describe_module(module):
    tree = ast.parse(inspect.getsource(module))
    imported = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }.difference(getattr(module, "__all__", ()))
    for name, value in sorted(vars(module).items()):
        if name.startswith("_") or name in imported or isinstance(value, TypeVar):
            continue
        if inspect.ismodule(value) or (module.__name__.endswith("settings") and name.islower()):
            continue
        yield f"{module.__name__}:{name}{parameters(value)}"
        if inspect.isclass(value) and value.__module__ == module.__name__:
            for member in sorted(members(value)):
                found = parameters(getattr(value, member, None))
                yield f"{module.__name__}:{name}.{member}{found}"


@cache
def members(cls):
    """The public methods, fields and attributes that this project gives a class."""
    found = set()
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] != cls.__module__.partition(".")[0]:
            continue
        found |= {name for name, each in vars(base).items() if not isinstance(each, partialmethod)}
        found |= set(inspect.get_annotations(base))
        if inspect.isfunction(initialiser := vars(base).get("__init__")):
            found |= _assigned_to_self(initialiser)
    return {name for name in found if not name.startswith("_")} - ADDED_TO_EVERY_MODEL


def _assigned_to_self(function):
    if function.__code__.co_filename.startswith("<"):
        return set()  # Generated, as a dataclass's is.
    return {
        node.attr
        for node in ast.walk(ast.parse(dedent(inspect.getsource(function))))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    }


def signature(value):
    """How a function or a class is called, or None for anything else."""
    if inspect.isclass(value) and issubclass(value, Enum):
        return None
    if not callable(value) or not (inspect.isclass(value) or inspect.isroutine(value)):
        return None
    try:
        return inspect.signature(value)
    except ValueError:
        return None  # A class that is built in, or derives from one.


def parameters(value, by_position=False):
    """Such as "(name, count=...)": no types, and only whether there is a default."""
    if (found := signature(value)) is None:
        return ""
    plain = [
        inspect.Parameter(
            each.name,
            each.POSITIONAL_ONLY if by_position else each.kind,
            default=each.empty if each.default is each.empty else ...,
        )
        for each in found.parameters.values()
    ]
    return str(inspect.Signature(plain)).replace("=Ellipsis", "=...")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*describe_release(), sep="\n")
