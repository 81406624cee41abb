"""Reads the manual's pages into their code blocks and prose."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str
    language: str
    text: str
    paragraph_before: str


def blocks(language=None, pages=PAGES):
    found = []
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for match in FENCE.finditer(text):
            before = text[: match.start()]
            line = before.count("\n") + 1
            paragraph = before.rstrip().rsplit("\n\n", 1)[-1]
            found.append(Block(f"{page.relative_to(ROOT)}:{line}", *match.groups(), paragraph))
    return [block for block in found if language in (None, block.language)]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def code_spans():
    for page in PAGES:
        for span in re.findall(r"`([^`]+)`", prose(page)):
            yield page.name, span.replace("\\|", "|").replace("\n", " ")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
