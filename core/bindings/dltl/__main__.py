"""`python -m dltl` is the console."""

import os
import subprocess
import sys

from dltl.cli import command


def main() -> None:
    words, environment = command(sys.argv[1:])
    if os.name == "nt":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call(words, env=environment))
    os.execve(words[0], words, environment)


if __name__ == "__main__":
    main()
