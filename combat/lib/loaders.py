"""Drops the indentation of templates, which saves a tenth of a board's first load."""

import re
from itertools import pairwise

from django.template import Origin
from django.template.loaders import filesystem

# White space inside these is content, or part of a message to translate.
_VERBATIM = r"<pre\b.*?</pre>|<textarea\b.*?</textarea>|{% blocktranslate.*?endblocktranslate %}"
_LINE = re.compile(rf"(?:{_VERBATIM}|[^\n])+", re.DOTALL)

# A browser shows no white space beside these elements.
_BLOCKS = (
    "article|aside|body|caption|d[dlt]|details|div|fieldset|figcaption|figure|form|h[1-6]|head"
    "|header|html|legend|li|link|main|meta|nav|[ou]l|option|p|section|summary|table|tbody"
    "|t[dhr]|thead|title"
)
_INLINES = "a|b|button|label|small|span"
_LOGIC = "(?:end)?(?:if|for|with|block|partialdef|macro)|elif|else|empty|extends|load|set|from"

_JOINS_NEXT = re.compile(
    rf"(?:</?(?:{_BLOCKS})|<(?:{_INLINES}))\b[^<>]*>$|^{{% (?:{_LOGIC}) [^%]*%}}$|^{{#.*#}}$"
)
_JOINS_PREVIOUS = re.compile(rf"</?(?:{_BLOCKS})\b|</(?:{_INLINES})>|{{% endblock ")


def unindent(source: str) -> str:
    """Join a template's lines, with a space only where one could show.

    None is left beside a block element, just inside an inline element or a `{% block %}`, or
    after a line that holds only logic, such as `{% if %}`.
    """
    lines = [line.strip() for line in _LINE.findall(source) if not line.isspace()]
    return "".join(
        line if _JOINS_NEXT.search(line) or _JOINS_PREVIOUS.match(following) else f"{line} "
        for line, following in pairwise([*lines, ""])
    )


class UnindentingLoader(filesystem.Loader):
    """Put it inside the cached loader, so that each template is unindented once."""

    def get_contents(self, origin: Origin) -> str:
        return unindent(super().get_contents(origin))
