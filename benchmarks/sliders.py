"""Every slider of every explorer, against a widget that only swaps a tiny image."""

from collections.abc import Iterator

from tests.test_explorers import lesson_explorers

from . import Row, at_most
from .stopwatch import answer_time, laboratory, showing

PRESSES = 7


def measure() -> Iterator[Row]:
    explorers = {name: f"ff.explorers.{name}()" for name in lesson_explorers()}
    with laboratory() as lab:
        with showing(*lab, "figures.tiny()") as output:
            floor = answer_time(output.get_by_role("slider"), 25)
        yield "A widget that swaps one pixel", f"{floor:.1f} ms", ""
        for name, code in (explorers | {"a million rows": "figures.million_rows()"}).items():
            with showing(*lab, code) as output:
                times = {
                    slider.get_attribute("aria-label"): answer_time(slider, PRESSES)
                    for slider in output.get_by_role("slider").all()
                }
            if times:
                slowest = max(times, key=times.__getitem__)
                ratio = times[slowest] / floor
                result = f"{times[slowest]:.1f} ms, {ratio:.1f}× (slowest of {len(times)}: {slowest})"
                yield name, result, at_most(ratio, 3)
