"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from math import inf

from crownhead.rules.squares import SIZES


def add_size(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=int, choices=SIZES, default=8, help="the board (default: 8)")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number from 1, not {text}")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < inf:
        raise ArgumentTypeError(f"must be a number of seconds above zero, not {text}")
    return float(text)
