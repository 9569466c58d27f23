"""Links and files that the page must refuse, for `memory.py refusals`."""

import json
import random
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from crownhead.app.library.backup import BACKUPS, MANIFEST, RECORDS
from crownhead.notation import plain

MB = 1_000_000


def bad_links() -> Iterator[tuple[str, str]]:
    bomb = urlsafe_b64encode(zlib.compress(bytes(1000 * MB), 9)).decode()
    yield "a link cut short", f"1.{bomb[:99]}"
    yield "a newer link", f"{plain.FORMAT.version + 1}.x"
    yield "a link that unpacks to 1 GB", f"1.{bomb}"


def bad_files() -> Iterator[tuple[str, bytes]]:
    """Yield each file's name and content. The backups come last, as only the library takes them."""
    game = b"1. 11-15 23-19 *\n"
    yield "151 MB.pdn", bytes(151 * MB)
    yield "149 MB with no games.pdn", bytes(149 * MB)
    yield "one game of 149 MB.pdn", b"1. 11-15 {".ljust(149 * MB, b"x")
    yield "cut short.zip", _zip({"games.pdn": game * 1000})[:-30]
    yield "unpacks to 151 MB.zip", _zip({"games.pdn": game.ljust(151 * MB)})

    photo = _picture(Image.frombytes("L", (4000, 3000), random.randbytes(12 * MB)), "JPEG")
    yield "12 megapixels, cut short.jpg", photo[:-1000]
    yield "99 MB, cut short.jpg", photo[:-1000].ljust(99 * MB, b"x")
    yield "101 MB.jpg", photo.ljust(101 * MB)
    huge = _picture(Image.new("L", (12_000, 12_000)), "JPEG")
    yield "144 megapixels in 99 MB.jpg", huge[:-2].ljust(99 * MB, b"x") + huge[-2:]

    yield "cut short.crownhead", _backup(BACKUPS.version, b"")[:-30]
    yield "newer.crownhead", _backup(BACKUPS.version + 1, b"")
    yield "101 MB of records.crownhead", _backup(BACKUPS.version, bytes(101 * MB))


def _zip(files: dict[str, bytes]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _backup(version: int, records: bytes) -> bytes:
    manifest = json.dumps({"version": version, "settings": {}})
    return _zip({MANIFEST: manifest.encode(), RECORDS: records})


def _picture(image: Image.Image, kind: str) -> bytes:
    image.save(buffer := BytesIO(), kind)
    return buffer.getvalue()
