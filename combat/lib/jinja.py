"""A Jinja environment and extensions that save work on each render of the board."""

import re
from collections.abc import Iterator, MutableMapping
from typing import Any

import jinja2
from django.utils.translation import gettext
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

_LINE_BREAKS = re.compile(r"\s*\n\s*")


class Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Every render copies the globals, and a dict copies far faster than Jinja's ChainMap.
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Jinja tries a dict's attributes before its keys, which raises an exception each time.
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)


class Translated(Extension):
    """Translates `_("…")` as a template is compiled. Each language needs its own environment."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        while stream:
            token = next(stream)
            if token.test("name:_") and stream.skip_if("lparen"):
                yield Token(token.lineno, "string", gettext(stream.expect("string").value))
                stream.expect("rparen")
            else:
                yield token


class OneLine(Extension):
    """Drops indentation and line breaks. In an event stream, each line costs a `data:` prefix."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_markup = token.type == "data"
            yield token._replace(value=_LINE_BREAKS.sub(" ", token.value)) if is_markup else token
