"""Runs in Pyodide: measures the share of the stack that each of the kernel's recursions takes."""

import json

from pyodide.code import run_js
from pyodide.ffi import JsBigInt, to_js

from crownhead import Board
from crownhead.compiler.frames import forget_pause
from crownhead.compiler.machine import Compiled
from crownhead.compiler.prebuilt import export_name

# Each argument of a call takes one slot of the stack, so a call can be padded to any size.
# This is JavaScript because Pyodide does not survive an overflow among Python's frames.
most_padding = run_js("""(calls) => {
  function run() {
    for (const [exported, values] of calls) exported(...values);
  }
  let [fits, overflows] = [0, 1 << 20];
  while (overflows - fits > 64) {
    const padding = (fits + overflows) >> 1;
    try {
      run(...Array(padding));
      fits = padding;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      overflows = padding;
    }
  }
  return fits;
}""")

LONG_GAMES = {False: ("B:W41-50:B1-10", 20_000), True: ("B:W36-50:B1-15", 200_000)}
"""By whether kings fly: a position, and the nodes within which its search reaches the last ply."""
LONG_EXCHANGE = (
    "B:WK2,K4,K10,11,K13,K14,15,K17,20,21,K23,K25,K27,28,29,K36,37,K42,K43,50"
    ":BK3,K5,7,K8,K9,K12,18,K19,K22,K24,30,K31,32,34,K39,K40,K41,44,K45,K48"
)
LONG_JUMP = "B:WK11-14,K21-24,K31-34,K41-44:BK18"
FIVE_KINGS = "B:WK46,K50:BK1,K3,K5"


def call(function, *arguments, suffix=""):
    return [export_name(function) + suffix, list(map(JsBigInt, arguments))]


def measure(name):
    rules = Board(10, name).rules
    line, proof, root, search = map(rules.kernel, ("line", "proof", "root", "search"))
    machine = Compiled(
        *(root.set_root, root.forget, search.configure, search.pause_at, search.search),
        *(proof.set_goal, proof.succeeds),
    )

    def padding(*calls):
        named = call(forget_pause), *calls
        return most_padding(to_js([[machine._instance._export(to), given] for to, given in named]))

    def share(*calls):
        return 1 - padding(*calls) / padding()

    def searching(fen, depth, window, pause_at):
        board = Board.from_fen(fen, rules=rules)
        return [
            call(root.forget),
            call(search.configure, False, False, 0),
            call(root.set_root, *board.position, 0, line.NO_COUNTDOWNS),
            call(search.pause_at, pause_at),
            call(search.search, *board.position[:3], line.ROOT, depth, *window),
        ]

    wide, narrow = (-search.INFINITY, search.INFINITY), (0, 1)
    fen, nodes = LONG_GAMES[rules.kings_fly]
    resuming = call(search.pause_at, nodes + 20_000), call(search.search, suffix=".resume")
    shares = {"search": share(*searching(fen, 200, wide, nodes), *resuming)}
    assert machine.read(line.KEYS, line.MAX_PLY, 1) != [0], "the search never reached its last ply"
    shares["jump"] = share(*searching(LONG_JUMP, 0, narrow, search.NEVER))
    list_ends = rules.kernel("ordering").ENDS
    machine.write(list_ends, [0] * line.PLIES)
    exchange = share(*searching(LONG_EXCHANGE, 0, narrow, search.NEVER))
    plies = sum(map(bool, machine.read(list_ends, 0, line.PLIES)))
    shares["exchange"] = exchange * (line.PLIES - line.MAX_PLY) / plies
    position = Board.from_fen(FIVE_KINGS, rules=rules).position
    shares["proof"] = share(
        call(proof.set_goal, 0, True, 0, 100, 0),
        call(proof.succeeds, *position, proof.LONGEST_WIN, 0),
    )
    return json.dumps(shares)
