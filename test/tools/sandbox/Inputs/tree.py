"""Prints all that a folder holds: names, modes, links and contents."""

import os
import sys
from pathlib import Path

top = Path(sys.argv[1])
first_names = {}
for path in sorted(top.rglob("*")):
    status = path.lstat()
    name = path.relative_to(top)
    contents = path.is_file() and path.read_bytes()
    if path.is_symlink():
        contents = os.readlink(path)
    twin = first_names.setdefault(status.st_ino, name)
    print(name, oct(status.st_mode), twin, contents)
