"""The app's server, able to say what in its memory still holds a table: python probe.py FOLDER PORT.

A file `ask` in the folder holds a word, written backwards. The file `answer` then lists each live string
with that word in it, and each live table. Only the app's own collections run, as on an idle server.
"""

import gc
import json
import sys
import threading
import time
from pathlib import Path

from lr_explorer.ui.launcher import main

SEARCHING = threading.Lock()


def collect(*generation, really=gc.collect):
    """A search refers to every object, so a collection in the middle of one would free nothing."""
    with SEARCHING:
        return really(*generation)


def holders(backwards):
    found, seen, waiting = [], set(), gc.get_objects()
    word = backwards[::-1]
    raw = word.encode()
    while waiting:
        item = waiting.pop()
        if id(item) in seen or item is word or item is raw or item is waiting or item is seen:
            continue
        seen.add(id(item))
        kind = type(item)
        if (kind is str and word in item) or (kind is bytes and raw in item):
            found.append(f"{kind.__name__}: {item[:60]!r}"[::-1])
        elif (
            kind.__name__ in ("Table", "Draft", "Upload", "UploadedFileRec", "MemoryFile")
            and "plotly" not in kind.__module__
        ):
            found.append(f"{kind.__module__}.{kind.__name__}"[::-1])
        waiting += gc.get_referents(item)
    return found


def answer(folder):
    while True:
        time.sleep(0.1)
        if (folder / "ask").exists():
            backwards = (folder / "ask").read_text()
            (folder / "ask").unlink()
            with SEARCHING:
                (folder / "draft").write_text(json.dumps(holders(backwards)))
            (folder / "draft").rename(folder / "answer")


if __name__ == "__main__":
    gc.disable()
    gc.collect = collect
    threading.Thread(target=answer, args=(Path(sys.argv[1]),), daemon=True).start()
    sys.argv[1:] = ["--no-browser", "--port", sys.argv[2]]
    main()
