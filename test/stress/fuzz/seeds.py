"""seeds.py BIN CORPUS: writes each fuzz target's first inputs to CORPUS/TARGET.

Records and reports come from real sweeps, of the tests of findings.
"""

import shlex
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
PROGRAMS: dict[str, list[str]] = {
    "bounds.c": ["--ot-bounds"],
    "error-path.c": ["--ot-trace"],
    "freed-twice.c": [],
    "allocating-destructor.cpp": [],
    "lock-left-held.c": [],
    "receiver-loses.c": [],
    "wrappers.c": [],
}
RECORDS_OFFSET = 8192
MOST_BYTES = 8192
TEXTS = {
    "options": ["stack_depth=12:leaks=0,trace_filter='a*,!b'\nfuzz_skip=f,g:help=1"],
    "fail": [
        "read,call=3-9,retval=-1,errno=EIO",
        "write,short,retval=2,process=1f",
        "malloc,percent=50,seed=1",
    ],
    "plan": [
        '<plan><trigger id="a" class="CallCountTrigger"><args><callcount>3'
        '</callcount></args></trigger><function name="read" retval="-1" argc="3" '
        'errno="EIO"><triggerx ref="a"/></function></plan>'
    ],
    "response-file": ["-c 'a b.c' \"-DX=\\\"y\\\"\"\r\n@more"],
    "diff": ['--- a.c\n+++ a.c\n@@ -1,2 +3,4 @@\n+x\n+++ "b\\303.c"\n@@ -7 +6,0 @@\n'],
    "replay": [
        "--point\n1f-2e-3\n--persistent\n--timeout\n1.5ms\n--libraries=all\n--\na\nb c",
        "--timeout=0.1ms\n--compare=--\n--judge=--\n--\n--",
        "--calls\nread,alloc\n--manners\nshort\n--compare\nout\n--judge\ncmp\n"
        "--judge-all\n--strict\n--memory-limit\n2G\nprogram",
    ],
    "suppressions": ["# why\r\nleak:Tree::*\n*:^src/tree.c$\ncrash:0123abcd\n"],
}


def sweep(tools: Path, corpus: Path, name: str, flags: list[str]) -> None:
    program = corpus / Path(name).stem
    compiler = "overthrow-c++" if name.endswith(".cpp") else "overthrow-cc"
    source = TESTS / "tools" / "findings" / name
    subprocess.run(
        [str(tools / compiler), "-O1", "-pthread", *flags, source, "-o", program],
        check=True,
    )
    saved = shlex.quote(str(corpus / "records" / name))
    script = (
        f'"$0"; status=$?; head -c {RECORDS_OFFSET + MOST_BYTES} "$OT_CHANNEL" '
        f"| tail -c {MOST_BYTES} > {saved}.$$; exit $status"
    )
    report = corpus / "report" / name
    subprocess.run(
        [str(tools / "overthrow"), "sweep", "--engine=rerun", "--timeout=1"]
        + ["--no-sandbox", f"--json={report}", "--", "sh", "-c", script, str(program)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        check=False,
    )


def main() -> None:
    tools, corpus = (Path(each).resolve() for each in sys.argv[1:])
    for target in [*TEXTS, "records", "report"]:
        (corpus / target).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(TEXTS.get(target, [])):
            (corpus / target / f"seed-{number}").write_text(text)
    for name, flags in PROGRAMS.items():
        sweep(tools, corpus, name, flags)
    for channel in (corpus / "records").glob("*.*"):
        records = channel.read_bytes().rstrip(b"\0")
        channel.write_bytes(records + bytes(-len(records) % 8 + 64))


if __name__ == "__main__":
    main()
