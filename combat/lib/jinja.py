"""A Jinja environment and extensions that save work on each render of the board."""

from collections.abc import Callable, Iterator, MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
import markupsafe
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from combat.lib.loaders import unindent

_escape_text = lru_cache(maxsize=4096)(markupsafe.escape)


class Context(jinja2.runtime.Context):
    def call(
        self, function: Callable[..., Any], /, *args: Any, _loop_vars: Any = None, **kwargs: Any
    ) -> Any:
        # Jinja first asks each function whether it wants the context, and none of ours does.
        return function(*args, **kwargs)


class Environment(jinja2.Environment):
    context_class = Context

    @staticmethod
    def escape(value: Any) -> str:
        """Like MarkupSafe's, which copies even what is safe into a new `Markup` each time."""
        if type(value) is str:
            return _escape_text(value)
        if type(value) is int:
            return str(value)
        return value if isinstance(value, SafeString | Markup) else markupsafe.escape(value)

    def _generate(self, *args: Any, **kwargs: Any) -> str:
        return super()._generate(*args, **kwargs) + "\nescape = environment.escape"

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
