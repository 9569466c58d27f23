"""Run the server for online play."""

import argparse
from pathlib import Path

from crownhead.cli.listening import add_host, address, listen
from crownhead.errors import CrownheadError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "For sign-in, set CROWNHEAD_OIDC_CLIENT_ID and CROWNHEAD_OIDC_CLIENT_SECRET, "
        "and for a provider other than Google, CROWNHEAD_OIDC_ISSUER."
    )
    add_host(parser)
    parser.add_argument("--port", type=int, default=8787, help="0 picks one (default %(default)s)")
    parser.add_argument(
        "--database",
        type=Path,
        default="relay.sqlite3",
        metavar="FILE",
        help="the SQLite file (default %(default)s)",
    )
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        metavar="URL",
        help="a site that may use the relay; repeatable (default: local pages only)",
    )
    parser.add_argument("--url", help="the relay's public address, when behind a proxy")
    parser.add_argument(
        "--proxy",
        action="append",
        metavar="ADDRESS",
        help="a proxy whose X-Forwarded-For is believed; repeatable (default: loopback)",
    )


def run(args: argparse.Namespace) -> int:
    try:
        from crownhead.relay import Settings, serve
        from crownhead.relay.gate import origin_of
    except ModuleNotFoundError as missing:
        raise CrownheadError(
            "no_relay_extra",
            'the relay needs {module}: install Crownhead with its "relay" extra',
            module=missing.name,
        ) from None

    def origin(url: str) -> str:
        if found := origin_of(url):
            return found
        raise CrownheadError("bad_url", "{url} is not an http or https address", url=url)

    if args.url:
        origin(args.url)
    settings = Settings(
        database=args.database,
        origins=frozenset(map(origin, args.origin)),
        url=args.url and args.url.rstrip("/"),
        proxies=tuple(args.proxy or Settings.proxies),
    )
    with listen(args.host, args.port) as listener:
        print(f"Relay at {address(args.host, listener)}", flush=True)
        serve(settings, listener)
    return 0
