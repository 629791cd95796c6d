"""The examples in lr_core's docstrings and in its manual run as written."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import lr_core


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(lr_core.__path__, "lr_core.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)


def test_the_manual():
    result = doctest.testfile(
        str(Path(__file__).parents[2] / "docs" / "numerics.md"), False, encoding="utf-8"
    )
    assert result.attempted > 0 and result.failed == 0
