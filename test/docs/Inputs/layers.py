"""layers.py ROOT: checks #include lines against docs/internals/architecture.md."""

import re
import sys
from pathlib import Path

SECTIONS = {"runtime": "The runtime", "tools/overthrow": "The tool"}
SYSTEMS = {"linux", "darwin", "windows"}
# A system's own code may stand on these, whatever header it implements.
FOR_SYSTEMS = {"core", "stack"}
# The headers of ISO C and of the compiler, and the folders of libraries.
EVERYWHERE = {"stdarg", "stddef", "stdint", "stdio", "string", "cxxabi", "unwind"}
EVERYWHERE |= {"fmt", "gtest", "libxml", "utf8"}


def folders_in(page, section):
    text = page.split(f"## {section}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| ([^|]*) \|", text, re.M)
    return [name for cell in cells for name in re.findall(r"`(\w+)/`", cell)]


def mistakes(root):
    page = (root / "docs/internals/architecture.md").read_text()
    for part, section in SECTIONS.items():
        order = folders_in(page, section)
        for name in order:
            if not (root / part / name).is_dir():
                yield f"{part}/{name} has a row, but does not exist"
        for folder in sorted(each for each in root.glob(f"{part}/*") if each.is_dir()):
            if folder.name not in order:
                yield f"{part}/{folder.name} has no row"
                continue
            for file in sorted(each for each in folder.rglob("*") if each.is_file()):
                later = set(order[order.index(folder.name) + 1:])
                if file.parent.name in SYSTEMS:
                    later -= FOR_SYSTEMS
                for used in re.findall(r'#include "(\w+)/', file.read_text()):
                    if used in later:
                        yield f"{file.relative_to(root)} includes from {used}/"


def system_headers(root):
    for part in ("include", "passes", "runtime", "tools"):
        for file in sorted((root / part).rglob("*")):
            name = file.relative_to(root)
            is_portable = not (SYSTEMS | {"posix"}) & set(name.parts)
            if is_portable and file.suffix in (".h", ".cpp", ".def"):
                for used in re.findall(r"# *include <([\w/]+)\.h>", file.read_text()):
                    if used.split("/")[0] not in EVERYWHERE:
                        yield f"{name} includes {used}.h, which not every system has"


found = [*mistakes(Path(sys.argv[1])), *system_headers(Path(sys.argv[1]))]
print(*found, sep="\n")
sys.exit(bool(found))
