"""The player as a Streamlit component."""

import json
from random import random
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from lr_explorer.drawing.scene import Spec, digest
from lr_explorer.export.offline_page import PLAYER, PLOTLY
from lr_explorer.gestures import Gesture

KEY = "player"
_mount = st.components.v2.component(
    "lr_player", js=(PLAYER / "mount.js").read_text("utf-8"), isolate_styles=False
)


@st.cache_resource(show_spinner=False)
def _folders() -> dict[str, str]:
    """Has this server serve the player and Plotly. The names change with the files, since browsers keep them."""
    files = {"player": sorted(PLAYER.glob("*.*s")), "plotly": [PLOTLY / "plotly.min.js"]}
    return {
        name: declare_component(
            f"{name}_{digest(''.join(path.read_text('utf-8') for path in paths))}", paths[0].parent
        ).name
        for name, paths in files.items()
    }


def _receive() -> None:
    st.session_state["gesture"] = st.session_state.get(KEY, {}).get("gesture")


def take_gesture() -> Gesture | None:
    gesture = st.session_state.pop("gesture", None)
    if gesture:
        st.session_state["answered"] = gesture.get("serial")
    return gesture


def show(packed: str, step: int, menu: list[Spec]) -> None:
    """The URL is part of the message, so that the player hears of every change to it and puts its step back."""
    envelope: dict[str, Any] = {
        "folders": _folders(),
        "step": step,
        "menu": menu,
        "url": st.query_params.to_dict(),
    }
    envelope["answered"] = st.session_state.get("answered")
    envelope["session"] = st.session_state.setdefault("session", random())
    # Bytes pass through untouched; a dictionary would be serialised twice more.
    _mount(
        key=KEY, data=f'{json.dumps(envelope)[:-1]},"packed":{packed}}}'.encode(), on_gesture_change=_receive
    )


def _unseen(scenes: dict[str, str]) -> None:
    envelope = json.dumps({"folders": _folders(), "answered": st.session_state.get("answered")})
    ahead = ",".join(f"{json.dumps(gesture)}:{scene}" for gesture, scene in scenes.items())
    _mount(key="ahead", data=f'{envelope[:-1]},"ahead":{{{ahead}}}}}'.encode())


def send_ahead(scenes: dict[str, str]) -> None:
    """Packed scenes, by the gesture that would ask for each, through a second component that is never seen."""
    with st.empty():
        if scenes:
            _unseen(scenes)


def preload() -> None:
    """On a page with no picture, fetches the player and Plotly while the viewer reads."""
    _unseen({})
