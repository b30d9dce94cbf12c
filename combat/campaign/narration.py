"""Puts the rules' steps into words, in the active language."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format
from django.utils.safestring import SafeString

from combat.campaign.systems import System
from combat.rules.steps import Arg, Named, Step, Term, Who

MINUS = "−"


def say(step: Step, system: System, *, brief: bool = False) -> str:
    """Return the step as plain text, which the caller must escape."""
    return _fill(step, system, brief, lambda arg: words(arg, system))


def say_html(step: Step, system: System, *, brief: bool = False) -> SafeString:
    def marked_up(arg: Arg) -> str:
        text = words(arg, system)
        return f"<b>{escape(text)}</b>" if isinstance(arg, Who) else escape(text)

    # The wording is ours, and everything put into it has been escaped.
    return SafeString(_fill(step, system, brief, marked_up))


def words(arg: Arg, system: System) -> str:
    match arg:
        case Who():
            return arg.name
        case Term():
            return str(system.terms[arg.key])
        case Named():
            return stock_name(arg.name, system)
        case tuple():
            return ", ".join(words(each, system) for each in arg) or "—"
        case str():
            return arg
    return number(arg)


def number(value: float, *, signed: bool = False) -> str:
    size = abs(value)
    digits = str(int(size)) if size == int(size) else number_format(size)
    return f"{MINUS if value < 0 else '+' if signed else ''}{digits}"


def stock_name(name: str, system: System) -> str:
    """Translate a stock name into the reader's language. Any other is returned as typed."""
    english = _english_names(system).get(name)
    return translation.gettext(english) if english else name


def is_stock_name(name: str, system: System) -> bool:
    return name in _english_names(system)


@cache
def _english_names(system: System) -> dict[str, str]:
    names: dict[str, str] = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            names |= {translation.gettext(name): name for name in system.stock_names}
    return names


def _fill(step: Step, system: System, brief: bool, show: Callable[[Arg], str]) -> str:
    message = system.messages[step.key]
    args: dict[str, Any] = {}
    for name, arg in step.args.items():
        if name in message.signed and isinstance(arg, int | float):
            args[name] = number(arg, signed=True)
        else:
            # Counts stay numbers, for a wording that has a plural.
            args[name] = arg if isinstance(arg, int) and arg >= 0 else show(arg)
    wording = message.brief if brief else message.text
    assert wording is not None
    return str(wording % args)
