"""Analysis, levels, the book, tables, review and explanations."""

from crownhead.engine.analysis import Analysis, Line
from crownhead.engine.engine import Engine
from crownhead.engine.loading import Loader, package_data

__all__ = ["Analysis", "Engine", "Line", "Loader", "package_data"]
