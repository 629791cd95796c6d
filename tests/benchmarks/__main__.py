"""python -m tests.benchmarks [part ...] prints each part's figures as a Markdown table."""

import argparse
from importlib import import_module

PARTS = ["playback", "gestures", "crowd", "scenes", "fit", "functions", "upload"]
LONG = ["soak"]

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS + LONG)} (default: all but {LONG[0]})")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - {*PARTS, *LONG}:
    parser.error(f"no such part: {', '.join(unknown)}")
for part in parts:
    module = import_module(f"tests.benchmarks.{part}")
    print(f"\n## {part}\n\n{module.__doc__}", flush=True)
    module.main()
