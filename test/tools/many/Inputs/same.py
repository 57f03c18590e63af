"""Fails unless two reports have the same findings, counts and map of sites."""

import json
import sys


def essence(path):
    with open(path) as file:
        report = json.load(file)
    for finding in report["findings"]:
        finding["injected"][1:] = sorted(finding["injected"][1:], key=json.dumps)
        finding["paths"].sort()
    names = "verdict points trials outcomes findings sites reached unreached"
    return {name: report[name] for name in names.split()}


first, second = map(essence, sys.argv[1:])
assert first["findings"], "there is nothing to compare"
for name in first:
    assert first[name] == second[name], (name, first[name], second[name])
