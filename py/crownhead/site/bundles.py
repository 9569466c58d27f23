"""Which Python modules the browser gets, and when."""

from collections import defaultdict
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from crownhead.site import runtime
from crownhead.site.bytecode import Files, compiled, unzipped, zipped

PACKAGE = Path(__file__).parents[1]

# The bundle of each module. The longest name that matches decides; no match leaves a module out.
# The first two bundles load at start-up, and the others when one of their modules is imported.
CONTENTS = {
    "stdlib": """
        __future__ _collections_abc _colorize _opcode_metadata _py_warnings _pyodide _sitebuiltins
        _ssl _sysconfigdata__emscripten_wasm32-emscripten _weakrefset abc annotationlib ast asyncio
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
        queue secrets statistics sysconfig urllib.__init__ urllib.parse uuid
    """,
    None: "importlib.metadata charset_normalizer.cli charset_normalizer.__main__",
}
BUNDLE_OF = {name: bundle for bundle, names in CONTENTS.items() for name in names.split()}


@dataclass(frozen=True)
class Bundle:
    archive: bytes
    modules: list[str]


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
    files["crownhead"] |= _read(PACKAGE, "data/*.tsv") | _read(PACKAGE, "data/*.json")
    return {name: Bundle(zipped(files[name]), modules[name]) for name in CONTENTS if name}


def _all_sources() -> Files:
    library = unzipped(runtime.runtime_directory() / "python_stdlib.zip")
    charset_normalizer = find_spec("charset_normalizer")
    assert charset_normalizer
    assert charset_normalizer.origin
    return {
        **{path: text for path, text in library.items() if path.endswith(".py")},
        **_read(Path(charset_normalizer.origin).parent, "**/*.py"),
        **_read(PACKAGE, "**/*.py"),
        "on_demand.py": (PACKAGE / "site" / "on_demand.py").read_bytes(),
    }


def _read(package: Path, pattern: str) -> Files:
    paths = package.glob(pattern)
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}
