"""Confidence intervals for a share, and for a ratio of two shares."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, ndtri

from ..style import number, percent
from .values import Values, plain, ratio, same_length, shares, whole


@dataclass(frozen=True, repr=False)
class Interval:
    """Unpacks as `low, high`. Where the limits are NaN, `reason` says why."""

    low: Values
    high: Values
    write: Callable[[float], str] = percent
    reason: str = ""

    def __iter__(self) -> Iterator[Values]:
        return iter((self.low, self.high))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, end: int) -> Values:
        return (self.low, self.high)[end]

    def __repr__(self) -> str:
        if np.ndim(self.low):
            return f"{np.size(self.low):,} intervals"
        if np.isnan(self.low):
            return f"undefined ({self.reason})"
        return f"{self.write(self.low)} to {self.write(self.high)}"


def tail(level: float) -> float:
    """The chance left on each side of an interval."""
    if shares("level", level) in (0, 1):
        raise ValueError("level must lie strictly between 0 and 1; 0.95 is usual.")
    return (1 - level) / 2


def z_for(level: float) -> float:
    return -float(ndtri(tail(level)))


def share_interval(hits: Values, *, of: Values, level: float = 0.95, method: str = "wilson") -> Interval:
    """The interval for `hits` out of `of`, by "wilson" or "clopper-pearson".

    >>> share_interval(12, of=12)
    75.8% to 100%
    """
    hits, of = whole("the count", hits), whole("the total", of)
    same_length(hits=hits, of=of)
    if np.any(hits > of):
        raise ValueError(f"The count ({number(float(np.max(hits)))}) cannot exceed its total.")
    misses = of - hits
    if method == "wilson":
        z = z_for(level)
        centre, reach = hits + z**2 / 2, z * np.sqrt(ratio(hits * misses, of) + z**2 / 4)
        low, high = (centre - reach) / (of + z**2), (centre + reach) / (of + z**2)
    elif method == "clopper-pearson":
        low, high = betaincinv(hits, misses + 1, tail(level)), betaincinv(hits + 1, misses, 1 - tail(level))
    else:
        raise ValueError(f'method must be "wilson" or "clopper-pearson", not {method!r}.')
    ends = np.where(hits == 0, 0.0, low), np.where(misses == 0, 1.0, high)
    low, high = (plain(np.where(of == 0, np.nan, end)) for end in ends)
    return Interval(low, high, reason="there is nobody to count")


def ratio_interval(top: tuple[Values, Values], bottom: tuple[Values, Values], level: float) -> Interval:
    """For a ratio of two shares, each as (hits, total): Simel, Samsa and Matchar (1991)."""
    estimate = ratio(ratio(*top), ratio(*bottom))
    variance = sum(ratio(total - hits, 1.0 * hits * total) for hits, total in (top, bottom))
    factor = np.exp(
        z_for(level) * np.sqrt(np.where(np.isfinite(variance) & (variance > 0), variance, np.nan))
    )
    return Interval(plain(estimate / factor), plain(estimate * factor), number, "a count is zero")
