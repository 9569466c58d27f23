"""Build the site and serve it on this machine, with a relay for online play."""

import argparse
import errno
import signal
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
import uvicorn
from starlette.middleware.gzip import GZipMiddleware

from crownhead.errors import CrownheadError
from crownhead.site.build import build_site
from crownhead.site.server import SiteFiles

# Browsers keep saved games by address, so the port should be the same from one day to the next.
USUAL_PORT = 8000
DATA_FOLDER = platformdirs.user_data_path("crownhead")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="where to listen (default %(default)s)")
    parser.add_argument(
        "--port", type=int, help=f"0 picks one (default {USUAL_PORT}, or the next that is free)"
    )
    parser.add_argument("--no-relay", action="store_true", help="leave out online play")
    parser.add_argument(
        "--database",
        type=Path,
        metavar="FILE",
        help=f"the relay's SQLite file (default: one for each port, in {DATA_FOLDER})",
    )


def run(args: argparse.Namespace) -> int:
    online = not args.no_relay
    if online:
        try:
            from crownhead.relay import Settings, serve
        except ModuleNotFoundError:
            online = False
            print('Online play is off: it needs Crownhead installed with its "relay" extra.')

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
    with _listen(args.host, args.port) as listener, tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "site")
        build_site(files, "relay" if online else None)
        site = GZipMiddleware(SiteFiles(files), compresslevel=6)
        host = f"[{args.host}]" if ":" in args.host else args.host
        port = listener.getsockname()[1]
        print(f"Crownhead is at http://{host}:{port}/ (Ctrl-C stops it)", flush=True)
        if online:
            # Browsers keep their seats by address too, and a port picked by chance never returns.
            home = Path(folder) if args.port == 0 else DATA_FOLDER
            serve(Settings(args.database or home / f"relay-{port}.sqlite3"), listener, site)
        else:
            with suppress(KeyboardInterrupt):
                config = uvicorn.Config(site, log_level="warning", lifespan="off")
                uvicorn.Server(config).run([listener])
    return 0


def _listen(host: str, port: int | None) -> socket.socket:
    if not 0 <= (port or 0) < 2**16:
        raise CrownheadError("bad_port", "a port is a number from 0 to 65535")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CrownheadError("port_taken", "port {port} is in use: try --port 0", port=candidate)
