"""The `cruor` command. It hands over to the program that the package holds."""

import os
import signal
import sys
from pathlib import Path

from cruor.scenes import EXAMPLES


def main() -> None:
    if sys.argv[1:] == ["examples"]:
        print(EXAMPLES)
        return
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin/cruor", ["cruor", *sys.argv[1:]])


if __name__ == "__main__":
    main()
