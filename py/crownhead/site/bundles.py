"""Which Python modules the browser gets, and when."""

from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from crownhead.site.bytecode import compiled
from crownhead.site.files import Files, read_tree, unzipped, zipped
from crownhead.site.npm import PYODIDE

PACKAGE = Path(__file__).parents[1]

# The bundle of each module. The longest name that matches decides; no match leaves a module out.
CONTENTS = {
    "stdlib": """
        __future__ _collections_abc _colorize _opcode_metadata _py_warnings _pyodide _sitebuiltins
        _ssl _weakrefset abc annotationlib ast asyncio
        base64 bisect codecs codeop collections concurrent.__init__ concurrent.futures.__init__
        concurrent.futures._base contextlib contextvars copy copyreg dataclasses dis
        encodings.__init__ encodings.aliases encodings.ascii encodings.cp437 encodings.latin_1
        encodings.utf_8 enum fnmatch functools genericpath glob heapq importlib inspect io json
        keyword linecache locale logging.__init__ ntpath opcode operator os pathlib posixpath
        pyodide random re reprlib selectors shutil signal site socket ssl stat string struct
        subprocess tempfile textwrap threading token tokenize traceback types typing warnings
        weakref zipfile zipimport csv
    """,
    "crownhead": """
        on_demand crownhead.__init__ crownhead.errors crownhead.compiler crownhead.kernel
        crownhead.rules crownhead.notation crownhead.engine crownhead.app
    """,
    "text": "charset_normalizer encodings",
    "more": """
        _ast_unparse _compat_pickle _pylong _strptime bz2 calendar compression datetime decimal
        difflib fractions graphlib gzip hashlib hmac ipaddress lzma numbers pickle pkgutil pprint
        queue secrets statistics urllib.__init__ urllib.parse uuid
    """,
    None: """
        asyncio.__main__ asyncio.proactor_events asyncio.tools asyncio.windows_events
        asyncio.windows_utils charset_normalizer.__main__ importlib._bootstrap
        importlib._bootstrap_external importlib.metadata json.__main__ json.tool pathlib.types
        pyodide._nodesock_transport pyodide.console pyodide.http zipfile.__main__
    """,
}
AT_START_UP = ("stdlib", "crownhead")  # The others load when one of their modules is imported.
BUNDLE_OF = {name: bundle for bundle, names in CONTENTS.items() for name in names.split()}


@dataclass(frozen=True)
class Bundle:
    archive: bytes
    modules: list[str]
    """Those whose import fetches it."""


def bundle_of(path: str) -> str | None:
    parts = path.removesuffix(".py").split("/")
    names = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((BUNDLE_OF[name] for name in names if name in BUNDLE_OF), None)


def build_bundles() -> dict[str, Bundle]:
    """Return the zip archives of bytecode that replace Pyodide's library and add our package."""
    sources = {path: text for path, text in _all_sources().items() if bundle_of(path)}
    files: defaultdict[str | None, Files] = defaultdict(dict)
    modules = defaultdict(list)
    for path, bytecode in sorted(compiled(sources).items()):
        bundle = bundle_of(path)
        files[bundle][path + "c"] = bytecode
        modules[bundle].append(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
        if path.startswith("crownhead/kernel/"):  # Our compiler reads it.
            files[bundle][path] = sources[path]
    for pattern in ("crownhead/data/*.tsv", "crownhead/data/*.json"):
        files["crownhead"] |= read_tree(PACKAGE.parent, pattern)
    return {
        name: Bundle(zipped(files[name]), [] if name in AT_START_UP else modules[name])
        for name in CONTENTS
        if name
    }


def _all_sources() -> Files:
    library = unzipped(PYODIDE.path("python_stdlib.zip"))
    site_packages = Path(str(distribution("charset-normalizer").locate_file("")))
    return {
        **{path: text for path, text in library.items() if path.endswith(".py")},
        **read_tree(site_packages, "charset_normalizer/*.py"),
        **read_tree(PACKAGE.parent, "crownhead/**/*.py"),
        **read_tree(PACKAGE / "site", "on_demand.py"),
    }
