"""``python -m tarot``."""

import sys

from tarot.cli import main

if __name__ == "__main__":
    sys.exit(main())
