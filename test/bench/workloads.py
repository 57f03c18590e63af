"""Builds the programs that the benchmarks run."""

import hashlib
import sys
from pathlib import Path

import sources
from sources import call

HERE = Path(__file__).resolve().parent
FLAGS = ["-g", "-O2"]
LIBRARY_FLAGS = ["-g", "-O1", "-w"]
NOT_IN_LIBXML2 = "test", "run", "trio", "xmllint", "xmlcatalog", "DOCB", "xz", "nano"
NTH_CALL = [str(HERE / "nth_call.c"), "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc"]


class Workloads:
    """Keeps the libraries' objects, but links anew: the runtime may have changed."""

    def __init__(self, tools: Path, folder: Path) -> None:
        self.tools = tools
        self.overthrow = str(tools / "overthrow")
        self.folder = folder
        self.sources = folder / "sources"
        self.sources.mkdir(parents=True, exist_ok=True)
        self.clang = self.config("--clang")
        self.wrapper = str(tools / "overthrow-cc")
        self.linked: set[Path] = set()

    def config(self, option: str) -> str:
        return call([self.overthrow, "config", option], self.folder).strip()

    def compiler(self, plain: bool) -> str:
        return self.clang if plain else self.wrapper

    def library(self, source: Path, flags: list[str], plain: bool) -> str:
        key = hashlib.sha256(source.read_bytes())
        key.update(repr([flags, call([self.clang, "--version"], self.folder)]).encode())
        if not plain:
            key.update(Path(self.config("--plugin")).read_bytes())
        name = f"{source.stem}-{'plain' if plain else 'instrumented'}"
        result = self.folder / f"{name}-{key.hexdigest()[:16]}.o"
        if not result.exists():
            print(f"compiling {name}", file=sys.stderr)
            command = [self.compiler(plain), *flags, "-c", str(source)]
            call(command + ["-o", str(result)], self.folder)
        return str(result)

    def program(
        self, name: str, inputs: list[str], plain: bool = False, bare: bool = False
    ) -> str:
        """A bare program is a plain one that can fail one call."""
        result = self.folder / (name + ("-bare" if bare else "-plain" if plain else ""))
        if bare:
            plain, inputs = True, inputs + NTH_CALL
        if result not in self.linked:
            command = [self.compiler(plain), *FLAGS, str(HERE / f"{name}.c"), *inputs]
            command += [f"-idirafter{HERE.parents[1] / 'include'}", "-pthread", "-lm"]
            call(command + ["-o", str(result)], self.folder)
            self.linked.add(result)
        return str(result)

    def checked(self, name: str, inputs: list[str], flag: str) -> str:
        """Builds a whole program with a sanitizer, or with a flag of Overthrow's."""
        print(f"compiling {name} with {flag}", file=sys.stderr)
        result = str(self.folder / f"{name}{flag}")
        compiler = self.compiler(plain=not flag.startswith("--ot-"))
        command = [compiler, "-O2", "-w", flag, *inputs, "-lm", "-o", result]
        call(command + [f"-idirafter{HERE.parents[1] / 'include'}"], self.folder)
        return result

    def lua_inputs(self) -> list[str]:
        files = sorted(sources.lua(self.sources).glob("*.c"))
        paths = [str(each) for each in files if each.name != "luac.c"]
        return ['-DDEB_HOST_MULTIARCH="none"', *paths]

    def with_cjson(self, name: str, plain: bool = False, bare: bool = False) -> str:
        library = self.library(sources.cjson(self.sources), FLAGS, plain or bare)
        return self.program(name, [f"-I{self.sources}", library], plain, bare)

    def json_with_leak_sanitizer(self) -> str:
        """That of LLVM 14, which the target names."""
        result = str(self.folder / "json-leak")
        inputs = [str(HERE / "json.c"), str(sources.cjson(self.sources))]
        command = ["clang-14", *FLAGS, "-fsanitize=leak", f"-I{self.sources}", *inputs]
        call(command + ["-lm", "-o", result], self.folder)
        return result

    def with_libxml2(self, bare: bool = False) -> str:
        tree = sources.libxml2(self.sources)
        folders = [f"-I{tree / 'conf'}", f"-I{tree / 'include'}"]
        objects = [
            self.library(each, [*LIBRARY_FLAGS, *folders], plain=bare)
            for each in sorted(tree.glob("*.c"))
            if not each.name.startswith(NOT_IN_LIBXML2)
        ]
        return self.program("xml", [*folders, *objects], bare=bare)

    def with_sqlite(self, name: str, bare: bool = False) -> str:
        source = sources.sqlite(self.sources)
        library = self.library(source, LIBRARY_FLAGS, plain=bare)
        return self.program(name, [f"-I{source.parent}", library, "-ldl"], bare=bare)
