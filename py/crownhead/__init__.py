"""Play and analyse checkers, on 8x8 and 10x10."""

from crownhead.engine import Analysis, Engine, Line
from crownhead.errors import CrownheadError
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Node, Outcome
from crownhead.rules.move import Move
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

__version__ = "2.0.0"

__all__ = [
    "Analysis",
    "Board",
    "CrownheadError",
    "Engine",
    "Game",
    "Line",
    "Move",
    "Node",
    "Outcome",
    "Rules",
    "Side",
]
