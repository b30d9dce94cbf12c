"""Tell whether a fight uses only the rules that an array simulator knows."""

from typing import Any

from msgspec.structs import fields


def uses_only(value: Any, known: str) -> bool:
    """Whether every field but the `known` ones, which spaces separate, has its default.

    So a field that is added for a new rule sends the fights that use it to the engine.
    """
    struct: Any = type(value)
    return all(getattr(value, name) == usual for name, usual in _others(struct, known))


def _others(struct: Any, known: str) -> list[tuple[str, Any]]:
    return [(each.name, each.default) for each in fields(struct) if each.name not in known.split()]
