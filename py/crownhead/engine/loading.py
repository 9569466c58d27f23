"""Where the engine's data comes from."""

import zlib
from collections.abc import Callable
from pathlib import Path

from crownhead.errors import CrownheadError

Loader = Callable[[str], bytes | None]
"""Takes a path below `crownhead/data`, and returns `None` for a file that is not to hand (yet)."""

DATA = Path(__file__).parents[1] / "data"


def package_data(path: str) -> bytes | None:
    """Load a file of the installed package, or a table that was built on this machine."""
    if path.startswith("tables/"):
        from crownhead.engine.tables.files import read_installed

        return read_installed(path)
    file = DATA / path
    return file.read_bytes() if file.exists() else None


def unpack(path: str, header: bytes, file: bytes) -> bytes:
    """Return what is deflated after a file's header. Its checksum catches any damage."""
    try:
        return zlib.decompress(file.removeprefix(header))
    except zlib.error:
        raise CrownheadError("data_damaged", "the file {path} is damaged", path=path) from None
