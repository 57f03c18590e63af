"""The ways of building and running that the matrix sweeps every case in."""

from dataclasses import dataclass, field
from pathlib import Path

from targets import AARCH64, MUSL
from toolchains import supported_llvms

INPUTS = Path(__file__).resolve().parent / "Inputs"

NO_BACKSTOP = dict.fromkeys(
    ("leak", "double-free", "invalid-free"), "the backstop is inactive"
)
FOREIGN_HEAP = dict.fromkeys(("double-free", "invalid-free"), "a sanitizer owns")


@dataclass
class Row:
    name: str
    # These follow `-g -O2` and the source, in a shell.
    flags: str = ""
    # The suffixes of the cases that it is for.
    languages: tuple[str, ...] = (".c", ".cpp")
    # The cases that do not compile for its system.
    without: tuple[str, ...] = ()
    # A shell command, once `program` is built.
    afterwards: str = "true"
    # The program's name, and what runs it.
    program: str = "program"
    launcher: str = ""
    # Whether overthrow.exe sweeps it, under Wine.
    uses_windows_tool: bool = False
    # The kinds that it cannot find, each with words of the note that must say so.
    lost: dict[str, str] = field(default_factory=dict)
    # What stands in for the sweeps, where nothing can be run.
    script: str = ""
    # The target whose runtime has to be built first; see targets.py.
    target: str = ""
    # Whether its C library's real failures are compared with the injected ones.
    compares_failures: bool = False
    # Another LLVM to compile with, or another glibc to run on; see toolchains.py.
    llvm: int = 0
    glibc: str = ""


C, CXX = (".c",), (".cpp",)
NEED_LINUX = ("waits-for-child", "library-caches", "googletest")
SPARE_BACKSTOP = "--soname-synonyms=somalloc=nouserintercepts"
SPLIT = "llvm-objcopy --only-keep-debug program program.debug"
SPLIT += " && llvm-objcopy --strip-all --add-gnu-debuglink=program.debug program"

ROWS = [
    Row("bfd", "-fuse-ld=bfd"),
    Row("gold", "-fuse-ld=gold -Wl,--fatal-warnings"),
    Row("lld", "-fuse-ld=lld"),
    Row("unoptimized", "-O0"),
    Row("full-lto", "-flto -fuse-ld=lld"),
    Row("thin-lto", "-flto=thin -fuse-ld=lld"),
    Row("no-pie", "-fno-pie -no-pie"),
    Row("static", "-static"),
    Row("static-pie", "-static-pie"),
    Row("hidden", "-fvisibility=hidden"),
    Row("version-script", f"-Wl,--version-script={INPUTS}/local.map", lost=NO_BACKSTOP),
    Row("gc-sections", "-ffunction-sections -fdata-sections -Wl,--gc-sections"),
    Row("stripped", "-s"),
    Row("debug-link", afterwards=SPLIT),
    Row("split-dwarf", "-gsplit-dwarf"),
    Row("libc++", "-stdlib=libc++", CXX),
    Row("static-libstdc++", "-static-libstdc++", CXX),
    *(Row(f"c++{year}", f"-std=c++{year}", CXX) for year in (11, 14, 17, 20)),
    Row("asan", "-fsanitize=address"),
    Row("ubsan", "-fsanitize=undefined"),
    Row("tsan", "-fsanitize=thread", lost=FOREIGN_HEAP),
    Row("valgrind", "-gdwarf-4", launcher="valgrind -q", lost=NO_BACKSTOP),
    Row("valgrind-backstop", "-gdwarf-4", launcher=f"valgrind -q {SPARE_BACKSTOP}"),
    Row("jemalloc", "-Wl,--no-as-needed -l:libjemalloc.so.2"),
    Row("own-malloc", f"-x c {INPUTS}/own-malloc.c", lost=NO_BACKSTOP),
    Row("own-malloc-static", f"-static -x c {INPUTS}/own-malloc.c", lost=NO_BACKSTOP),
    Row("tcmalloc", "-Wl,--no-as-needed -l:libtcmalloc_minimal.so.4"),
    Row("checks", "--ot-modules=alloc,bounds,trace --ot-vtable-diag --ot-autofree"),
    Row("shadow", "--ot-shadow-aggressive"),
    *(Row(f"llvm-{version}", llvm=version) for version in supported_llvms()),
    Row("glibc-2.28", glibc="2.28"),
    Row("musl", target=MUSL, compares_failures=True),
    Row("musl-static", "-static", target=MUSL),
    Row("aarch64", launcher=f"qemu-aarch64 -L /usr/{AARCH64}", target=AARCH64),
    Row(
        "windows",
        "--target=x86_64-w64-windows-gnu",
        without=NEED_LINUX,
        program="program.exe",
        launcher="wine",
    ),
    Row(
        "windows-msvc",
        '@"$(dirname "$(command -v overthrow)")/../test/kit/flags"',
        without=(*NEED_LINUX, "library-strings"),
        program="program.exe",
        launcher="wine",
    ),
    Row(
        "windows-tool",
        "--target=x86_64-w64-windows-gnu",
        without=NEED_LINUX,
        program="program.exe",
        uses_windows_tool=True,
    ),
    Row("macos", script="macos.sh"),
]
