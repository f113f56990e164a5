"""Every slider of every explorer, against a widget that only swaps a tiny image."""

from collections.abc import Iterator

from tests.test_explorers import lesson_explorers

from . import Row, at_most
from .stopwatch import answer_time, both, laboratory, showing

PRESSES = 7


def measure() -> Iterator[Row]:
    explorers = {name: f"ff.explorers.{name}()" for name in lesson_explorers()}
    with laboratory() as lab:
        with showing(*lab, "figures.tiny()") as output:
            floor = answer_time(output.get_by_role("slider"), 25)
        yield "A widget that swaps one pixel", both(floor, " ms"), ""
        for name, code in (explorers | {"a million rows": "figures.million_rows()"}).items():
            with showing(*lab, code) as output:
                times = {
                    slider.get_attribute("aria-label"): answer_time(slider, PRESSES)
                    for slider in output.get_by_role("slider").all()
                }
            if times:
                slowest = max(times, key=lambda slider: max(times[slider] / floor))
                ratio = times[slowest] / floor
                result = f"{both(ratio, '×')} (slowest of {len(times)}: {slowest})"
                yield name, result, at_most(max(ratio), 3)
