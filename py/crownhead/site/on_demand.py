"""Runs in the browser: fetches a bundle of modules when one of them is first imported."""

import sys
import zlib
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any
from zipimport import zipimporter

GZIP = 16 + zlib.MAX_WBITS


class BundleFinder:
    """An import hook. `download` returns the named bundle's bytes as a JavaScript array."""

    def __init__(self, bundles: dict[str, list[str]], download: Callable[[str], Any]) -> None:
        self._bundle_of = {module: path for path, modules in bundles.items() for module in modules}
        self._download = download

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if (bundle := self._bundle_of.get(name)) is None:
            return None
        archive = Path("/", bundle)
        if not archive.exists():
            try:
                archive.write_bytes(zlib.decompress(self._download(bundle).to_bytes(), GZIP))
            except Exception as error:
                raise ImportError(f"could not download {name}: {error}", name=name) from error
        package = name.split(".")[:-1]
        return zipimporter(str(archive.joinpath(*package))).find_spec(name)


def install(bundles: dict[str, list[str]], download: Callable[[str], Any]) -> None:
    sys.meta_path.append(BundleFinder(bundles, download))
