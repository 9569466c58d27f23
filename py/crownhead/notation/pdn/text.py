"""Turns a file, or each file in a zip, into text, a block at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import filterfalse, islice
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from crownhead.errors import CrownheadError
from crownhead.notation.pdn.errors import PdnError

Source = str | bytes | PathLike[str] | IO[Any]
"""PDN text, the bytes of a file, its path, or an open file, which is closed afterwards."""

BLOCK = 1 << 20
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 cp866 cp932"
SAMPLE_LINES, MAX_SAMPLE_LINE = 500, 1 << 12
"""How much of a file tells its encoding."""
MAX_ZIP_FILES = 50_000
MAX_ZIP_BYTES = 150_000_000
"""The size of the games in a zip, unpacked."""


class Text(NamedTuple):
    blocks: Iterable[str]
    encoding: str | None = None
    """None for what was text already."""

    def is_garbled(self, part: str) -> bool:
        """Whether a part of this text was not in the encoding of the whole."""
        if not self.encoding or part.isascii():
            return False
        if "\ufffd" in part or self.encoding.lower().startswith("utf"):
            return "\ufffd" in part
        return "\ufffd" not in part.encode(self.encoding, "ignore").decode("utf-8", "replace")


def texts(source: Source) -> Iterator[Text]:
    """Yield the text of each file in a source. Each must be read before the next is asked for."""
    if isinstance(source, str):
        yield Text([source.replace("\r\n", "\n").replace("\r", "\n")])
        return
    source = BytesIO(source) if isinstance(source, bytes) else source
    with Path(source).open("rb") if isinstance(source, PathLike) else source as file:
        if isinstance(file.read(0), str) or not file.seekable():
            yield from texts(file.read())
            return
        is_zip = file.read(4) == b"PK\x03\x04"
        file.seek(0)
        yield from _unzipped(file) if is_zip else [_decoded(file)]


def _decoded(file: IO[bytes]) -> Text:
    import chardet

    sample = file.readline(MAX_SAMPLE_LINE) + b"".join(islice(_telling_lines(file), SAMPLE_LINES))
    encoding = chardet.detect(sample, include_encodings=ENCODINGS.split())["encoding"]
    if not encoding:
        raise PdnError("pdn_binary", "this is neither a text file nor a zip of PDN files")
    file.seek(0)
    return Text(_blocks(file, encoding), encoding)


def _telling_lines(file: IO[bytes]) -> Iterator[bytes]:
    """Lines of moves say nothing about the code page, and would drown the few names that do."""
    while block := file.read(BLOCK) + file.readline(MAX_SAMPLE_LINE):
        if not block.isascii():
            lines = iter(partial(BytesIO(block).readline, MAX_SAMPLE_LINE), b"")
            yield from filterfalse(bytes.isascii, lines)


def _blocks(file: IO[bytes], encoding: str) -> Iterator[str]:
    with TextIOWrapper(file, encoding, "replace") as text:
        yield from iter(partial(text.read, BLOCK), "")


def _unzipped(file: IO[bytes]) -> Iterator[Text]:
    with _reading_zip():
        archive = ZipFile(file)
        for member in _members(archive):
            text = _decoded(archive.open(member))
            yield text._replace(blocks=_zipped_blocks(text.blocks))


def _zipped_blocks(blocks: Iterable[str]) -> Iterator[str]:
    with _reading_zip():
        yield from blocks


def _members(archive: ZipFile) -> list[ZipInfo]:
    """Leave out hidden files, such as the twin that macOS packs beside each file."""
    by_suffix = defaultdict(list)
    for member in archive.infolist():
        if not (path := PurePosixPath(member.filename)).name.startswith("."):
            by_suffix[path.suffix.lower()].append(member)
    if not (members := by_suffix[".pdn"] or by_suffix[".txt"]):
        raise PdnError("pdn_zip_empty", "this zip holds no .pdn or .txt file")
    if len(members) > MAX_ZIP_FILES or sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        raise PdnError(
            "pdn_zip_too_large",
            "a zip holds at most {files:,} PDN files and {megabytes} MB of them; unpack it first",
            files=MAX_ZIP_FILES,
            megabytes=MAX_ZIP_BYTES // 1_000_000,
        )
    # The other methods would unpack any amount at once, whatever size a file claims.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise NotImplementedError
    return members


@contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except CrownheadError:
        raise
    except Exception as error:  # A zip is outside input, and zipfile has many ways to say so.
        raise PdnError(
            "pdn_zip_damaged", "this zip is damaged, locked or packed unusually; unpack it first"
        ) from error
