import importlib.util
import itertools
from textwrap import dedent

import pytest

PRELUDE = (
    "from collections.abc import Iterator; from crownhead.compiler.language import *  # line 1\n"
)


@pytest.fixture(scope="session")
def load_source(tmp_path_factory):
    """Import source text as a new module, with the language's names at hand."""
    folder, numbers = tmp_path_factory.mktemp("programs"), itertools.count()

    def load(source):
        path = folder / f"program{next(numbers)}.py"
        path.write_text(PRELUDE + dedent(source).lstrip("\n"))
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load
