"""Fails unless every process in the file of ids ends. Signals none."""

import os
import select
import sys

with open(sys.argv[1]) as listing:
    ids = [int(word) for word in listing.read().split()]
assert ids, "no process was started"
for each in ids:
    try:
        process = os.pidfd_open(each)
    except ProcessLookupError:
        continue
    assert select.select([process], [], [], 20)[0], f"{each} was left behind"
