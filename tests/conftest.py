import os
from pathlib import Path

import pytest
from command.conftest import ROOT, cases, freqbound, shared  # noqa: F401


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("FREQBOUND_BUILD", ROOT / "build"))


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"
