import socket
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """Other people's test files, which may lie beside the checkout but never in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the outside test files in ../shared")
    return folder


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return listener.getsockname()[1]

    return find


@pytest.fixture(scope="session", autouse=True)
def no_six_piece_tables(tmp_path_factory):
    """Tables that a developer has built must not change any result."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROWNHEAD_TABLES", str(tmp_path_factory.mktemp("tables")))
        yield
