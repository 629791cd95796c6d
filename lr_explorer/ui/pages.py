"""Links between pages."""

from dataclasses import replace

from lr_explorer.settings import Settings


def script(page: str) -> str:
    return "app.py" if page == "Home" else f"pages/{page}.py"


def carried(settings: Settings) -> dict[str, str]:
    """The query for a link to another page. The player takes its own step along."""
    return replace(settings, step=0).to_query()
