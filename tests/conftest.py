from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference_data():
    """Public files with reference answers. Their licences keep them out of this repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no reference data beside this checkout")
    return folder
