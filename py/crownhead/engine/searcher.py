"""One rule set's search kernel, with its data, as Python sees it."""

from __future__ import annotations

import logging
import sys
from itertools import chain
from time import perf_counter

from crownhead.compiler.machine import Compiled, Function
from crownhead.engine import network
from crownhead.engine.analysis import Line, spell_line
from crownhead.engine.crew import Crew, doublings_within, extra_table_bytes
from crownhead.engine.loading import Loader
from crownhead.engine.tables import Tables, kernel_functions
from crownhead.engine.tables.slices import most_pieces
from crownhead.kernel.records import FINISHED_DEPTH, LINE, LINE_LENGTH, MAIN_LIST, RECORD, REVISION
from crownhead.kernel.scores import FINISHED, PROVEN, WIN
from crownhead.rules.board import Board
from crownhead.rules.game import Node
from crownhead.rules.move import Move
from crownhead.rules.ruleset import Rules

FIRST_PACE = 1e6
PACE_SECONDS = 0.03
"""The pace is averaged over about this long, as a browser's clock may tick coarsely."""

log = logging.getLogger("crownhead.engine")


def compiled_crew(
    rules: Rules, threads: int = 1, megabytes: int = 16, in_background: bool = False
) -> Crew:
    """`in_background`, the leader too has a thread of its own."""
    functions, doublings = search_functions(rules), doublings_within(megabytes)
    extra_bytes = extra_table_bytes(doublings)
    if threads == 1 and not in_background:
        return Crew(rules, Compiled(*functions, extra_bytes=extra_bytes), (), doublings)
    from crownhead.compiler.threads import team

    leader, helpers = team(functions, threads - 1, extra_bytes, in_background)
    return Crew(rules, leader, helpers, doublings)


def search_functions(rules: Rules) -> tuple[Function, ...]:
    root, search, proof = (rules.kernel(name) for name in ("root", "search", "proof"))
    return (
        *(root.set_root, root.deepen, root.forget),
        *(search.configure, search.pause_at, search.node_count),
        *(proof.set_goal, proof.fewest_plies, proof.perfect_line),
        rules.kernel("network").reset_sums,
        rules.kernel("hashing").arrange_table,
        rules.kernel("claims").join_company,
        *kernel_functions(rules),
    )


