"""Provides each supported LLVM, an old glibc and overthrow.exe."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from targets import run

SOURCE = Path(__file__).resolve().parents[2]
CONDA_TARGET = "x86_64-conda-linux-gnu"


def supported_llvms() -> range:
    text = (SOURCE / "tools/cmake/ChooseLLVM.cmake").read_text()
    oldest, newest = re.findall(r"^set\(OVERTHROW_\w+EST_LLVM (\d+)\)", text, re.M)
    return range(int(oldest), int(newest) + 1)


def conda_prefix(folder: Path, *packages: str) -> Path:
    if not shutil.which("micromamba"):
        sys.exit(f"micromamba is missing, and must fetch {', '.join(packages)}")
    if not (folder / "conda-meta/history").exists():
        run("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", *packages)
    return folder


def prepare_llvm(version: int, tree: Path) -> str:
    """Makes a copy of the tools with that plugin, and returns shell commands that
    choose it."""
    folder = tree / "matrix" / f"llvm-{version}"
    prefix = Path(f"/usr/lib/llvm-{version}")
    if not all((prefix / part).exists() for part in ("bin/clang", "lib/cmake/llvm")):
        packages = [f"{name}={version}" for name in ("llvmdev", "clangxx")]
        # An older clang cannot read the newest libstdc++.
        packages += ["libstdcxx-devel_linux-64=13", "libgcc-devel_linux-64=13"]
        prefix = conda_prefix(folder / "conda", *packages)
    options = [f"-DLLVM_DIR={prefix}/lib/cmake/llvm", "-DOVERTHROW_PLUGIN_ONLY=ON"]
    options += ["-DOVERTHROW_TESTS=OFF", "-DOVERTHROW_WERROR=ON"]
    run("cmake", "-S", SOURCE, "-B", folder / "build", "-G", "Ninja", *options)
    run("cmake", "--build", folder / "build")
    for built in tree, folder / "build":
        run("cmake", "--install", built, "--prefix", folder / "tools")
    return (
        f"export PATH='{folder}/tools/bin':\"$PATH\""
        f" OVERTHROW_CLANG='{prefix}/bin/clang'"
        f" OVERTHROW_SYMBOLIZER='{prefix}/bin/llvm-symbolizer'"
    )


def prepare_glibc(version: str, tree: Path) -> str:
    """Returns the flags that link a program against it, and run it there."""
    packages = f"sysroot_linux-64={version}", "gxx_impl_linux-64"
    prefix = conda_prefix(tree / "matrix" / f"glibc-{version}", *packages)
    root = prefix / CONDA_TARGET / "sysroot"
    return (
        f"--target={CONDA_TARGET} --sysroot='{root}' --gcc-toolchain='{prefix}'"
        f" '-Wl,--dynamic-linker={root}/lib64/ld-linux-x86-64.so.2'"
        f" '-Wl,--disable-new-dtags,-rpath={root}/lib64:{prefix}/lib'"
    )


def prepare_windows_tool(tree: Path) -> str:
    """Builds overthrow.exe, and returns shell commands that let Wine find it."""
    run("env", f"OVERTHROW_BUILD_DIR={tree}", SOURCE / "tools/dev", "windows")
    relay = tree / "matrix/symbolizer.exe"
    relay.parent.mkdir(exist_ok=True)
    source = SOURCE / "test/tools/windows/Inputs/symbolizer.c"
    run("x86_64-w64-mingw32-gcc-posix", source, "-o", relay)
    variables = [f"WINEPATH=Z:{tree}/windows/tool/bin", f"OVERTHROW_SYMBOLIZER={relay}"]
    return shlex.join(["export", *variables])
