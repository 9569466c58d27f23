"""Put the static site together."""

import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import Any

from crownhead.site import runtime
from crownhead.site.bundles import PACKAGE, build_bundles
from crownhead.site.bytecode import Files
from crownhead.site.pages import joined_catalogues, with_head

# A wheel carries web/ inside the package; a checkout has it at the top.
WEB = PACKAGE / "web" if (PACKAGE / "web").is_dir() else PACKAGE.parents[1] / "web"


def build_site(directory: Path, relay: str | None = None) -> None:
    files = site_files(relay)
    for name, content in files.items():
        path = directory / name
        if not path.exists() or path.read_bytes() != content:
            runtime.write_atomically(path, content)


def site_files(relay: str | None) -> Files:
    web = read_tree(WEB)
    site = {
        name: with_head(content, relay) if name.endswith(".html") else content
        for name, content in web.items()
        if not name.startswith("locales/") and not name.endswith(".d.ts")
    }
    site |= joined_catalogues(web)
    try:
        from crownhead.app.views import opening_views

        site["openings.json"] = json.dumps(opening_views()).encode()
    except ImportError as error:
        print("no openings.json yet:", error)

    def add(name: str, content: bytes) -> dict[str, Any]:
        site[name] = content
        return {"url": name, "size": len(content)}

    def add_hashed(name: str, content: bytes) -> dict[str, Any]:
        path = PurePosixPath(name)
        digest = hashlib.sha256(content).hexdigest()[:10]
        return add(str(path.with_stem(f"{path.stem}.{digest}")), content)

    source = runtime.runtime_directory()
    lock = json.loads((source / "pyodide-lock.json").read_bytes())
    exports = {
        "relay": relay,
        "runtime": {
            name: add(f"pyodide-{runtime.VERSION}/{name}", (source / name).read_bytes())
            for name in runtime.BROWSER_FILES
        },
        "lockFile": lock | {"packages": {}},
        "bundles": {
            name: add_hashed(f"python/{name}.zip", bundle.archive)
            | {"modules": [] if name in ("stdlib", "crownhead") else bundle.modules}
            for name, bundle in build_bundles().items()
        },
        "dataFiles": {
            name: add_hashed(f"data/{name}", content)
            for name, content in read_tree(PACKAGE / "data").items()
        },
    }
    site["site.js"] = "".join(
        f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items()
    ).encode()
    return site


def read_tree(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
