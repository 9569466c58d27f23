"""The review screen: where a game went wrong, why, and another try."""

from crownhead.app.review.screen import ReviewScreen

__all__ = ["ReviewScreen"]
