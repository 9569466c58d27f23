"""What the build adds to the pages: their security policy and their catalogues of texts."""

import json
from collections import defaultdict
from typing import Any
from urllib.parse import urlsplit

from crownhead.errors import CrownheadError
from crownhead.site.bytecode import Files

HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="manifest" href="manifest.webmanifest">
<link rel="icon" href="icons/icon.svg">
<link rel="apple-touch-icon" href="icons/icon-192.png">"""


def security_policy(relay: str | None) -> str:
    peers = ""
    if relay:
        address = urlsplit(relay)
        socket_scheme = address.scheme.replace("http", "ws")
        peers = f" {address.scheme}://{address.netloc} {socket_scheme}://{address.netloc}"
    return (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
        f"style-src 'self'; img-src 'self' data:; manifest-src 'self'; connect-src 'self'{peers}; "
        "base-uri 'none'; form-action 'none'"
    )


def with_head(page: bytes, relay: str | None) -> bytes:
    head = HEAD.format(policy=security_policy(relay))
    return page.replace(b"<!-- build:head -->", head.encode())


def joined_catalogues(web: Files) -> Files:
    """Join the files of each `locales/<language>/` into one `locales/<language>.json`."""
    catalogues: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for name, content in web.items():
        if name.startswith("locales/"):
            _merge(catalogues[name.rpartition("/")[0]], json.loads(content), name)
    return {
        f"{folder}.json": json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
        for folder, texts in catalogues.items()
    }


def _merge(catalogue: dict[str, Any], texts: dict[str, Any], file: str) -> None:
    for key, text in texts.items():
        if key not in catalogue:
            catalogue[key] = text
        elif isinstance(text, dict) and isinstance(catalogue[key], dict):
            _merge(catalogue[key], text, file)
        else:
            raise CrownheadError(
                "duplicate_text", "{file} defines {key} a second time", file=file, key=key
            )
