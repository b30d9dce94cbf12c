"""The defaults of everything that is stored. Stored JSON leaves them out, so none may change."""

import pkgutil
from importlib import import_module

import msgspec

from combat import rules
from combat.rules.steps import Value

REQUIRED = "(required)"


def stored_types():
    for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        for value in vars(import_module(module.name)).values():
            is_stored = isinstance(value, type) and issubclass(value, Value)
            if is_stored and value.__module__ == module.name:
                yield value


def defaults():
    """By class and field, as JSON."""
    return {
        f"{each.__module__}.{each.__name__}": {
            field.encode_name: _default(field) for field in msgspec.structs.fields(each)
        }
        for each in stored_types()
    }


def _default(field):
    if field.required:
        return REQUIRED
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return msgspec.json.decode(msgspec.json.encode(value))
