from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from combat import board, narration
from combat.rules.steps import Arg, Origin, Roll, Step
from combat.systems.base import System
from combat.systems.common import ORIGINS

register = template.Library()


@register.simple_tag(takes_context=True)
def board_url(context: template.Context, name: str, *args: Any) -> str:
    """A route of the `encounter` in the context."""
    return board.url(name, context["campaign"].slug, context["encounter"].pk, *args)


@register.simple_tag(takes_context=True)
def say(context: template.Context, step: Step, brief: bool = False) -> SafeString:
    return narration.say_html(step, context["system"], brief=brief)


@register.simple_tag(takes_context=True)
def tone(context: template.Context, step: Step) -> str:
    system: System = context["system"]
    return system.messages[step.key].tone


@register.simple_tag(takes_context=True)
def origin(context: template.Context, step: Step) -> SafeString:
    """Where a step's rule comes from, as a link to it in the reference."""
    if step.origin is None:
        return SafeString()
    topic = context["system"].messages[step.key].topic
    if not topic:
        return origin_mark(step.origin)
    return format_html(
        '<a class="origin {}" href="{}#{}">{}</a>',
        step.origin,
        board.url("rules", context["campaign"].slug),
        topic,
        ORIGINS[step.origin],
    )


@register.filter
def origin_mark(origin: Origin) -> SafeString:
    return format_html('<span class="origin {}">{}</span>', origin, ORIGINS[origin])


@register.filter
def words(arg: Arg, system: System) -> str:
    return narration.words(arg, system)


@register.filter
def term(key: str, system: System) -> str:
    return str(system.terms[key])


@register.filter
def stock_name(name: str, system: System) -> str:
    return narration.stock_name(name, system)


@register.filter
def dice(rolls: tuple[Roll, ...]) -> SafeString:
    return SafeString("".join(_drawn(roll, get_language()) for roll in rolls))


@register.simple_tag(takes_context=True)
def vitals(context: template.Context, fighter: Any, tables: Any) -> SafeString:
    """A fighter's exact health, the way their system draws it."""
    system: System = context["system"]
    values = {"system": system, "fighter": fighter, "tables": tables}
    return render_to_string(f"{system.templates}/vitals.html", values)


@register.simple_tag(takes_context=True)
def statistics(context: template.Context, fighter: Any, tables: Any) -> SafeString:
    """The system's part of a sheet."""
    system: System = context["system"]
    values = {"system": system, "campaign": context["campaign"], "fighter": fighter}
    values |= {"tables": tables, **system.sheet_context(fighter, tables)}
    return render_to_string(f"{system.templates}/sheet.html", values)


@lru_cache(maxsize=2048)
def _drawn(roll: Roll, language: str) -> SafeString:
    label = " ".join(map(str, roll.faces)) or str(roll.total)
    faces = format_html_join(
        "",
        '<i class="die d{}{}"></i>',
        ((face, _emphasis(roll, index)) for index, face in enumerate(roll.faces)),
    )
    return format_html(
        '<span class="roll"><span role="img" aria-label="{}">{}</span>{}</span>',
        _("dice: %(faces)s") % {"faces": label},
        faces or format_html('<i class="die total">{}</i>', roll.total),
        format_html("<small>{}</small>", _("typed")) if roll.typed else "",
    )


def _emphasis(roll: Roll, index: int) -> str:
    if roll.marked is None:
        return ""
    return " marked" if index in roll.marked else " unmarked"
