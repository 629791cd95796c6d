"""Sets up a private environment in .venv, then starts the app or runs the tests.

python3 run.py [--port N] [--host ADDRESS] [--no-browser]
python3 run.py test [pytest's arguments]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(target: str) -> None:
    """Installs once, and again whenever the lists of dependencies change."""
    stamp = ENVIRONMENT / f"installed{target}"
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([TOOLS / "python", "-m", "pip", "install", "--editable", target], cwd=ROOT):
        sys.exit("The dependencies could not be installed; pip's reason is above.")
    stamp.write_bytes(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("LR Explorer needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["test"]
    install(".[test]" if testing else ".")
    command = [str(TOOLS / ("pytest" if testing else "lr-explorer")), *sys.argv[1 + testing :]]
    os.chdir(ROOT)
    if os.name == "nt":  # where exec would hand the console back at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
