"""Compares a binary's ot_flows section with the comments in its source.

usage: check_flows.py SOURCE SECTION_BYTES

A line that ends in `// CALLEE: FLAG...` expects exactly those flags for the
call whose location is the first CALLEE on that line. `None` stands for no flag,
and `Absent` for no record.
"""

import os
import re
import struct
import sys

FLAGS = ["Returned", "Checked", "Reported", "Dropped", "Caught", "PassesArgument"]
MASK = 2**64 - 1


def mix(state, value):
    state = ((state ^ value) * 0x9E3779B97F4A7C15 + 1) & MASK
    state = ((state ^ (state >> 32)) * 0xD6E8FEB86659FD93) & MASK
    return state ^ (state >> 29)


def flow_key(name, line, column):
    state = 0
    for value in [*name.encode(), line, column]:
        state = mix(state, value)
    return state & ~0xFFF


def describe(flags):
    if flags is None:
        return "Absent"
    return " ".join(n for i, n in enumerate(FLAGS) if flags >> i & 1) or "None"


def main(source, section):
    recorded = {}
    with open(section, "rb") as words:
        for (word,) in struct.iter_unpack("=Q", words.read()):
            recorded[word & ~0xFFF] = recorded.get(word & ~0xFFF, 0) | word & 0xFFF
    if 0 in recorded:
        sys.exit("the section has padding")

    results = []
    with open(source) as lines:
        for number, line in enumerate(lines, 1):
            match = re.search(r"\S.* // (\w+): ([\w ]+)$", line)
            if not match:
                continue
            column = line.index(match[1]) + 1
            key = flow_key(os.path.basename(source), number, column)
            actual = describe(recorded.get(key))
            results.append(actual == match[2])
            if not results[-1]:
                print(f"{source}:{number}: {actual}, not {match[2]}")
    sys.exit(0 if results and all(results) else 1)


main(*sys.argv[1:])
