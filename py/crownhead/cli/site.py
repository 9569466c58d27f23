"""Write the static site to a folder."""

import argparse
from pathlib import Path

from crownhead.site.build import build_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR", help="where to write the site")
    parser.add_argument("--relay", metavar="URL", help="the relay for online play (default: none)")


def run(args: argparse.Namespace) -> int:
    build_site(args.directory, args.relay)
    print(f"Wrote the site to {args.directory}")
    return 0
