"""findings.py REPORT [KIND]: lists a report's findings, or prints one's replay."""

import json
import sys

with open(sys.argv[1]) as file:
    report = json.load(file)
if len(sys.argv) > 2:
    print(next(f["replay"] for f in report["findings"] if f["kind"] == sys.argv[2]))
    sys.exit()
for name in ("findings", "test_findings"):
    rows = []
    for found in report[name]:
        frames = found["injected"][0]["stack"] if found["injected"] else []
        called = [f["function"] for f in frames if not f["library"] and "test" not in f]
        tests = "; ".join(found["tests"])
        rows.append(f"{name}: {found['kind']} under {(called or ['-'])[-1]} [{tests}]")
    print(*sorted(rows), f"{name}: end", sep="\n")
engines = report["engines"]
print(f"forked={engines['fork'] > 0} unjudged={sorted(report['unjudged'])}")
