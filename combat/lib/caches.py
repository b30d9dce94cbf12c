from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, cached

F = TypeVar("F", bound=Callable[..., Any])


def lru_cache_by(key: Callable[..., Hashable], size: int) -> Callable[[F], F]:
    """Like `functools.lru_cache`, but keyed by what `key` returns for the same arguments."""
    return cached(LRUCache(size), key, Lock())  # type: ignore[return-value]
