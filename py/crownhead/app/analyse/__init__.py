"""The calculator: a position editor, a tree of moves, and every legal move ranked."""

from crownhead.app.analyse.screen import AnalyseScreen

__all__ = ["AnalyseScreen"]
