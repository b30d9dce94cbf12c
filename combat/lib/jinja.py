"""Jinja extensions for the board's fragments."""

from collections.abc import Iterator

from django.utils.translation import gettext
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from combat.lib.loaders import unindent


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
