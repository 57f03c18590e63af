"""Fails unless each link leads to a heading, and each page has a link to it."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1]).resolve()
pages = [root / "README.md", root / "CHANGELOG.md", *root.glob("docs/**/*.md")]
linked, broken = {pages[0]}, []


def anchors(page):
    titles = re.findall(r"^#+ (.*)$", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles}


for page in pages:
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", prose):
        target = (page.parent / name).resolve() if name else page
        linked.add(target)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.name}: {name}#{anchor}")
assert not broken, broken
assert linked >= set(pages), set(pages) - linked