class Searcher:
    """A search that is not `learned` is classic: full width, and with no data."""

    def __init__(
        self, rules: Rules, crew: Crew, loader: Loader, learned: bool, tables: bool
    ) -> None:
        self.rules, self._crew, self._loader, self._learned = rules, crew, loader, learned
        self.machine = crew.leader
        self._root, self._search = rules.kernel("root"), rules.kernel("search")
        self._records, self._effort = rules.kernel("records"), rules.kernel("effort")
        self.tables = Tables(rules, crew.leader, loader, crew.halt)
        self.table_pieces = most_pieces(rules) if tables else 0
        self.edition = 0
        """Counts the times that more tables came."""
        self.pace = FIRST_PACE
        """Nodes a second, of late."""
        self._has_network = self._has_searched = False
        self._slice_started: float | None = None
        """When the slice that is yet to be collected began."""

    def covers(self, board: Board) -> bool:
        return bool(self.table_pieces) and self.tables.covers(board)

    def prepare(self) -> None:
        """Do the work that is needed once, before any search's clock starts."""
        if self._learned and not self.load_network():
            log.warning(
                "the loader has no %s: until it has, the classic evaluation stands in",
                network.file_name(self.rules),
            )
        # A page has the solver prebuilt, and no memory to spare for one that it may never use.
        if self.table_pieces and sys.platform != "emscripten":
            self.tables.prepare_solver()

    def forget_scores(self) -> None:
        if self._has_searched:
            self._crew.forget()
        self._has_searched = False

    def forget_proofs_and_tables(self) -> None:
        """When these come sways a search, though not what is true."""
        self._crew.halt()
        known = self.rules.kernel("proof").KNOWN
        self.machine.write_bytes(known, bytes(len(known) * known.item_size))
        self.tables.clear()
        self.edition = 0

    def load_tables(self) -> bool:
        """Load the tables that the search has missed, if the loader has them. Say if any came."""
        if not (self.table_pieces and self.tables.load_wanted()):
            return False
        self.edition += 1
        return True

    def load_network(self) -> bool:
        """Take the learned evaluation as soon as the loader has it, and say if that is now."""
        is_wanted = self._learned and not self._has_network
        if not is_wanted or (file := self._loader(network.file_name(self.rules))) is None:
            return False
        self._crew.halt()
        network.install(self.machine, self.rules, file)
        self._crew.call_each(self.rules.kernel("network").reset_sums)
        self._has_network = True
        self.forget_scores()
        return True

    def start(self, node: Node, lines: int | None, depth: int | None) -> None:
        """Begin to search a position that has a move."""
        root, board, crew = self._root, node.board, self._crew
        # Within the tables every move would be settled at once, and none preferred to its equals.
        table_pieces = min(self.table_pieces, (board.black | board.white).bit_count() - 1)
        crew.call_each(self._search.configure, self._learned, self._has_network, table_pieces)
        self.tables.make_room(board)
        past = node.repeatable()[-self.rules.quiet_ply_limit :]
        for machine in crew.machines:
            machine.write(root.PAST, chain.from_iterable(each.position[:3] for each in past))
            machine.write(self._effort.ENOUGH_NODES, [self._search.NEVER] * 2)
            count = machine.call(root.set_root, *board.position, len(past), node.countdowns)
        self._board, self._count = board, min(lines or count, count)
        self._has_side_search = self._learned and not lines and count > 1
        wanted = root.EVERY_MOVE if self._has_side_search else self._count
        crew.start(wanted, min(depth or root.MAX_DEPTH, root.MAX_DEPTH))
        self._report: list[list[int]] = []
        self._lines: dict[int, tuple[Line, ...]] = {}
        self._revision, self.nodes, self.depth = (0, 0), 0, 0
        self.finished, self._has_searched, self._slice_started = False, True, None

    def advance(self, nodes: int, enough: float, enough_if_level: float) -> None:
        """Search about this many more nodes, of about `enough` in all."""
        self.begin_slice(nodes, enough, enough_if_level)
        self.collect_slice()

    def begin_slice(self, nodes: int, enough: float, enough_if_level: float) -> None:
        """In the background, it goes on until `collect_slice`, and the lines stay as they were."""
        crew = self._crew
        # The kernel compares these with the leader's own count.
        share = (crew.leaders_nodes + 1) / (crew.nodes + 1)
        budgets = (
            int(min(share * total, self._search.NEVER)) for total in (enough, enough_if_level)
        )
        self.machine.write(self._effort.ENOUGH_NODES, budgets)
        if self.depth and crew.is_in_background:
            self._read_report()
        self._slice_started = perf_counter()
        crew.resume(nodes)
        if not crew.is_in_background:
            self.collect_slice()

    def collect_slice(self) -> None:
        if self._slice_started is None:
            return
        self.finished, before = self._crew.wait(), self.nodes
        self.nodes, self.depth = self._crew.nodes, self._status(FINISHED_DEPTH)
        seconds = PACE_SECONDS + perf_counter() - self._slice_started
        self.pace = (self.pace * PACE_SECONDS + self.nodes - before) / seconds
        self._slice_started = None

    def rest(self) -> None:
        self._crew.rest()

    def best_move(self) -> Move:
        self.collect_slice()
        return spell_line(self._board, self.machine.read(self._records.REPORT, LINE, 1))[0]

    def lines(self, plies: int = LINE_LENGTH) -> tuple[Line, ...]:
        """Return the lines of the deepest finished depth. Spelling their moves takes the time."""
        self._read_report()
        if plies not in self._lines:
            lines = tuple(self._line(record, plies) for record in self._report)
            self._lines[plies] = _ranking(lines[0], lines[1:]) if self._has_side_search else lines
        return self._lines[plies]

    def _status(self, field: int) -> int:
        return self.machine.read(self._records.STATUS, field, 1)[0]

    def _read_report(self) -> None:
        """It changes under a running slice, so then the last reading stands."""
        revision = self._status(REVISION), self.depth
        if self._slice_started is not None or revision == self._revision:
            return
        self._revision, self._lines = revision, {}
        first = self._records.SIDE_LIST if self._has_side_search else MAIN_LIST
        numbers = [MAIN_LIST] * self._has_side_search + list(range(first, first + self._count))
        report = self._records.REPORT
        self._report = [self.machine.read(report, number * RECORD, RECORD) for number in numbers]

    def _line(self, record: list[int], plies: int) -> Line:
        score, depth, *moves = record
        pv = spell_line(self._board, moves[:plies])
        if abs(score) < PROVEN:
            return Line(pv[0], score, pv, depth=depth if depth < self.depth else None)
        # The kernel counts plies from before the game's history.
        size = abs(score) + self._root.ROOT + self._board.position[3]
        within = WIN - size if size >= FINISHED else None
        if score > 0:
            return Line(pv[0], size, pv, "win", within=within)
        return Line(pv[0], -size, pv, "loss", within=within)


def _ranking(best: Line, side_lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Join the two searches. Only a proof outranks what the deeper one found."""
    lines = [best]
    for line in side_lines:
        if line.move != best.move:
            lines.append(line if line.verdict else _no_better_than(best, line))
        elif line.verdict and not best.verdict:
            lines[0] = line
    return tuple(lines)


def _no_better_than(best: Line, line: Line) -> Line:
    if best.verdict == "loss":
        return line._replace(score=best.score, verdict="loss", within=best.within)
    return line._replace(score=min(line.score, best.score))
