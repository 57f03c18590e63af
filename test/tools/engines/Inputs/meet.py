"""meet.py COUNT COMMAND...: makes the file "met" once that many copies run at once.

A copy is a process called "program" whose parent has that name too.
"""

import subprocess
import sys
import time
from pathlib import Path


def copies_below(pid, is_in_program=False):
    try:
        is_program = Path(f"/proc/{pid}/comm").read_text() == "program\n"
        lists = [f.read_text() for f in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0  # It has just ended.
    below = sum(copies_below(each, is_program) for each in " ".join(lists).split())
    return below + (is_program and is_in_program)


with subprocess.Popen(sys.argv[2:], close_fds=False) as sweep:
    while sweep.poll() is None and copies_below(sweep.pid) < int(sys.argv[1]):
        time.sleep(0.005)
    Path("met").touch()
sys.exit(sweep.returncode)
