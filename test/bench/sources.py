"""Fetches Debian's source packages without touching the system's apt settings."""

import subprocess
import sys
import tempfile
from pathlib import Path


def call(command: list[str], folder: Path) -> str:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"bench: {' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def private_apt(state: Path) -> list[str]:
    """Returns an apt-get that knows the sources of the system's own packages."""
    (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    (state / "parts").mkdir(exist_ok=True)
    listing = ["apt-get", "indextargets", "--format"]
    listing += ["deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)", "Created-By: Packages"]
    lines = set(call(listing + ["Origin: Debian"], state).splitlines())
    if not lines:
        sys.exit("bench: apt lists no Debian repository; run 'apt-get update'")
    (state / "sources.list").write_text("\n".join(sorted(lines)) + "\n")
    apt = ["apt-get", "-qq"]
    apt += ["-o", f"Dir::Etc::SourceList={state / 'sources.list'}"]
    apt += ["-o", f"Dir::Etc::SourceParts={state / 'parts'}"]
    apt += ["-o", f"Dir::State::Lists={state / 'lists'}"]
    apt += ["-o", f"Dir::Cache={state}"]
    call(apt + ["update"], state)
    return apt


def fetch(cache: Path, package: str, *preparations: list[str]) -> Path:
    """Returns the package's tree, which appears only once it is complete."""
    tree = cache / package
    if tree.exists():
        return tree
    print(f"fetching the source of {package}", file=sys.stderr)
    apt = private_apt(cache / "apt")
    with tempfile.TemporaryDirectory(dir=cache) as name:
        folder = Path(name)
        call(apt + ["source", "--only-source", "--download-only", package], folder)
        call(["dpkg-source", "-x", str(next(folder.glob("*.dsc"))), "tree"], folder)
        for command in preparations:
            call(command, folder / "tree")
        (folder / "tree").rename(tree)
    return tree


def cjson(cache: Path) -> Path:
    return fetch(cache, "cjson") / "cJSON.c"


def lua(cache: Path) -> Path:
    # Debian's packaging writes this header.
    header = ["touch", "src/lua5.4-deb-multiarch.h"]
    return fetch(cache, "lua5.4", header) / "src"


def libxml2(cache: Path) -> Path:
    parts = "PYTHON LZMA ZLIB HTTP FTP TESTS PROGRAMS MODULES ICONV CATALOG"
    configure = ["cmake", "-S", ".", "-B", "conf"]
    configure += [f"-DLIBXML2_WITH_{part}=OFF" for part in parts.split()]
    return fetch(cache, "libxml2", configure)


def sqlite(cache: Path) -> Path:
    configure = ["./configure", "--disable-tcl"]
    return fetch(cache, "sqlite3", configure, ["make", "sqlite3.c"]) / "sqlite3.c"
