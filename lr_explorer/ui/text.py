"""Text that stays text. Most Streamlit elements read Markdown, in which a user's column name could fetch an image."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

import streamlit as st

from lr_explorer.text.formatting import shorten


def notice(text: str) -> None:
    st.html(f'<p class="lr-notice" role="alert">{escape(text)}</p>')


def remark(text: str) -> None:
    st.html(f'<p class="lr-remark">{escape(text)}</p>')


def heading(title: str, question: str) -> None:
    st.html(f'<div class="lr-heading"><h1>{escape(title)}</h1><p>{escape(question)}</p></div>')


def section(title: str) -> None:
    st.html(f'<h2 class="lr-section">{escape(title)}</h2>')


def grid(
    name: str, title: str, head: Sequence[str], rows: Iterable[Sequence[str]], faint: Collection[int] = ()
) -> None:
    """A table; st.dataframe would add English menus and a CSV export.

    A row's first cell heads it, and a short row's last cell fills it. `faint` columns are not in use.
    """

    def line(cells: Sequence[str], heading: bool = False) -> str:
        parts = []
        for place, cell in enumerate(cells):
            tag = "th" if heading or not place else "td"
            span = len(head) - place if place == len(cells) - 1 else 1
            look = f' colspan="{span}"' * (span > 1) + ' class="lr-faint"' * (place in faint)
            parts.append(f"<{tag}{look}>{escape(shorten(cell))}</{tag}>")
        return f"<tr>{''.join(parts)}</tr>"

    st.html(
        f'<div class="lr-cells lr-{name}" role="region" aria-label="{escape(title)}" tabindex="0"><table>'
        f"<thead>{line(head, True)}</thead><tbody>{''.join(map(line, rows))}</tbody></table></div>"
    )
