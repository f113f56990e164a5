"""The threshold explorers against the same figures by other means."""

from collections.abc import Iterator

from . import Row, at_least
from .stopwatch import answer_time, both, laboratory, showing

CONTESTS = {
    "MAIN": ("The main threshold explorer", {"interact": 8, "ipympl": 3, "plotly": 2}),
    "BIOPSIES": ("The three-panel one, on the biopsies", {"interact": 8}),
}


def measure() -> Iterator[Row]:
    with laboratory() as lab:

        def time(code: str):
            with showing(*lab, code) as output:
                return answer_time(output.get_by_role("slider").first, 25)

        yield "A widget that swaps one pixel", both(time("figures.tiny()"), " ms"), ""
        for figure, (name, targets) in CONTESTS.items():
            ours = time(f"figures.{figure}")
            yield name, both(ours, " ms"), ""
            for rival, target in targets.items():
                theirs = time(f"figures.{rival}(figures.{figure})")
                result = f"{both(theirs, ' ms')}, so {both(theirs / ours, '×')} faster"
                yield f"… against {rival}", result, at_least(min(theirs / ours), target)
