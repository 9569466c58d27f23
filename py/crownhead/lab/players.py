"""Who can sit at a match: our engine, or an outside one on a line protocol.

    in:  FEN MILLISECONDS                      B:W21-32:B1-12 100
         FEN MILLISECONDS moves MOVE ...       from the start, for an engine that takes history
    out: MOVE NODES DEPTH SCORE                11-15 2391040 11 3

Run as a program, with `SIZE [RULES]`, this module is such an engine, so that two checkouts can
play each other.
"""

from __future__ import annotations

import shlex
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from crownhead import Board, CrownheadError, Engine, Game, Move, Rules
from crownhead.engine import book, network
from crownhead.engine.loading import DATA
from crownhead.errors import excerpt
from crownhead.rules.ruleset import RULE_SETS

PROBE_SECONDS = 0.01
NETWORKS = {network.file_name(rules): rules for rules in RULE_SETS}

Evaluation = Literal["learned", "classic", "material"]
"""`material` is the learned search and its tables, with a network that corrects nothing."""


def packaged_data(path: str, folder: Path = DATA) -> bytes | None:
    """A loader that passes over any tables this machine has built, so that results repeat."""
    file = folder / path
    return file.read_bytes() if file.exists() else None


@dataclass
class OwnPlayer:
    seconds: float | None = None
    nodes: int | None = None
    evaluation: Evaluation = "learned"
    book: bool = False
    data: Path = DATA
    """A folder whose files are used in place of the package's."""
    lines: int | Literal["all"] | None = None
    """To choose as the calculator does: rank so many moves, with the same time for every choice."""
    threads: int = 1

    @cached_property
    def engine(self) -> Engine:
        if self.evaluation == "classic":
            return Engine("classic", threads=self.threads)
        return Engine(loader=self._load, book=self.book, threads=self.threads)

    def check_data(self, rules: Rules) -> None:
        """Refuse a folder that would change nothing, as the match would measure the package."""
        names = [network.file_name(rules)] + [book.FILE_NAME] * (self.book and rules == book.RULES)
        if self.data == DATA:
            return
        if self.evaluation != "learned":
            raise CrownheadError("data_unused", "only the learned evaluation uses a data folder")
        if not any((self.data / name).exists() for name in names):
            raise CrownheadError(
                "data_folder",
                "{folder} has no {files}",
                folder=str(self.data),
                files=" or ".join(names),
            )

    def _load(self, path: str) -> bytes | None:
        if self.evaluation == "material" and path in NETWORKS:
            return network.blank(NETWORKS[path])
        return packaged_data(path, self.data) or packaged_data(path)

    def __call__(self, game: Game) -> Move:
        if self.lines and len(game.board.distinct_moves()) > 1:
            lines = None if self.lines == "all" else self.lines
            ranking = self.engine.analyse(game, time=self.seconds, nodes=self.nodes, lines=lines)
            return ranking.best.move
        return self.engine.best_move(game, average=self.seconds, nodes=self.nodes)


class Reply(NamedTuple):
    move: Move
    nodes: int
    depth: int


@dataclass
class OutsidePlayer:
    command: str
    seconds: float
    history: bool = True

    @cached_property
    def process(self) -> subprocess.Popen[str]:
        """It ends with its input, when ours does."""
        with suppress(ValueError):
            if words := shlex.split(self.command, posix=sys.platform != "win32"):
                pipe = subprocess.PIPE
                return subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True)
        raise CrownheadError(
            "opponent_command", '"{text}" is not a command', text=excerpt(self.command)
        )

    def ask(self, game: Game) -> Reply:
        words: list[object] = [game.board.fen(), round(1000 * self.seconds)]
        if self.history:
            words = [game.root.board.fen(), words[1], "moves", *game.moves]
        assert self.process.stdout
        with suppress(BrokenPipeError):  # An engine that has ended is refused for its empty reply.
            print(*words, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        match line.split():
            case [move, nodes, depth, _] if nodes.isdecimal() and depth.isdecimal():
                return Reply(game.board.parse_move(move), int(nodes), int(depth))
        raise CrownheadError(
            "opponent_reply",
            'the opponent answered "{text}", not MOVE NODES DEPTH SCORE',
            text=excerpt(line.strip()),
        )

    def __call__(self, game: Game) -> Move:
        return self.ask(game).move


def takes_history(command: str, rules: Rules) -> bool:
    """Ask an outside engine for its reply to a first move. One that ignores `moves` has none."""
    game, player = Game(Board(rules=rules)), OutsidePlayer(command, PROBE_SECONDS)
    game.play(game.board.legal_moves()[0])
    process = player.process
    try:
        player.ask(game)
    except CrownheadError:
        return False
    finally:
        process.kill()
        process.communicate()
    return True


def serve(rules: Rules) -> None:
    engine = OwnPlayer().engine
    for fen, milliseconds, *history in map(str.split, sys.stdin):
        game = Game(Board.from_fen(fen, rules=rules))
        for move in history[1:]:
            game.play(move)
        print(engine.best_move(game, average=float(milliseconds) / 1000), 0, 0, 0, flush=True)


if __name__ == "__main__":
    size, *name = sys.argv[1:]
    serve(Rules.of(name[0] if name else "english", int(size)))
