"""Checks a file against what code scanning requires, and prints its results."""

import json
import re
import sys
from typing import Any


def place(location: dict[str, Any]) -> str:
    physical = location["physicalLocation"]
    uri, region = physical["artifactLocation"]["uri"], physical["region"]
    assert re.fullmatch(r"(file:///|(?!/))([\w./~-]|%[0-9A-F]{2})+", uri, re.ASCII)
    assert ".." not in uri.split("/") and min(region.values()) >= 1
    words = location.get("message", {}).get("text", "")
    return f"{uri}:{region['startLine']}:{region.get('startColumn', '')} {words}"


with open(sys.argv[1], encoding="utf-8") as file:
    log = json.load(file)
assert log["version"] == "2.1.0" and log["$schema"]
(run,) = log["runs"]
assert run["tool"]["driver"]["name"] == "Overthrow"
rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
for rule in rules.values():
    for member in ["shortDescription", "fullDescription", "help"]:
        assert 0 < len(rule[member]["text"]) <= 1024

print("successful:", run["invocations"][0]["executionSuccessful"])
prints = set()
for result in run["results"]:
    assert result["ruleId"] in rules
    prints.add(result["partialFingerprints"]["overthrowFinding/v1"])
    (location,) = result["locations"]
    print("result:", result["ruleId"], result["level"], place(location))
    print("state:", result.get("baselineState"), result.get("suppressions"))
    print(result["message"]["text"])
    for flow in result.get("codeFlows", []):
        for step in flow["threadFlows"][0]["locations"]:
            print("step:", place(step["location"]))
    for related in result.get("relatedLocations", []):
        print("related:", place(related))
assert len(prints) == len(run["results"]) <= 25000
print("fingerprints:", sorted(prints))
