"""The board's templates, in Jinja.

A board is drawn again after every action, for every distinct viewer, and Jinja does that several
times faster than Django's templates, which draw every other page.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, partial
from html import escape
from typing import Any, NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from jinja2 import Environment, FileSystemLoader

from characters.models import Campaign
from characters.web.live.parts import part
from combat.board.portraits import face
from combat.campaign import narration
from combat.campaign.messages import ORIGINS
from combat.campaign.systems import System
from combat.encounters.fight import Fight
from combat.lib import jinja
from combat.rules.dice import as_typed
from combat.rules.steps import Origin, Roll, Step
from combat.web import charts


def render(system: System, name: str, context: Mapping[str, Any]) -> SafeString:
    """Draw a fragment.

    With a `campaign` and an `encounter` in the context, `url` gives that encounter's routes.
    """
    template = _environment(system, get_language()).get_template(f"{name}.jinja")
    if "encounter" not in context:
        return SafeString(template.render(context))
    own = Routes(context["campaign"].slug, context["encounter"].pk)
    return SafeString(template.render(context, url=own))


def remembered(system: System, fragment: str, /, **values: object) -> SafeString:
    """Render a fragment that is often drawn again with the same values, which must be hashable."""
    return _remembered(system, get_language(), fragment, **values)


# Saves a seventh of an action.
@lru_cache(maxsize=16_384)
def _remembered(system: System, language: str, fragment: str, /, **values: Any) -> SafeString:
    return render(system, fragment, values)


# Saves a sixth of a live update.
@lru_cache(maxsize=4096)
def url(name: str, *args: Any) -> str:
    return reverse(name, args=args)


class Routes(NamedTuple):
    """A fragment's `url`, which gives the addresses of one encounter."""

    slug: str
    encounter_id: int

    def __call__(self, route: str, *args: Any) -> str:
        return url(route, *self, *args)

    def campaign(self, route: str) -> str:
        return url(route, self.slug)


def routes(fight: Fight) -> Routes:
    return Routes(fight.campaign.slug, fight.encounter.pk)


def origin_mark(origin: Origin, href: str = "") -> SafeString:
    label = escape(str(ORIGINS[origin]))
    if href:
        return SafeString(f'<a class="origin {origin}" href="{escape(href)}">{label}</a>')
    return SafeString(f'<span class="origin {origin}">{label}</span>')


@cache
def _environment(system: System, language: str) -> Environment:
    """Return the compiled fragments of one system in one language."""
    environment = Environment(
        loader=FileSystemLoader(settings.ASSETS_DIR / "templates"),
        autoescape=True,
        extensions=[jinja.Translated, jinja.Unindented],
        auto_reload=settings.DEBUG,
        cache_size=-1,
    )
    label, typed = gettext("dice: %(faces)s"), gettext("typed")

    def say(step: Step, brief: bool = False) -> SafeString:
        return narration.say_html(step, system, brief=brief)

    def origin(step: Step, campaign: Campaign) -> str:
        topic = system.messages[step.key].topic
        href = topic and f"{url('rules', campaign.slug)}#{topic}"
        return origin_mark(step.origin, href) if step.origin else ""

    def reasons(steps: Iterable[Step], campaign: Campaign) -> SafeString:
        """List items for some steps that have no dice, each with its origin."""
        items = [f"<li><span>{say(step)}</span>{origin(step, campaign)}</li>" for step in steps]
        return SafeString("".join(items))

    def dice(rolls: tuple[Roll, ...]) -> SafeString:
        return SafeString("".join([_drawn(roll, label, typed) for roll in rolls]))

    def line(step: Step, brief: bool) -> SafeString:
        return SafeString(f'<span class="line">{say(step, brief)} {dice(step.rolls)}</span>')

    environment.globals |= {helper.__name__: helper for helper in system.helpers} | {
        "system": system,
        "say": say,
        "tone": lambda step: system.messages[step.key].tone,
        "line": line,
        "face": face,
        "part": lambda caller: part(caller()),
        "origin": origin,
        "reasons": reasons,
        "remembered": partial(remembered, system),
    }
    environment.filters |= {
        "capfirst": lambda text: str(text)[:1].upper() + str(text)[1:],
        "dice": dice,
        "origin_mark": origin_mark,
        "percent": charts.percent,
        "stock_name": partial(narration.stock_name, system=system),
        "term": {key: str(text) for key, text in system.terms.items()}.__getitem__,
        "words": partial(narration.words, system=system),
    }
    # Compiled now, as a board is first opened, rather than with a table waiting for an action.
    for name in environment.list_templates(["jinja"]):
        if name.startswith(("board/", "field/", f"{system.templates}/")):
            # Every render copies a template's globals, and a dict copies faster than a ChainMap.
            environment.get_template(name).globals = environment.globals
    return environment


def _drawn(roll: Roll, label: str, typed: str) -> str:
    faces = [
        f'<i class="die d{face:d}{_emphasis(roll, index)}"></i>'
        for index, face in enumerate(roll.faces)
    ]
    spoken = escape(label % {"faces": as_typed(roll)})
    shown = "".join(faces) or f'<i class="die total">{roll.total:d}</i>'
    note = f"<small>{escape(typed)}</small>" if roll.typed else ""
    return f'<span class="roll"><span role="img" aria-label="{spoken}">{shown}</span>{note}</span>'


def _emphasis(roll: Roll, index: int) -> str:
    if roll.marked is None:
        return ""
    return " marked" if index in roll.marked else " unmarked"
