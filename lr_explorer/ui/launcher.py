"""The lr-explorer command."""

import argparse
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def app_path() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside."""
    installed = PACKAGE / "site" / "app.py"
    return installed if installed.exists() else PACKAGE.parent / "app.py"


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def main() -> None:
    from streamlit import net_util
    from streamlit.web import cli

    from lr_explorer.limits import limits

    parser = argparse.ArgumentParser(
        prog="lr-explorer", description="See how logistic regression is trained."
    )
    parser.add_argument(
        "--port", type=_port, help="the port to serve on (default: 8501, or the next that is free)"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to serve on (default: this machine alone)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()
    try:
        megabytes = limits().megabytes
    except ValueError as error:
        parser.error(str(error))
    options = {
        "server.address": arguments.host,
        "server.headless": arguments.no_browser,
        "server.maxUploadSize": megabytes,
        "browser.gatherUsageStats": False,
    } | ({"server.port": arguments.port} if arguments.port else {})
    # Streamlit would ask a web service for this machine's public address, to print it and to judge origins.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    cli.main(
        ["run", str(app_path()), *(f"--{key}={value}" for key, value in options.items())],
        prog_name="lr-explorer",
    )
