"""The scale of scores, which are always from the side of the player to move.

    0 to MAX_EVALUATION    an estimate, with a man worth about 100
    around TABLE_WIN       proved won by the endgame tables
    WIN - ply              the game is won at that ply; such scores lie above FINISHED

Only proofs reach `PROVEN`, so such a score is a verdict whatever was pruned on the way.
"""

MAX_EVALUATION = 9000
PROVEN = 10000
TABLE_WIN = 20000
FINISHED = 29000
WIN = 30000
INFINITY = 31000
