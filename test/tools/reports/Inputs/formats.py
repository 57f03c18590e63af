"""Checks the reports of hostile.sh, and those of an incomplete sweep."""

import json
import xml.etree.ElementTree as xml
from pathlib import Path
from urllib.parse import unquote

FILE = "sou rce/ä%<b>,.c"


def run_of(name):
    whole = json.loads(Path(name).read_text())
    assert whole["version"] == "2.1.0" and "sarif-2.1.0" in whole["$schema"]
    (run,) = whole["runs"]
    # What code scanning requires.
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    for result in run["results"]:
        for member in "shortDescription", "fullDescription", "help":
            assert rules[result["ruleId"]][member]["text"]
        assert result["message"]["text"]
        assert list(result["partialFingerprints"]) == ["overthrowFinding/v1"]
        assert place(result["locations"][0])[1] >= 1
    assert len({"baselineState" in result for result in run["results"]}) <= 1
    return run


def place(location):
    physical = location["physicalLocation"]
    uri = physical["artifactLocation"]["uri"]
    assert uri.isascii() and " " not in uri
    region = physical["region"]
    assert region["endLine"] == region["startLine"]
    assert region["endColumn"] > region["startColumn"] >= 1
    return unquote(uri), region["startLine"]


def prints(run):
    return [result["partialFingerprints"] for result in run["results"]]


run = run_of("r.sarif")
assertion, leak = run["results"]
assert (assertion["ruleId"], leak["ruleId"]) == ("assertion", "leak")
steps = leak["codeFlows"][0]["threadFlows"][0]["locations"]
assert [place(step["location"]) for step in steps] == [(FILE, 6), (FILE, 4)]
assert "{{0}}" in assertion["message"]["text"]
moved = run_of("moved.sarif")
assert place(moved["results"][1]["locations"][0]) == (FILE, 5)
assert prints(moved) == prints(run) and prints(run)[0] != prints(run)[1]

suite = xml.parse("r.xml").find("testsuite")
assert (suite.get("failures"), suite.get("errors")) == ("2", "0")
case = suite.find("testcase[@classname='overthrow.assertion']")
assert (case.get("file"), case.get("line")) == (FILE, "5")
assert "]]></failure>" in case.find("failure").text

run = run_of("part.sarif")
assert not run["invocations"][0]["executionSuccessful"]
assert run["results"][0]["ruleId"] == "incomplete"
assert xml.parse("part.xml").find("testsuite/testcase/error") is not None
