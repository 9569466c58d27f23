"""The `crownhead` command. Each subcommand is a module, imported only when it is chosen."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from crownhead.errors import CrownheadError

COMMANDS = {
    "analyse": "rank the moves of a position",
    "perft": "count the move tree to a depth",
    "pdn": "check every game in a PDN file",
    "review": "annotate the mistakes in a game",
    "serve": "serve the site and a relay on this machine",
    "site": "write the static site to a folder",
    "relay": "run the server for online play",
    "hub": "play through the Hub engine protocol",
    "tables": "build or verify endgame tables",
    "match": "play one engine against another",
    "bench": "measure the search",
    "train": "train the evaluation or the opening book",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = Parser(prog="crownhead", description="Play and analyse checkers.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name in argv[:1]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
    args = parser.parse_args(argv or ["--help"])
    try:
        return int(module.run(args))
    except BrokenPipeError:
        # The reader has all it wants. Python's last flush must not complain either.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (CrownheadError, OSError) as error:
        print(f"crownhead: {_cause(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
