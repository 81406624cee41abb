"""`python -m dltl` is the console, with the packages of this Python's environment."""

import os
import subprocess
import sys
from pathlib import Path


def main() -> None:
    package = Path(__file__).resolve().parent
    # The build writes this file, since the way differs with each kind of installation.
    way = (package / "_runtime" / "way-to-programs.txt").read_text(encoding="utf-8").strip()
    console = os.path.normpath(package / way / "dltl-mc")
    if sys.prefix != sys.base_prefix:
        os.environ["VIRTUAL_ENV"] = sys.prefix
    if os.name == "nt":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call([console, *sys.argv[1:]]))
    os.execv(console, [console, *sys.argv[1:]])


if __name__ == "__main__":
    main()
