"""A Jinja environment and extensions that save work on each render of the board."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import jinja2
from django.utils.translation import gettext
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from combat.lib.loaders import unindent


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


class Unindented(Extension):
    """Drops the templates' indentation and line breaks, each of which a stream must prefix."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return unindent(source)
