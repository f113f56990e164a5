"""Run the named parts of the benchmark, or all, and print the results as Markdown."""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

PARTS = ("rivals", "sliders", "drag", "areas", "waiting", "marking")
LIBRARIES = ("numpy", "scipy", "matplotlib", "jupyterlab", "ipympl", "plotly", "scikit-learn", "pandas")

if __name__ == "__main__":
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {libraries}")
    for part in sys.argv[1:] or PARTS:
        print(f"\n## {part}\n\n| What | Result | Target |\n|---|---|---|")
        for row in import_module(f"benchmarks.{part}").measure():
            print(f"| {' | '.join(row)} |", flush=True)
