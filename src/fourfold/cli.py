"""The `fourfold` command."""

import argparse
import sys
from collections.abc import Sequence

from . import start
from .grading import commands


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="fourfold", description="A course on how yes/no tests go wrong.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (start, commands):
        module.add_commands(subparsers)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"fourfold: {error}")
