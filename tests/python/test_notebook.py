"""The example notebook, in a real kernel."""

import shutil
import tempfile
import unittest
from pathlib import Path

import nbclient
import nbformat

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/starters"


class Notebook(unittest.TestCase):
    def test_runs_and_shows_its_results(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "starters"
        shutil.copytree(EXAMPLE, folder)
        notebook = nbformat.read(folder / "purchase-to-pay.ipynb", as_version=4)
        nbformat.validate(notebook)
        nbclient.execute(notebook, cwd=str(folder))
        outputs = [it for cell in notebook.cells for it in cell.get("outputs", [])]
        pages = "".join(it.get("data", {}).get("text/html", "") for it in outputs)
        self.assertIn("Pass rate", pages)
        self.assertIn("days late", pages)
        self.assertTrue((folder / "findings.xlsx").exists())


if __name__ == "__main__":
    unittest.main()
