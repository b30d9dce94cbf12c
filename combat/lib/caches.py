from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def lru_cache_by(key: Callable[..., Hashable], size: int) -> Callable[[F], F]:
    """Like `functools.lru_cache`, but keyed by what `key` returns for the same arguments."""

    def decorate(function: F) -> F:
        # The standard cache is much quicker than cachetools'. It holds a list for each key.
        results_for = lru_cache(size)(lambda _: list[Any]())

        @wraps(function)
        def cached(*args: Any, **options: Any) -> Any:
            results = results_for(key(*args, **options))
            if not results:
                results.append(function(*args, **options))
            return results[0]

        vars(cached)["cache_info"] = results_for.cache_info
        return cast("F", cached)

    return decorate


@lru_cache(maxsize=1024)
def familiar(value: Any) -> Any:
    """Return the first equal value seen. Caches keyed by it then needn't compare it in depth."""
    return value
