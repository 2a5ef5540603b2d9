"""Run the benchmarks on the installed build: ``run.py compiled|pure [NAME...]``."""

import importlib
import platform
import sys
from pathlib import Path

import tarot

BENCHMARKS = (
    "deals",
    "interfaces",
    "views",
    "serving",
    "play",
    "analysis",
    "environments",
    "scoresheets",
    "readings",
)

if __name__ == "__main__":
    build, *chosen = sys.argv[1:]
    if (build == "compiled") != tarot.COMPILED:
        sys.exit(f"{tarot.__file__} is not the {build} build")
    sys.path.insert(0, str(Path(__file__).parent))
    print(f"{build} build, Python {platform.python_version()}, {platform.machine()}")
    for name in chosen or BENCHMARKS:
        importlib.import_module(name).main()
