"""A static file server for one's own machine, which compresses as a real host does."""

import gzip
import hashlib
import threading
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

COMPRESSIBLE = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        try:
            if path.is_dir():
                path /= "index.html"
            content = path.read_bytes()
        except (OSError, ValueError):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        # Browsers ask each time whether their copy is current, so a rebuild shows at once.
        tag = f'"{hashlib.sha256(content).hexdigest()}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.headers["If-None-Match"] == tag:
            self._respond(HTTPStatus.NOT_MODIFIED, headers, b"")
            return
        if path.suffix in COMPRESSIBLE and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = _gzipped(content)
            headers["Content-Encoding"] = "gzip"
        # Windows takes types from its registry, where .js may be text/plain.
        headers["Content-Type"] = COMPRESSIBLE.get(path.suffix) or self.guess_type(path)
        self._respond(HTTPStatus.OK, headers | {"Content-Length": str(len(content))}, content)

    def _respond(self, status: HTTPStatus, headers: dict[str, str], body: bytes) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A closed tab drops its downloads.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    """Serves a folder from a background thread, between `with` and the end of its block."""

    request_queue_size = 64

    def __init__(
        self,
        directory: Path,
        host: str = "127.0.0.1",
        port: int = 0,
        handler: type[SiteHandler] = SiteHandler,
    ) -> None:
        super().__init__((host, port), partial(handler, directory=directory))
        self.origin = f"http://{host}:{self.server_port}"

    def __enter__(self) -> "SiteServer":
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()
