"""The `crownhead` command. Each subcommand is a module, imported only when it is chosen."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from crownhead.errors import CrownheadError

COMMANDS = {
    "analyse": "rank the moves of a position",
    "picture": "read the position in a screenshot, diagram or photo",
    "perft": "count the move tree to a depth",
    "pdn": "check every game in a PDN file",
    "review": "annotate the mistakes in a game",
    "puzzles": "print the packaged puzzles",
    "serve": "serve the site and a relay on this machine",
    "site": "write the static site to a folder",
    "relay": "run the server for online play",
    "hub": "play through the Hub engine protocol",
    "tables": "build or verify endgame tables",
    "match": "play one engine against another",
    "bench": "measure the search",
    "train": "train the evaluation or the opening book",
    "mine": "find puzzles in the games of hasty players",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(argv: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # A last collection would add a fifth to a short command.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a name's letters.
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        print(end="", flush=True)
        return status
    except BrokenPipeError:
        return 0  # The reader has all it wants.
    except (CrownheadError, OSError, MemoryError) as error:
        with suppress(OSError):
            print(f"crownhead: {_cause(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        _drop_unwritable_output()


def _run(argv: Sequence[str]) -> int:
    parser = Parser(prog="crownhead", description="Play and analyse checkers.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name in argv[:1]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
    args = parser.parse_args(argv or ["--help"])
    return int(module.run(args))


def _drop_unwritable_output() -> None:
    """Or Python's last flush would complain of it."""
    for stream in filter(None, [sys.stdout, sys.stderr]):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
