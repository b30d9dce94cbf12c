from math import ceil

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.web import charts

register = template.Library()
register.filter("percent", charts.percent)


@register.filter
def margin(error: float) -> str:
    """Format a margin of error, rounded up so that it is never understated."""
    return charts.percent(ceil(error * 1000) / 1000)


@register.filter
def bar(chance: float, tone: str = "") -> SafeString:
    """Draw a chance as a bar. Show its figure too, since screen readers skip the bar."""
    return format_html(
        '<svg class="chance-bar {}" aria-hidden="true"><rect width="{}" height="100%"/></svg>',
        tone,
        f"{chance:.2%}",
    )
