from typing import Any

from django import template
from django.utils.safestring import SafeString

from combat.board import fragments
from combat.board.pages import pages_of
from combat.campaign import narration
from combat.campaign.systems import System
from combat.checks import calls
from combat.rules.steps import Step

register = template.Library()
register.filter(fragments.origin_mark)
register.filter(narration.words)
register.filter(narration.stock_name)
register.simple_tag(calls.render, name="calls")
register.simple_tag(calls.polled, name="polled_calls")


@register.simple_tag(takes_context=True)
def board_url(context: template.Context, name: str, *args: Any) -> str:
    """Return the URL of a route of the context's `encounter`."""
    return fragments.url(name, context["campaign"].slug, context["encounter"].pk, *args)


@register.simple_tag(takes_context=True)
def say(context: template.Context, step: Step, brief: bool = False) -> SafeString:
    return narration.say_html(step, context["system"], brief=brief)


@register.filter
def term(key: str, system: System) -> str:
    return str(system.terms[key])


@register.simple_tag(takes_context=True)
def fragment(context: template.Context, name: str, /, **values: Any) -> SafeString:
    """Render one of the board's Jinja templates inside a Django template."""
    place = {key: context[key] for key in ("campaign", "encounter") if key in context}
    return fragments.render(context["system"], name, place | values)


@register.simple_tag(takes_context=True)
def vitals(context: template.Context, fighter: Any, tables: Any) -> SafeString:
    """Draw a fighter's exact health, as their system does."""
    return fragment(
        context, f"{context['system'].templates}/vitals", fighter=fighter, tables=tables
    )


@register.simple_tag(takes_context=True)
def statistics(
    context: template.Context, fighter: Any, tables: Any, rollable: bool = False
) -> dict[str, SafeString]:
    """Draw the system's part of a sheet: its `essentials`, and the rest of the `sheet`.

    If `rollable`, each statistic has a button to roll it.
    """
    system: System = context["system"]
    values = {
        "fighter": fighter,
        "tables": tables,
        "rollable": rollable,
        **pages_of(system).sheet_context(fighter, tables),
    }
    parts = "essentials", "sheet"
    return {part: fragment(context, f"{system.templates}/{part}", **values) for part in parts}
