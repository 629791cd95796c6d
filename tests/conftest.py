from pathlib import Path

import pytest


def pytest_collection_modifyitems(items):
    """Every test that starts a server or a browser is slow."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent / "browser"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def reference_data():
    """Public files with reference answers. Their licences keep them out of this repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no reference data beside this checkout")
    return folder
