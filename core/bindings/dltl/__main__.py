"""`python -m dltl` is the console, with the packages of this Python's environment."""

import os
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    console = str(Path(__file__).resolve().parents[2] / "bin" / "dltl-mc")
    if sys.prefix != sys.base_prefix:
        os.environ["VIRTUAL_ENV"] = sys.prefix
    if os.name == "nt":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call([console, *sys.argv[1:]]))
    os.execv(console, [console, *sys.argv[1:]])
