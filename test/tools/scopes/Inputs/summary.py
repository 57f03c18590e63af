"""Prints a report's outcomes, and the tests that each finding names."""

import json
import sys

with open(sys.argv[1]) as file:
    report = json.load(file)
outcomes = sorted(f"{name}={n}" for name, n in report["outcomes"].items() if n)
print(f"seen={report['points']['seen']}", *outcomes)
for found in sorted(report["findings"], key=lambda found: found["kind"]):
    print(f"{found['kind']}:", *found["tests"])
print("end")
