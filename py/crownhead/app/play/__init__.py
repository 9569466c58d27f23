"""Games on this device: against the computer, or for two players at one screen."""

from crownhead.app.play.screen import PlayScreen

__all__ = ["PlayScreen"]
