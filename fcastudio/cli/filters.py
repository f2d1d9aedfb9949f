"""The options that choose concepts. Each one given replaces that setting of a saved project."""

import argparse
import math
from collections.abc import Callable
from typing import TypeVar

from fcastudio.project.project import Project

Number = TypeVar("Number", int, float)


def at_least(least: Number) -> Callable[[str], Number]:
    """An argparse type: a whole number where `least` is one."""

    def number(text: str) -> Number:
        value = type(least)(text)
        if not least <= value < math.inf:
            raise argparse.ArgumentTypeError(f"must be at least {least:g}, not {text}")
        return value

    return number


def add_filter_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("which concepts")
    group.add_argument(
        "--min-lstab", type=at_least(0.0), metavar="T", help="only those with an LStab of at least T"
    )
    group.add_argument("--top", type=at_least(1), metavar="K", help="only the K most stable")
    group.add_argument(
        "--min-support", type=at_least(0), metavar="N", help="only those with at least N objects"
    )
    group.add_argument(
        "--min-attributes", type=at_least(0), metavar="N", help="only those with at least N attributes"
    )
    group.add_argument(
        "--effort", type=at_least(1.0), metavar="X", help="search X times longer where a ranking is unproved"
    )


def apply_filters(project: Project, arguments: argparse.Namespace) -> Project:
    names = "min_lstab", "top", "min_support", "min_attributes", "effort"
    given = {name: getattr(arguments, name) for name in names}
    return project.with_settings(
        "filter", **{name: value for name, value in given.items() if value is not None}
    )
