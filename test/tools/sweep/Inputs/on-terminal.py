"""Runs a command on a terminal, and prints its output with ESC spelled out."""

import contextlib
import os
import pty
import subprocess
import sys

ours, theirs = pty.openpty()
with subprocess.Popen(sys.argv[1:], stdout=theirs, stderr=theirs) as child:
    os.close(theirs)
    # Linux reports the end of a terminal's output as an error.
    with contextlib.suppress(OSError):
        while chunk := os.read(ours, 4096):
            sys.stdout.buffer.write(chunk.replace(b"\033", b"ESC").replace(b"\r", b""))
sys.exit(child.returncode)
