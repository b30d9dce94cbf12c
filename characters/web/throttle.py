"""A limit on how fast one address may ask for the pages that need no account."""

import math
import time
from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from threading import Lock
from typing import Concatenate, ParamSpec

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

REMEMBERED_ADDRESSES = 10_000


class Throttle:
    """Lets each address make a minute's requests at once, and then more at a steady rate."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._empty_at: LRUCache[str, float] = LRUCache(REMEMBERED_ADDRESSES)
        self._lock = Lock()

    def wait(self, address: str, per_minute: int) -> int:
        """Count a request and return 0, or return the seconds until there is room for it."""
        with self._lock:
            now = self._clock()
            empty_at = max(self._empty_at.get(address, now), now)
            overflow = empty_at - now - 60 * (per_minute - 1) / per_minute
            if overflow > 0:
                return math.ceil(overflow)
            self._empty_at[address] = empty_at + 60 / per_minute
            return 0


def client_address(request: HttpRequest) -> str:
    """The client's address. An IPv6 household has a whole /64, so that counts as one."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False)[0])


def rate_limited(view: View[P]) -> View[P]:
    """Answer 429 past `PUBLIC_REQUESTS_PER_MINUTE`. Each view and worker has its own count."""
    throttle = Throttle()

    @wraps(view)
    def limited(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        seconds = throttle.wait(client_address(request), settings.PUBLIC_REQUESTS_PER_MINUTE)
        if not seconds:
            return view(request, *args, **kwargs)
        response = render(request, "site/slow_down.html", status=429)
        response["Retry-After"] = seconds
        return response

    return limited
