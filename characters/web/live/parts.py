"""Parts of a live page that a browser is sent once, and keeps for as long as they stay the same."""

import re
from functools import lru_cache
from hashlib import blake2b

from django.utils.safestring import SafeString

# Users' text is escaped, so it can't hold a tag or a comment.
_PART = re.compile(r'<(\w+) data-part="(\w+)".*?<!--/-->', re.DOTALL)


def part(html: str) -> SafeString:
    """Mark one element, which has attributes and holds no other part."""
    tag, rest = html.strip().split(None, 1)
    digest = blake2b(html.encode(), digest_size=6).hexdigest()
    return SafeString(f'{tag} data-part="{digest}" {rest}<!--/-->')


def without(html: str, held: frozenset[str]) -> tuple[str, frozenset[str]]:
    """Return the page with a stub for each part that is held, and the digests of all its parts."""
    digests = set()

    def shorten(found: re.Match[str]) -> str:
        tag, digest = found.groups()
        digests.add(digest)
        return f'<{tag} data-same="{digest}"></{tag}>' if digest in held else found[0]

    return _PART.sub(shorten, html), frozenset(digests)


# Saves most of a live update at a crowded table, where many hold the same parts of one page.
@lru_cache(maxsize=32)
def frame_without(frame: bytes, held: frozenset[str]) -> tuple[bytes, frozenset[str]]:
    text, digests = without(frame.decode(), held)
    return text.encode(), digests
