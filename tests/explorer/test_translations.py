from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from lr_core.datasets import GENERATORS
from lr_explorer.data.builtin import CATALOGUE, load
from lr_explorer.text.translation import LOCALE, Translator

ROOT = Path(__file__).resolve().parents[2]
KEYWORDS = dict.fromkeys(["t", "N_", "InputError"])


def english():
    paths = [
        ROOT / "app.py",
        *(
            path
            for name in ("pages", "lr_core", "lr_explorer")
            for path in sorted((ROOT / name).rglob("*.py"))
        ),
    ]
    texts = [text for path in paths for _, text, *_ in extract_from_file("python", path, KEYWORDS)]
    texts += [name for data in CATALOGUE if data not in GENERATORS for name in load(data, 0, 0).feature_names]
    return list(dict.fromkeys(texts))


def chinese():
    with (LOCALE / "zh.po").open("rb") as file:
        return {
            entry.id: entry.string for entry in read_po(file) if entry.id and entry.string and not entry.fuzzy
        }


def blanks(template):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None)


def test_every_text_has_its_chinese_and_no_chinese_is_left_over():
    assert set(english()) == set(chinese())


def test_a_translation_has_the_same_blanks():
    assert not [
        text for text, translated in chinese().items() if set(blanks(text)) != set(blanks(translated))
    ]
    assert not [text for text, translated in chinese().items() if text.count("{}") != translated.count("{}")]


def test_a_users_braces_are_not_a_template():
    assert Translator("zh")("Add a point: {name}", name="{0.__class__}").endswith("{0.__class__}")
