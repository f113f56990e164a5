"""The main threshold explorer against the same figure by other means."""

from collections.abc import Iterator

from . import Row, at_least
from .stopwatch import answer_time, laboratory, showing

TARGETS = {"interact": 8, "ipympl": 3, "plotly": 2}


def measure() -> Iterator[Row]:
    with laboratory() as lab:

        def time(code: str) -> float:
            with showing(*lab, code) as output:
                return answer_time(output.get_by_role("slider").first, 25)

        yield "A widget that swaps one pixel", f"{time('figures.tiny()'):.1f} ms", ""
        ours = time("figures.MAIN")
        yield "Fourfold", f"{ours:.1f} ms", ""
        for rival, target in TARGETS.items():
            theirs = time(f"figures.{rival}()")
            yield (
                rival,
                f"{theirs:.1f} ms; Fourfold is {theirs / ours:.1f}× faster",
                at_least(theirs / ours, target),
            )
