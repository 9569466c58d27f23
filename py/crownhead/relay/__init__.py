"""The optional server for online play. docs/protocol.md describes what it speaks."""

from crownhead.relay.server import serve
from crownhead.relay.settings import Limits, Provider, Settings

__all__ = ["Limits", "Provider", "Settings", "serve"]
