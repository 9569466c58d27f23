"""The cache of compiled kernels saves time, and nothing depends on it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import crownhead
from crownhead.cache import remembered

PERFT = """if True:
    import sys
    from crownhead import Board, Rules
    from crownhead.compiler.machine import Compiled
    perft = Rules.of().kernel("perft").perft
    count = Compiled(perft).call(perft, *Board().position, 5, 0)
    print(count, "compiled" if "crownhead.compiler.program" in sys.modules else "cached")
"""
UPGRADE = """if True:
    from pathlib import Path
    from crownhead.kernel import effort
    source = Path(effort.__file__)
    if "upgraded" not in source.read_text():
        source.write_text(source.read_text() + "CALM_PERCENT += 1  # upgraded")
    from crownhead.compiler.machine import Compiled
    percent = effort.percent_deserved
    print(Compiled(percent).call(percent, 0, 1, 0) - percent(0, 1, 0))
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets XDG_CACHE_HOME")


def run(script, cache, folder=None):
    command, environment = [sys.executable, "-c", script], {"XDG_CACHE_HOME": str(cache)}
    return subprocess.check_output(command, env=os.environ | environment, cwd=folder, text=True)


def perft(cache):
    return run(PERFT, cache)


def test_a_second_run_compiles_nothing_unless_the_files_are_damaged(tmp_path):
    assert [perft(tmp_path), perft(tmp_path)] == ["7361 compiled\n", "7361 cached\n"]
    for file in tmp_path.glob("crownhead/made/*"):
        content = bytearray(file.read_bytes())
        content[len(content) // 2] ^= 1
        file.write_bytes(content)
    assert [perft(tmp_path), perft(tmp_path)] == ["7361 compiled\n", "7361 cached\n"]


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert perft(tmp_path / "file") == "7361 compiled\n"


def test_a_process_that_outlives_an_upgrade_leaves_nothing_for_the_new_version(tmp_path):
    package, copy = Path(crownhead.__file__).parent, tmp_path / "crownhead"
    for part in "compiler", "kernel":
        shutil.copytree(package / part, copy / part)
    shutil.copy(package / "cache.py", copy)
    (copy / "__init__.py").touch()
    assert [run(UPGRADE, tmp_path / "cache", tmp_path) for _ in range(2)] == ["0\n", "0\n"]


def test_a_full_cache_drops_its_oldest_files(tmp_path, monkeypatch):
    monkeypatch.setattr("crownhead.cache.CACHE", tmp_path)
    monkeypatch.setattr("crownhead.cache.MAX_MADE_BYTES", 2500)
    for name in b"a", b"b", b"c":
        for file in tmp_path.glob("made/*"):
            os.utime(file, (0, file.stat().st_mtime - 60))
        remembered(name, lambda: bytes(1000))
    kept = [remembered(name, lambda: b"") != b"" for name in (b"c", b"b", b"a")]
    assert kept == [True, True, False]
