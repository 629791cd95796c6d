"""The examples in lr_core's docstrings and in its manual run as written."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import lr_core

DOCS = Path(__file__).parents[2] / "docs"


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(lr_core.__path__, "lr_core.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", ["numerics.md", "reading.md"])
def test_the_manual(page):
    result = doctest.testfile(str(DOCS / page), False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


def test_every_name_in_the_readers_guide_is_in_the_book():
    book = "".join(path.read_text("utf-8") for path in Path(lr_core.__file__).parent.glob("*.py"))
    tables = (DOCS / "reading.md").read_text("utf-8").partition("## What you can pass over")[0]
    names = {name.rpartition(".")[2] for name in re.findall(r"`([\w.]+)`", tables)}
    assert len(names) > 20 and names <= set(re.findall(r"(?:def|class) (\w+)", book))
