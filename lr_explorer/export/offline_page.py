"""A scene as one HTML file that needs no server and no network."""

import json
import re
from base64 import b64encode
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path

PLAYER = Path(__file__).parents[1] / "player"
PLOTLY = Path(str(files("plotly") / "package_data"))

_PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 10px 16px 0; font-family: system-ui, sans-serif; color: rgb(40, 44, 56); background: white; }}
@media (prefers-color-scheme: dark) {{ body {{ color: rgb(245, 246, 248); background: rgb(14, 17, 23); }} }}
h1 {{ margin: 0; font-size: 20px; line-height: 34px; }}
.lr-player {{ --lr-above: 44px; }}
{css}
</style>
<script type="importmap">{modules}</script>
<script>{plotly}</script>
</head>
<body>
<main><h1>{title}</h1></main>
<script type="application/json" id="scene">{scene}</script>
<script type="module">
import {{ Player }} from "player.js";
const player = new Player(document.querySelector("main"));
const show = (step) => player.show(JSON.parse(document.getElementById("scene").textContent), step);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show());
show({step});
</script>
</body>
</html>
"""


@cache
def _modules() -> str:
    """An import map that holds each module. A data: URL has no folder, so modules name each other without one."""
    sources = {
        path.name: re.sub(r'from "\./', 'from "', path.read_text("utf-8")) for path in PLAYER.glob("*.js")
    }
    urls = {
        name: "data:text/javascript;base64," + b64encode(text.encode()).decode()
        for name, text in sources.items()
    }
    return json.dumps({"imports": urls})


def standalone(packed: str, step: int = 0) -> str:
    """A packed scene as a page that opens paused at `step`."""
    message = json.loads(packed)
    scene = message["scene"]
    scene["loop"] = False
    return _PAGE.format(
        lang=scene["lang"],
        title=escape(scene["title"]),
        css=(PLAYER / "player.css").read_text("utf-8"),
        modules=_modules(),
        plotly=(PLOTLY / "plotly.min.js").read_text("utf-8"),
        scene=json.dumps(message).replace("<", "\\u003c"),  # no text of the user's can close the script
        step=int(step),
    )
