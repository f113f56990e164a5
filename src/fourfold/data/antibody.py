"""The invented antibody test that runs through the lessons."""

from functools import lru_cache

from ..stats.distributions import Bell
from ..stats.marker import Marker

LEVEL = "Antibody level (a.u.)"


@lru_cache(64)
def antibody(separation: float) -> Marker:
    """Two bells of spread 1, this far apart around a level of 6."""
    return Marker(healthy=Bell(6 - separation / 2, 1), sick=Bell(6 + separation / 2, 1), name=LEVEL)


ANTIBODY = antibody(2)
