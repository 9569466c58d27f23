"""Runs in the browser: fetches a bundle of modules when one of them is first imported."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter


class BundleFinder:
    """An import hook. `download` writes the named bundle to a file of that name, or raises."""

    def __init__(self, bundles: dict[str, list[str]], download: Callable[[str], None]) -> None:
        self._bundle_of = {module: path for path, modules in bundles.items() for module in modules}
        self._download = download

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if (bundle := self._bundle_of.get(name)) is None:
            return None
        if not Path(bundle).exists():
            try:
                self._download(bundle)
            except Exception as error:
                raise ImportError(f"could not download {name}: {error}", name=name) from error
        package = name.split(".")[:-1]
        return zipimporter("/".join([bundle, *package])).find_spec(name)


def install(bundles: dict[str, list[str]], download: Callable[[str], None]) -> None:
    sys.meta_path.append(BundleFinder(bundles, download))
