"""The HTML pages and their catalogues of texts."""

import json
import posixpath
import re
from collections import defaultdict
from typing import Any
from urllib.parse import urlsplit

from crownhead.errors import CrownheadError
from crownhead.site.files import Files

ENTRANCES = ("index.html", "analyse.html", "learn.html")
FIRST_MODULE = "shell/main.js"
STATIC_IMPORT = re.compile(rb'^import (?:[^"(;]*? from )?"([^"]+)";', re.MULTILINE)


def entrances(template: str, code: Files, code_folder: str, relay: str | None) -> Files:
    """Return the pages, which are one shell, with their references moved into `code_folder`."""
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{security_policy(relay)}">',
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="icon" href="icons/icon.svg">',
        '<link rel="apple-touch-icon" href="icons/icon-192.png">',
        *(f'<link rel="modulepreload" href="{name}">' for name in _imported(FIRST_MODULE, code)),
    ]
    page = re.sub(
        r'(?:(?<=src=")|(?<=href="))(?:\./)?([^"]+)',
        lambda link: f"{code_folder}/{link[1]}" if link[1] in code else link[0],
        template.replace("<!-- build:head -->", "\n".join(head)),
    )
    return dict.fromkeys(ENTRANCES, page.encode())


def _imported(first: str, code: Files) -> list[str]:
    """Return a module and all it imports, which a browser would find out one level at a time."""
    modules = [first]
    for module in modules:
        for target in STATIC_IMPORT.findall(code.get(module, b"")):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), target.decode()))
            if name not in modules:
                modules.append(name)
    return modules


def security_policy(relay: str | None) -> str:
    address = urlsplit(relay or "")
    socket = f" {address.scheme.replace('http', 'ws')}://{address.netloc}" if address.netloc else ""
    return (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
        f"style-src 'self'; img-src 'self' data:; manifest-src 'self'; connect-src 'self'{socket}; "
        "base-uri 'none'; form-action 'none'"
    )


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
