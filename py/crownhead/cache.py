"""The user's cache folder. All in it can be made again, so it may be deleted at any time."""

import hashlib
import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("crownhead")
MAX_MADE_BYTES = 100_000_000
"""Each release or edit leaves files that nothing will ask for again."""


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file that another process may be reading at this moment."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remembered(ingredients: bytes, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gave in any earlier run that had the same ingredients."""
    made = recall(ingredients)
    if made is None:
        made = make()
        remember({ingredients: made})
    return made


def recall(ingredients: bytes) -> bytes | None:
    """None if it was never made, or its file is gone or damaged."""
    with suppress(OSError, zlib.error):
        return zlib.decompress(_path_of(ingredients).read_bytes())
    return None


def remember(made: Mapping[bytes, bytes]) -> None:
    """Keep things by their ingredients. A folder that cannot be written costs only time."""
    with suppress(OSError):
        for ingredients, content in made.items():
            # Level 0 is for its checksum alone.
            write_atomically(_path_of(ingredients), zlib.compress(content, level=0))
        _drop_oldest(CACHE / "made")


def _path_of(ingredients: bytes) -> Path:
    return CACHE / "made" / hashlib.sha256(ingredients).hexdigest()


def _drop_oldest(folder: Path) -> None:
    files = [(file.stat(), file) for file in folder.iterdir() if file.is_file()]
    room = MAX_MADE_BYTES
    for status, file in sorted(files, key=lambda each: -each[0].st_mtime_ns):
        room -= status.st_size
        if room < 0:
            file.unlink(missing_ok=True)
