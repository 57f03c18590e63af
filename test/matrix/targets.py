"""Builds the runtime for other targets, from Debian's packages on x86-64."""

import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
AARCH64, MUSL = "aarch64-linux-gnu", "x86_64-linux-musl"


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{shlex.join(map(str, command))} fails:\n{done.stdout}{done.stderr}")


def link_into(folder: Path, *files: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        if not file.exists():
            sys.exit(f"{file} is missing; `tools/dev matrix` installs it")
        if not (folder / file.name).is_symlink():
            (folder / file.name).symlink_to(file)


def make_musl_root(root: Path, llvm: Path) -> list[str]:
    """Returns clang's flags. Debian has no libc++ for musl, so glibc's is adapted."""
    include, lib = root / "usr/include", root / "usr/lib"
    kernel = ("linux", "asm-generic", "x86_64-linux-gnu/asm")
    link_into(include, *Path("/usr/include", MUSL).iterdir())
    link_into(include, *(Path("/usr/include", name) for name in kernel))
    link_into(lib, *Path("/usr/lib", MUSL).iterdir(), llvm.parent / "lib/libunwind.a")

    headers = llvm.parent / "include/c++/v1"
    site = root / "libc++/__config_site"
    if not site.exists():
        site.parent.mkdir()
        lines = ("#include_next <__config_site>", "#define _LIBCPP_HAS_MUSL_LIBC")
        site.write_text("\n".join(lines) + "\n")
    flags = [f"--target={MUSL}", f"--sysroot={root}"]
    source, names = HERE / "Inputs/glibc-names.c", lib / "glibc-names.o"
    run(llvm / "clang", *flags, "-O2", "-c", source, "-o", names)
    link_into(lib / "glibc", *(llvm.parent / "lib").glob("libc++*.a"))
    members = f"glibc/libc++.a glibc/libc++abi.a {names.name}"
    (lib / "libc++.a").write_text(f"GROUP({members})\n")
    flags += [f"-stdlib++-isystem{folder}" for folder in (site.parent, headers)]
    flags += ["-stdlib=libc++", "--rtlib=compiler-rt", "--unwindlib=libunwind"]
    return [*flags, f"-L{lib}", "-Qunused-arguments"]


def prepare(target: str, tree: Path, llvm: Path) -> str:
    """Installs the target's runtime into `tree`, and returns the wrappers' flags."""
    folder = tree / "targets" / target
    options = ["-DOVERTHROW_RUNTIME_ONLY=ON", "-DCMAKE_SYSTEM_NAME=Linux"]
    if target == MUSL:
        flags = shlex.join(make_musl_root(folder / "root", llvm))
        options += [f"-DCMAKE_CXX_COMPILER={llvm}/clang++"]
        options += [f"-DCMAKE_CXX_FLAGS={flags}"]
    else:
        flags = f"--target={target}"
        options += [f"-DCMAKE_CXX_COMPILER={target}-g++"]
    run("cmake", "-S", HERE.parents[1], "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder)
    run("cmake", "--install", folder, "--prefix", tree)
    return flags
