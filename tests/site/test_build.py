"""What `crownhead site` writes, and what it leaves alone."""

import gzip
import re
import sys

import pytest

from crownhead import CrownheadError, Rules
from crownhead.compiler import prebuilt
from crownhead.compiler.machine import compile_functions
from crownhead.engine.searcher import search_functions
from crownhead.site.build import build_site
from crownhead.site.bytecode import compiled
from crownhead.site.files import read_tree, unzipped
from crownhead.site.kernels import prebuilt_modules
from crownhead.site.npm import I18NEXT, PYODIDE, Package
from crownhead.site.output import write_site
from crownhead.site.pages import joined_catalogues, security_policy


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    build_site(directory)
    return directory


def test_two_builds_give_the_same_bytes(site, tmp_path):
    build_site(tmp_path)
    assert read_tree(tmp_path) == read_tree(site)


def test_the_bytecode_of_old_edits_does_not_pile_up(tmp_path, monkeypatch):
    library = unzipped(PYODIDE.read("python_stdlib.zip"))
    monkeypatch.setattr("crownhead.cache.CACHE", tmp_path)
    monkeypatch.setattr("crownhead.cache.MAX_MADE_BYTES", 2500)
    sources = {f"{name}.py": f"TEXT = {name * 1000!r}".encode() for name in "abc"}
    assert b"a" * 1000 in compiled(sources, library)["a.py"]
    assert 0 < sum(file.stat().st_size for file in tmp_path.glob("*/*")) <= 2500


def test_the_browser_gets_bytecode_and_only_the_kernels_source(site):
    bundles = [gzip.decompress(path.read_bytes()) for path in site.glob("python/*")]
    names = [name for bundle in bundles for name in unzipped(bundle)]
    assert "crownhead/kernel/moves.py" in names
    in_the_subset = ("crownhead/kernel/", "crownhead/compiler/frames.py")
    assert all(name.startswith(in_the_subset) for name in names if name.endswith(".py"))
    unwanted = r"crownhead/(cli|lab|relay|site|web)/(?!locales/\w+/reasons.json)"
    assert not [name for name in names if re.match(unwanted, name)]


@pytest.mark.parametrize(
    "words",
    ["The Crownhead authors", "Mozilla Public License", "PYTHON SOFTWARE", "i18next", "Blanchard"],
)
def test_the_site_carries_the_licences_of_what_it_bundles(site, words):
    assert words in (site / "licences.txt").read_text("utf-8")


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"1", "app-1/shell/main.js": b"1"})
    write_site(tmp_path, {"index.html": b"2", "app-2/shell/main.js": b"2"})
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"CNAME", "index.html", "app-2"}
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_a_file_that_is_not_ours_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(CrownheadError, match="not from an earlier build"):
        write_site(tmp_path, {"embed.js": b"", "index.html": b"ours"})
    assert read_tree(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize(
    "url", ["", "relay.example.org", "localhost:8787", "ftp://a.example", 'https://a.example/"><b>']
)
def test_a_relay_address_that_cannot_work_is_refused(tmp_path, url):
    with pytest.raises(CrownheadError, match="not a relay address"):
        build_site(tmp_path, url)


def test_the_policy_admits_the_relay_and_nobody_else():
    assert "connect-src 'self';" in security_policy(None)
    assert "connect-src 'self' wss://a.example:444;" in security_policy("https://a.example:444/r")


def test_a_text_defined_twice_stops_the_build():
    areas = {"locales/en/a.json": b'{"x": {"y": "1"}}', "locales/en/b.json": b'{"x": {"z": "2"}}'}
    assert joined_catalogues(areas) == {"locales/en.json": b'{"x":{"y":"1","z":"2"}}'}
    with pytest.raises(CrownheadError, match="defines y a second time"):
        joined_catalogues(areas | {"locales/en/c.json": b'{"x": {"y": "3"}}'})


def test_a_download_with_another_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("crownhead.site.npm.CACHE", tmp_path)
    with pytest.raises(CrownheadError, match="fails its checksum"):
        Package(I18NEXT.name, I18NEXT.version, "AAAA").read("LICENSE")
    assert not read_tree(tmp_path)


def test_the_prebuilt_kernels_are_what_the_page_would_compile(tmp_path, monkeypatch):
    rules = Rules.of("russian")
    functions = search_functions(rules)
    compiled = compile_functions(*functions)
    assert prebuilt.find(functions, False) is None
    for name, source in prebuilt_modules(rules).items():
        (tmp_path / name).write_bytes(source)
    monkeypatch.syspath_prepend(tmp_path)
    built = prebuilt.find(functions, False)
    del sys.modules[prebuilt.module_name(functions, False)]
    assert built._replace(offsets={}) == compiled._replace(offsets={})
    assert built.offsets.items() <= compiled.offsets.items()
    assert rules.kernel("records").REPORT in built.offsets
