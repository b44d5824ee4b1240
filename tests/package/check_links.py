#!/usr/bin/env python3
"""Usage: check_links.py FOLDER

Fails if a link of the manual leads out of the folder, or to no file or heading, or if no link
leads to one of its pages.
"""

import re
import sys
from pathlib import Path


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults(folder: Path) -> list[str]:
    pages = sorted([*folder.glob("*.md"), *folder.glob("docs/*.md")])
    reached = {folder / "README.md"}
    found = [] if pages else [f"{folder} has no pages"]
    for page in pages:
        for link in re.findall(r"\]\((?!https?:)([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page))):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not target.is_relative_to(folder) or not target.is_file():
                found.append(f"{page.name}: no file for {link}")
            elif anchor and anchor not in anchors(target):
                found.append(f"{page.name}: no heading for {link}")
            elif target != page:
                reached.add(target)
    return found + [f"no link leads to {page.name}" for page in pages if page not in reached]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or None)
