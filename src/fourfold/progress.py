"""A progress bar that appears only when the wait is long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Step = TypeVar("Step")


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # tqdm would otherwise start a thread


def progress(steps: Iterable[Step], label: str) -> Iterable[Step]:
    return _Bar(steps, desc=label, delay=2, leave=False, bar_format="{l_bar}{bar}| {remaining} left")
