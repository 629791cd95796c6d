"""Imports run one way: pages → ui → the rest of lr_explorer → lr_core."""

import ast
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


def test_lr_core_needs_numpy_alone():
    assert {name.split(".")[0] for _, name in imports("lr_core")} - sys.stdlib_module_names == {
        "numpy",
        "lr_core",
    }


def test_only_ui_knows_streamlit():
    users = {
        path.relative_to(ROOT).parts[1]
        for path, name in imports("lr_explorer")
        if name.startswith(("streamlit", "lr_explorer.ui"))
    }
    assert users == {"ui"}


def test_nothing_imports_a_page():
    assert not [name for _, name in imports("lr_explorer") if name.split(".")[0] in ("app", "pages")]
