"""The build is installed into an empty folder, which is then moved, and used from there."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "docs"))
import manual  # noqa: E402

BUILD = Path(os.environ["DLTL_MC"]).parents[1]
CMAKE = os.environ["DLTL_CMAKE"]


def output_of(*command, folder=None, **environment):
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1", **environment},
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Installation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        output_of(CMAKE, "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved to café")
        cls.data = cls.prefix / "share/dltl-workbench"

    def test_the_manuals_program_builds_against_the_cmake_package(self):
        project = self.folder / "project"
        project.mkdir()
        page = [manual.ROOT / "docs/library.md"]
        for language, name in (("cpp", "main.cpp"), ("cmake", "CMakeLists.txt")):
            (block,) = manual.blocks(language, page)
            (project / name).write_text(block.text)
        built = project / "build"
        output_of(
            CMAKE, "-GNinja", "-S", project, "-B", built, f"-DCMAKE_PREFIX_PATH={self.prefix}"
        )
        output_of(CMAKE, "--build", built)
        self.assertEqual(output_of(built / "unapproved", folder=self.data), "order-3\n")

    def test_only_the_stable_headers_are_installed(self):
        headers = sorted(path.name for path in self.prefix.rglob("*.h"))
        self.assertEqual(headers, ["dltl.h", "model.h", "state_space.h"])

    def test_the_console_runs_the_installed_python_package(self):
        formula = f"""x.("(x)'{self.prefix.name}' in __import__('dltl').__file__")"""
        output = output_of(
            self.prefix / "bin/dltl-mc",
            *("--log-file", self.data / "examples/orders/orders.mod", "--formula", formula),
        )
        self.assertIn("\n5,0,100.0,", output)

    def test_the_python_package_finds_the_console(self):
        (packages,) = self.prefix.glob("lib*/**/dltl-workbench/python")
        output = output_of(sys.executable, "-m", "dltl", "--version", PYTHONPATH=str(packages))
        self.assertRegex(output, r"^dltl-mc \d")

    def test_every_example_workspace_is_whole(self):
        workspaces = list(self.data.glob("examples/*/*.dltlw"))
        self.assertEqual(len(workspaces), 3)
        for workspace in workspaces:
            output = output_of(self.prefix / "bin/dltl-mc", "--workspace", workspace, "--strict")
            self.assertRegex(output, r"\n\d+,\d+,")

    def test_bash_completes_flags_and_their_values(self):
        script = self.prefix / "share/bash-completion/completions/dltl-mc"
        ask = '. "$0"; _dltl "$@"; echo "${COMPREPLY[@]}"'
        for before, typed, offered in [
            ("dltl-mc", "--formu", "--formula --formula-file"),
            ("--format", "j", "json"),
            ("--log-file", "ord", ""),  # Bash then offers files.
        ]:
            output = output_of(
                "bash", "-c", ask, script, self.prefix / "bin/dltl-mc", typed, before
            )
            self.assertEqual(output.strip(), offered)

    @unittest.skipUnless(shutil.which("help2man"), "the man pages need help2man")
    def test_each_program_has_a_man_page_with_its_flags(self):
        programs = list(self.prefix.glob("bin/dltl-*"))
        self.assertEqual(len(programs), 5)
        for program in programs:
            page = output_of("gzip", "-dc", self.prefix / f"share/man/man1/{program.name}.1.gz")
            self.assertIn(r"\-\-version", page)
            self.assertNotIn(str(BUILD), page.replace("\\", ""))


if __name__ == "__main__":
    unittest.main()
