"""Everything that a user waits for, beside its rival in the same run. See docs/performance.md."""

# What was measured, the result, and the target.
Row = tuple[str, str, str]


def at_least(ratio: float, target: float) -> str:
    return f"{target:g}× faster" + ("" if ratio >= target else ": **missed**")


def at_most(value: float, target: float, unit: str = "×") -> str:
    return f"at most {target:g}{unit}" + ("" if value <= target else ": **missed**")
