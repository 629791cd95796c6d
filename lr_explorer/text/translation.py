"""Words in the viewer's language. The English text is the key into each gettext catalogue."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from lr_core import InputError

LANGUAGES = {"en": "English", "zh": "中文"}
LOCALE = Path(__file__).parent / "locale"


def N_(text: str) -> str:
    """Marks text for the catalogue where it is defined, to be translated where it is shown."""
    return text


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    with (LOCALE / f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}


@dataclass(frozen=True)
class Translator:
    language: str

    def __call__(self, text: str, /, **values: object) -> str:
        template = _catalogue(self.language).get(text, text)
        return template.format(**values) if values else template

    def error(self, error: InputError) -> str:
        return self(error.template, **error.values)

    def join(self, *sentences: str) -> str:
        """Chinese puts no space after a full stop."""
        return ("" if self.language == "zh" else " ").join(filter(None, sentences))
