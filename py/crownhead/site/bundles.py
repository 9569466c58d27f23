"""Which Python modules the browser gets, and when."""

import gzip
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from crownhead.cache import remembered
from crownhead.engine.sentences import CATALOGUE
from crownhead.picture import canvas
from crownhead.rules.ruleset import RULE_SETS, Rules
from crownhead.site.bytecode import compiled
from crownhead.site.files import PACKAGE, WEB, Files, read_tree, unzipped, zipped
from crownhead.site.kernels import prebuilt_module, prebuilt_modules, threaded_search
from crownhead.site.npm import PYODIDE

SITE_PACKAGES = Path(str(distribution("chardet").locate_file("")))

# The bundle of each module. The longest name that matches decides; no match leaves a module out.
CONTENTS = {
    "stdlib": """
        __future__ _collections_abc _colorize _opcode_metadata _py_warnings _pyodide _sitebuiltins
        _weakrefset abc annotationlib ast asyncio base64 bisect codecs codeop collections
        concurrent.__init__ concurrent.futures.__init__ concurrent.futures._base contextlib
        contextvars copy copyreg dataclasses dis encodings.__init__ encodings.aliases
        encodings.ascii encodings.cp437 encodings.latin_1 encodings.utf_8 enum fnmatch functools
        genericpath glob heapq importlib inspect io json keyword linecache locale logging.__init__
        ntpath opcode operator os pathlib pkgutil posixpath pyodide random re reprlib selectors
        shutil signal site socket stat string struct subprocess tempfile textwrap threading token
        tokenize traceback types typing warnings weakref zipfile zipimport
    """,
    "crownhead": """
        crownhead.__init__ crownhead.app crownhead.coach.__init__ crownhead.coach.matched
        crownhead.coach.rating crownhead.compiler crownhead.data
        crownhead.engine crownhead.errors crownhead.kernel crownhead.notation crownhead.rules
        crownhead.web on_demand
    """,
    "pdn": """
        crownhead.app.collection crownhead.app.review crownhead.engine.annotate
        crownhead.engine.examine crownhead.engine.grades crownhead.engine.pool
        crownhead.engine.review crownhead.engine.rounds
        crownhead.notation.collection crownhead.notation.pdn
    """,
    "lessons": "crownhead.app.learn crownhead.app.lesson crownhead.coach.lessons",
    "practice": "crownhead.app.playout crownhead.app.practice",
    # The search and the solver are compiled ahead.
    "compiler": """
        crownhead.compiler.arithmetic crownhead.compiler.builder crownhead.compiler.expressions
        crownhead.compiler.locals crownhead.compiler.pausing crownhead.compiler.program
        crownhead.compiler.source crownhead.compiler.statements crownhead.compiler.values
        crownhead.compiler.wasm
    """,
    "threads": "crownhead.compiler.threads",
    "puzzles": "crownhead.app.puzzles crownhead.coach.puzzles",
    "embed": "crownhead.app.embed",
    "library": "crownhead.app.library crownhead.app.storage.adoption",
    "picture": "crownhead.app.picture crownhead.kernel.picture crownhead.picture",
    "online": "crownhead.app.online",
    "text": "chardet encodings importlib.readers importlib.resources importlib.simple",
    "more": """
        _ast_unparse _compat_pickle _pylong _strptime bz2 calendar compression csv datetime decimal
        difflib fractions graphlib gzip hashlib hmac ipaddress lzma numbers pickle pprint queue
        secrets statistics urllib.__init__ urllib.parse uuid
    """,
    None: """
        asyncio.__main__ asyncio.proactor_events asyncio.tools asyncio.windows_events
        asyncio.windows_utils chardet.__main__ chardet.cli crownhead.app.opening
        crownhead.compiler.native crownhead.compiler.stored crownhead.picture.files
        crownhead.engine.tables.build crownhead.kernel.features crownhead.kernel.perft
        crownhead.kernel.endgame.compress crownhead.kernel.endgame.verify
        crownhead.kernel.mining crownhead.kernel.shots
        crownhead.kernel.selfplay importlib._bootstrap importlib._bootstrap_external
        importlib.metadata json.__main__ json.tool pathlib.types pyodide._nodesock_transport
        pyodide.console pyodide.http zipfile.__main__
    """,
}
AT_START_UP = ("stdlib", "crownhead")  # The others load when one of their modules is imported.
BUNDLE_OF = {name: bundle for bundle, names in CONTENTS.items() for name in names.split()}


@dataclass(frozen=True)
class Bundle:
    archive: bytes
    """A zip, gzipped as a whole: smaller than a deflated one, and quicker to import from."""
    modules: list[str]
    """Those whose import fetches it."""


def bundle_of(path: str) -> str | None:
    parts = path.partition(".")[0].split("/")
    names = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((BUNDLE_OF[name] for name in names if name in BUNDLE_OF), None)


def kernel_bundle(rules: Rules) -> str:
    """Name the bundle of a rule set's compiled kernels. The default's comes at start-up."""
    return "crownhead" if rules == Rules.of() else f"{rules.name}{rules.size}"


@cache
def build_bundles() -> dict[str, Bundle]:
    """Return the archives of bytecode that replace Pyodide's library and add our package."""
    stock = unzipped(PYODIDE.read("python_stdlib.zip"))
    library = _bytecode(stock, stock)
    sources = {
        **read_tree(SITE_PACKAGES, "chardet/**/*.py"),
        **read_tree(PACKAGE.parent, "crownhead/**/*.py"),
        **read_tree(PACKAGE / "site", "on_demand.py"),
    }
    files = library | _bytecode(sources, library)
    files |= read_tree(PACKAGE.parent, "crownhead/data/*.tsv")
    reasons = read_tree(WEB, f"locales/*/{CATALOGUE}")
    files |= {f"crownhead/web/{path}": content for path, content in reasons.items()}
    files |= read_tree(SITE_PACKAGES, "chardet/models/*.bin")
    homes = {path: bundle_of(path) for path in files}
    for read_by_our_compiler in "crownhead/kernel/**/*.py", "crownhead/compiler/frames.py":
        texts = read_tree(PACKAGE.parent, read_by_our_compiler)
        files |= texts
        homes |= {path: "compiler" for path in texts if bundle_of(path)}
    kernels = dict([prebuilt_module(canvas.FUNCTIONS)])
    homes |= {f"{path}c": "picture" for path in kernels}
    for rules in RULE_SETS:
        modules = prebuilt_modules(rules)
        kernels |= modules
        homes |= {f"{path}c": kernel_bundle(rules) for path in modules}
        path, kernels[path] = threaded_search(rules)
        homes[f"{path}c"] = "threads" if rules == Rules.of() else kernel_bundle(rules)
    files |= {f"{path}c": bytecode for path, bytecode in compiled(kernels, library).items()}
    return {
        name: _bundle(name, {path: files[path] for path in files if homes.get(path) == name})
        for name in dict.fromkeys(homes.values())
        if name
    }


def _bytecode(files: Files, library: Files) -> Files:
    wanted = {path: files[path] for path in files if path.endswith(".py") and bundle_of(path)}
    return {path + "c": bytecode for path, bytecode in compiled(wanted, library).items()}


def _bundle(name: str, files: Files) -> Bundle:
    modules = [
        path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        for path in sorted(files)
        if path.endswith(".pyc") and name not in AT_START_UP
    ]
    archive = zipped(files)
    return Bundle(remembered(archive, lambda: gzip.compress(archive, 9, mtime=0)), modules)
