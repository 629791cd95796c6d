"""Text that stays text. Most Streamlit elements read Markdown, in which a user's column name could fetch an image."""

from html import escape

import streamlit as st


def notice(text: str) -> None:
    st.html(f'<p class="lr-notice" role="alert">{escape(text)}</p>')


def remark(text: str) -> None:
    st.html(f'<p class="lr-remark">{escape(text)}</p>')


def heading(title: str, question: str) -> None:
    st.html(f'<div class="lr-heading"><h1>{escape(title)}</h1><p>{escape(question)}</p></div>')
