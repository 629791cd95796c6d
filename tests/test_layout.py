"""Where code lives, and which way imports run."""

import ast
import re
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import lr_core

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("lr_core", "lr_explorer")
    for path in (ROOT / package).rglob("*.py")
}
BOOK = ["logistic", "cost", "graph", "methods", "newton", "loop", "training", "model"]
# Each part of lr_explorer may import those before it.
LAYERS = "limits turns text data settings experiment drawing panels scenes gestures lessons export ui".split()  # noqa: SIM905


def imports(module):
    """Every module that one imports, at its top or anywhere else."""
    for node in ast.walk(ast.parse(SOURCES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in SOURCES else node.module


IMPORTS = {module: set(imports(module)) for module in SOURCES}


def reached_from(module):
    found = [module]
    for each in found:
        found += [name for name in IMPORTS[each] if name in SOURCES and name not in found]
    return set(found[1:])


def loose_files(package):
    return {path.stem for path in (ROOT / package).glob("*.py")}


def test_no_import_goes_round_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(SOURCES)


def test_no_file_name_occurs_twice():
    names = Counter(path.name for path in SOURCES.values() if path.name != "__init__.py")
    assert [name for name, count in names.items() if count > 1] == []


def test_lr_core_needs_numpy_alone():
    tops = {
        name.split(".")[0] for module in SOURCES if module.startswith("lr_core") for name in IMPORTS[module]
    }
    assert tops - sys.stdlib_module_names == {"numpy", "lr_core"}


def test_the_book_is_numbered_in_its_reading_order_and_never_looks_ahead():
    assert loose_files("lr_core") == {"__init__", *BOOK}
    assert re.findall(r"^\d\. (\w+)\.py", lr_core.__doc__, re.MULTILINE) == BOOK
    for number, chapter in enumerate(BOOK, 1):
        assert sys.modules[f"lr_core.{chapter}"].__doc__.startswith(f"{number}. ")
        assert not reached_from(f"lr_core.{chapter}") & {f"lr_core.{later}" for later in BOOK[number:]}


def test_only_minimize_and_fit_need_the_solver():
    users = [name for name in BOOK if any(".solver" in each for each in reached_from(f"lr_core.{name}"))]
    assert users == ["training", "model"]


def test_lr_explorer_has_few_loose_files():
    assert len(loose_files("lr_explorer")) <= 5


def test_lr_explorers_imports_run_one_way():
    def layer(module):
        return LAYERS.index(module.split(".")[1])

    inside = [module for module in SOURCES if module.startswith("lr_explorer.")]
    assert [(a, b) for a in inside for b in IMPORTS[a] if b in inside and layer(b) > layer(a)] == []


def test_an_experiment_knows_no_words():
    parts = [module for module in SOURCES if module.startswith("lr_explorer.experiment")]
    assert parts and not [name for part in parts for name in IMPORTS[part] if ".text" in name]


def test_only_ui_knows_streamlit_and_nothing_imports_a_page():
    def users(*tops):
        return {
            module.split(".")[1]
            for module in SOURCES
            for name in IMPORTS[module]
            if name.split(".")[0] in tops
        }

    assert users("streamlit") == {"ui"}
    assert users("app", "pages") == set()
