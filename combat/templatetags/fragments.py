"""Parts of a board that come out the same for many viewers, or after many actions."""

from hashlib import blake2b
from typing import Any

import msgspec
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.caching import BoundedCache
from combat.systems.base import System

register = template.Library()

_rendered: BoundedCache[tuple[template.Node, str | None, System, bytes], SafeString]
_rendered = BoundedCache(2048)


@register.tag
def remember(parser: Parser, token: Token) -> template.Node:
    """`{% remember stage is_gm=sight.is_gm %}…{% endremember %}` renders once for equal values.

    Unlike Django's `{% cache %}`, the block sees only the values named, and `system`. So nothing
    that was left out of the key can be shown to another viewer.
    """
    pairs = (bit.split("=", 1) for bit in token.split_contents()[1:])
    values = {pair[0]: parser.compile_filter(pair[-1]) for pair in pairs}
    nodelist = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(values, nodelist)


class RememberNode(template.Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: template.Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        system = context["system"]
        digest = blake2b(msgspec.msgpack.encode(values, enc_hook=_text)).digest()
        return _rendered.get_or_set(
            (self, get_language(), system, digest),
            lambda: self.nodelist.render(context.new(values | {"system": system})),
        )


def _text(value: Any) -> str:
    if not isinstance(value, str | Promise):
        raise TypeError(f"remember takes plain data and the rules' values, not {type(value)}")
    return f"{type(value).__name__} {value}"
