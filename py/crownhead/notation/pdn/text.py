"""Turns a file into text, a block at a time."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from crownhead.notation.pdn.errors import PdnError

Source = str | bytes | PathLike[str] | BinaryIO
"""PDN text, the bytes of a file, its path, or a file that can seek and is closed afterwards."""

BLOCK = 1 << 20
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 cp866 cp932"


def text_blocks(source: Source) -> Iterator[str]:
    if isinstance(source, str):
        yield source.replace("\r\n", "\n").replace("\r", "\n")
        return
    import chardet

    source = BytesIO(source) if isinstance(source, bytes) else source
    with Path(source).open("rb") if isinstance(source, PathLike) else source as file:
        # Lines of moves say nothing about the code page, and would drown the few names that do.
        lines = iter(partial(file.readline, 1 << 12), b"")
        telling = (line for line in lines if not line.isascii())
        sample = next(lines, b"") + b"".join(islice(telling, 500))
        encoding = chardet.detect(sample, include_encodings=ENCODINGS.split())["encoding"]
        if not encoding:
            raise PdnError("pdn_binary", "this is not a text file; if it is an archive, unpack it")
        file.seek(0)
        with TextIOWrapper(file, encoding, "replace") as text:
            yield from iter(partial(text.read, BLOCK), "")
