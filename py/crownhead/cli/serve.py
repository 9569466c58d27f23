"""Build the site and serve it on this machine."""

import argparse
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from crownhead.site.build import build_site
from crownhead.site.server import SiteServer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    parser.add_argument("--no-relay", action="store_true", help="leave out online play")


def run(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder, SiteServer(Path(folder), port=args.port) as site:
        build_site(Path(folder))
        print(f"Crownhead is at {site.origin}/", flush=True)
        with suppress(KeyboardInterrupt):
            threading.Event().wait()
    return 0
