"""Results that are worked out once, on first use. Two threads may both do so, to one value."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """`cached_property` without its lock, which before Python 3.12 costs more than a sum."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


def remembered(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """A function of a number, whose result is kept in that number's `memo` and goes with it."""
    name = function.__qualname__

    @wraps(function)
    def recall(x: Any) -> T:
        memo = x.memo
        if name not in memo:
            memo[name] = function(x)
        return memo[name]  # type: ignore[no-any-return]

    return recall
