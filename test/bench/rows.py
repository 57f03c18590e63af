"""The benchmarks: each measures some work in turn with its baseline."""

import os
import sys

import sources
from measure import (
    BARE_SAMPLE,
    Measure,
    SampledSweep,
    Sweep,
    bare_forks,
    bare_processes,
    in_turn,
    scratch,
    timed,
)
from table import Table, megabytes
from workloads import HERE, LIBRARY_FLAGS, Workloads

MICRO_TURNS = 25_000_000
# A record takes 30 allocations and about 135 bytes.
SMALL_RECORDS, USUAL_RECORDS, MEGABYTE_RECORDS = 187, 1870, 7400
ROUND_TRIPS, MANY_ROUND_TRIPS = 20, 1000
DATABASE_ROWS, FEW_DATABASE_ROWS = 4350, 150
SAVED_FILES = 100
IDLE_FILES = 100_000
LUA_SCRIPT = """
local words = {}
for n = 1, 500 do words[n] = { text = ("%d"):format(n):rep(3) } end
table.sort(words, function(a, b) return a.text < b.text end)
print(words[1].text:gsub("%d", "x"))
"""

BARE = "a bare process per allocation"
BARE_NOTE = f"bare processes scaled from {BARE_SAMPLE} evenly spread allocations"
NO_FEWER = "none of the gain comes from fewer points"
RERUN = "--engine", "rerun"
ONCE = "--failures", "once"
BOUNDS_MODES = "--ot-bounds", "--ot-shadow", "--ot-shadow-aggressive"


class Rows:
    def __init__(self, built: Workloads, rounds: int) -> None:
        self.built = built
        self.overthrow = built.overthrow
        self.table = Table()
        self.rounds = rounds
        self.rounds_run = 0

    def compare(self, *measures: Measure) -> list[float]:
        medians, self.rounds_run = in_turn(self.rounds, *measures)
        return medians

    def note(self, row: str, *facts: str) -> None:
        runs = f"median of {self.rounds_run}" if self.rounds_run > 1 else "one run"
        self.table.notes.append(f"- `{row}`: {'; '.join([runs, *facts])}.")

    def accounting(self, *program: str) -> Measure:
        return timed(self.overthrow, "run", "--strategy", "none", "--", *program)

    def json(self, records: int, bare: bool = False) -> list[str]:
        return [self.built.with_cjson("json", bare=bare), str(records), "1"]

    def database(self, bare: bool = False) -> list[str]:
        return [self.built.with_sqlite("database", bare), str(DATABASE_ROWS)]

    def micro(self) -> None:
        plain = self.built.program("micro", [], plain=True)
        hooked = self.built.program("micro", [])
        turns = str(MICRO_TURNS)
        plain_one, dormant, one, plain_two, two = self.compare(
            timed(plain, "1", turns),
            timed(hooked, "1", turns),
            self.accounting(hooked, "1", turns),
            timed(plain, "2", turns),
            self.accounting(hooked, "2", turns),
        )
        for mode, baseline, measured, most in (
            ("dormant", plain_one, dormant, 1.3),
            ("accounting, 1 thread", plain_one, one, 1.8),
            ("accounting, 2 threads", plain_two, two, 1.8),
        ):
            work = f"malloc and free, {mode}"
            self.table.cost(work, "plain build", baseline, measured, most)
        self.note("micro", f"{MICRO_TURNS:,} pairs of calls in each thread")

    def cjson(self) -> None:
        arguments = str(MEGABYTE_RECORDS), str(ROUND_TRIPS)
        hooked = self.built.with_cjson("json")
        plain, dormant, accounting, sanitized = self.compare(
            timed(self.built.with_cjson("json", plain=True), *arguments),
            timed(hooked, *arguments),
            self.accounting(hooked, *arguments),
            timed(self.built.json_with_leak_sanitizer(), *arguments),
        )
        work = "cJSON round trip of 1 MB"
        self.table.cost(f"{work}, dormant", "plain build", plain, dormant, 1.05)
        self.table.cost(f"{work}, accounting", "plain build", plain, accounting, 1.35)
        against = "LeakSanitizer 14"
        self.table.cost(f"{work}, accounting", against, sanitized, accounting, 1)
        self.note("cjson", f"{ROUND_TRIPS} round trips in one process")

    def default_sweep(
        self, row: str, name: str, program: list[str], plain: list[str]
    ) -> list[float]:
        """Times bare processes, rerunning and forking, and splits the gain."""
        sweep = Sweep(self.overthrow, program)
        auto, rerun, bare = self.compare(
            sweep,
            Sweep(self.overthrow, program, *RERUN),
            bare_processes(plain, sweep),
        )
        self.table.gain(name, bare, rerun, auto)
        self.note(row, str(sweep), BARE_NOTE)
        return [bare, rerun, auto]

    def sweep_cjson(self) -> None:
        programs = self.json(USUAL_RECORDS), self.json(USUAL_RECORDS, bare=True)
        bare, _, auto = self.default_sweep("sweep-cjson", "cJSON", *programs)
        self.table.speedup("default sweep, cJSON", BARE, bare, auto, 1200)

    def sweep_sqlite(self) -> None:
        programs = self.database(), self.database(bare=True)
        _, rerun, auto = self.default_sweep("sweep-sqlite", "SQLite", *programs)
        self.table.speedup("default sweep, SQLite", "`--engine rerun`", rerun, auto, 4)

    def sweep_libxml2(self) -> None:
        program = [self.built.with_libxml2()]
        sweep = Sweep(self.overthrow, program, jobs=2)
        fresh = Sweep(self.overthrow, program, *RERUN, jobs=2)
        auto, rerun = self.compare(sweep, fresh)
        work = "default sweep, libxml2, two workers"
        self.table.speedup(work, "`--engine rerun`", rerun, auto, 6)
        self.note("sweep-libxml2", str(sweep), f"rerun, {fresh}")

    def floors(self) -> None:
        """What forking gains with no runtime and no checks, which bounds a sweep."""
        for name, hooked, bare in (
            ("cJSON", self.json(SMALL_RECORDS), self.json(SMALL_RECORDS, bare=True)),
            ("SQLite", self.database(), self.database(bare=True)),
        ):
            counting = Sweep(self.overthrow, hooked, "--depth", "1", *ONCE)
            _, fresh, forked = self.compare(
                counting, bare_processes(bare, counting), bare_forks(bare, counting)
            )
            work = f"every point of {name} in a bare copy"
            self.table.bound(work, BARE, fresh, forked)
        self.note("floors", BARE_NOTE)

    def all_cjson(self) -> None:
        program = self.json(SMALL_RECORDS)
        sweep = Sweep(self.overthrow, program, "--points", "all", *ONCE)
        plain = self.json(SMALL_RECORDS, bare=True)
        swept, bare = self.compare(sweep, bare_processes(plain, sweep))
        work = "`--points all --failures once`, cJSON"
        self.table.speedup(work, BARE, bare, swept, 2)
        self.note("all-cjson", str(sweep), BARE_NOTE, NO_FEWER)

    def all_sqlite(self) -> None:
        program = self.database()
        # Strides are prime, so that they do not keep step with a loop.
        sweep = SampledSweep(self.overthrow, program, 37, *ONCE)
        plain = self.database(bare=True)
        swept, bare = self.compare(sweep, bare_processes(plain, sweep.dense))
        work = "`--points all --failures once`, SQLite"
        self.table.speedup(work, BARE, bare, swept, 20)
        self.note("all-sqlite", str(sweep), BARE_NOTE, NO_FEWER)

    def chains(self) -> None:
        lua = self.built.checked("Lua", self.built.lua_inputs(), "--ot-alloc")
        for name, program in (
            ("cJSON", self.json(USUAL_RECORDS)),
            ("Lua", [lua, "-e", LUA_SCRIPT]),
            ("SQLite", self.database()),
        ):
            single = Sweep(self.overthrow, program, "--depth", "1")
            chained = Sweep(self.overthrow, program)
            before, after = self.compare(single, chained)
            work = f"default sweep, {name}, with chains"
            self.table.cost(work, "`--depth 1`", before, after, 1.25)
            self.note("chains", f"{name} has {chained}", f"without chains, {single}")

    def scopes(self) -> None:
        suite = self.built.with_cjson("suite")
        unscoped = SampledSweep(self.overthrow, [suite, "unscoped"], 199)
        scoped = SampledSweep(self.overthrow, [suite, "scoped"], 31)
        slow, fast = self.compare(unscoped, scoped)
        work = "`--points all`, 100 tests with scopes"
        self.table.speedup(work, "without scopes", slow, fast, 10)
        self.note("scopes", f"with scopes, {scoped}", f"without, {unscoped}")

    def files(self) -> None:
        program = [self.built.with_cjson("files"), str(SAVED_FILES)]
        sweep = Sweep(self.overthrow, program, "--engine", "auto")
        rerun, auto = self.compare(Sweep(self.overthrow, program, *RERUN), sweep)
        work = "a program that writes files, `--engine auto`"
        self.table.cost(work, "`--engine rerun`", rerun, auto, 1.2)
        self.note("files", str(sweep))

    def last_write(self) -> None:
        program = [*self.database(), "last"]
        sweep = Sweep(self.overthrow, program)
        rerun, auto = self.compare(Sweep(self.overthrow, program, *RERUN), sweep)
        work = "SQLite, writing a file last"
        self.table.speedup(work, "`--engine rerun`", rerun, auto, 4)
        self.note("last-write", str(sweep))

    def views(self) -> None:
        database = self.built.with_sqlite("database")
        for name, rows, options in (
            ("default sweep", DATABASE_ROWS, ()),
            ("`--points all`", FEW_DATABASE_ROWS, ("--points", "all")),
        ):
            program = [database, str(rows), "throughout"]
            sweep = Sweep(self.overthrow, program, *options, jobs=2)
            one, two = self.compare(Sweep(self.overthrow, program, *options), sweep)
            work = f"{name}, SQLite writing one path throughout, two workers"
            self.table.speedup(work, "one", one, two, 1.7)
            self.note("views", str(sweep))

    def untouched(self) -> None:
        program = [*self.database(), "last"]
        with scratch() as crowded, scratch() as large:
            for number in range(IDLE_FILES):
                (crowded / str(number)).touch()
            with (large / "log").open("wb") as log:
                log.writelines(b"x" * 2**20 for _ in range(1024))
                os.fsync(log.fileno())
            homes = None, crowded, large
            empty, *others = self.compare(
                *(Sweep(self.overthrow, program, home=each) for each in homes)
            )
        works = f"among {IDLE_FILES:,} other files", "to a log of 1 GB"
        for work, measured in zip(works, others):
            work = f"SQLite, appending {work}"
            self.table.cost(work, "an empty folder", empty, measured, 1.1)
        self.note("untouched", "the program of `last-write`")

    def workers(self) -> None:
        sweep = Sweep(self.overthrow, self.database(), jobs=2)
        one, two = self.compare(Sweep(self.overthrow, self.database()), sweep)
        self.table.speedup("default sweep, SQLite, two workers", "one", one, two, 1.85)
        self.note("workers", str(sweep))

    def shared_pass(self) -> None:
        program = self.built.with_cjson("json")
        command = [program, str(SMALL_RECORDS), str(MANY_ROUND_TRIPS)]
        single = Sweep(self.overthrow, command)
        sweep = Sweep(self.overthrow, command, jobs=2)
        one, two = self.compare(single.cpu_seconds, sweep.cpu_seconds)
        work = "default sweep, a long run of cJSON, two workers: CPU time"
        self.table.cost(work, "one", one, two, 1.1)
        self.note("shared-pass", str(sweep))

    def scale(self) -> None:
        usual = Sweep(self.overthrow, self.json(USUAL_RECORDS))
        large = Sweep(self.overthrow, self.json(10 * USUAL_RECORDS))
        # Watching the memory takes time, so it has runs of its own.
        short, long, small, big = self.compare(
            usual, large, usual.peak_bytes, large.peak_bytes
        )
        work, against = "default sweep, cJSON, ten times the input", "the usual input"
        self.table.cost(f"{work}: time", against, short, long, 10)
        self.table.cost(f"{work}: memory", against, small, big, 10, megabytes)
        self.note("scale", str(large), "memory is the peak PSS of all processes")

    def compile(self) -> None:
        arguments = [*LIBRARY_FLAGS, "-c", str(sources.sqlite(self.built.sources))]
        plain = timed(self.built.clang, *arguments)()
        instrumented = timed(self.built.wrapper, *arguments)()
        self.rounds_run = 1
        self.table.cost("compiling SQLite", "plain clang", plain, instrumented, 1.15)
        self.note("compile", f"`{' '.join(LIBRARY_FLAGS)}`")

    def bounds(self) -> None:
        cjson = sources.cjson(self.built.sources)
        for name, inputs, arguments in (
            (
                "cJSON",
                [f"-I{self.built.sources}", str(HERE / "json.c"), str(cjson)],
                [str(MEGABYTE_RECORDS), str(ROUND_TRIPS)],
            ),
            (
                "Lua",
                self.built.lua_inputs(),
                [str(HERE / "mixed.lua")],
            ),
        ):
            programs = [
                self.built.checked(name, inputs, flag)
                for flag in ("-fsanitize=address", *BOUNDS_MODES)
            ]
            asan, *checked = self.compare(*(timed(p, *arguments) for p in programs))
            for mode, measured in zip(BOUNDS_MODES, checked):
                work = f"{name}, `{mode}`"
                self.table.cost(work, "AddressSanitizer", asan, measured, 1)
        self.note("bounds", "plain runs at -O2")

    def soak(self) -> None:
        command = [sys.executable, str(HERE / "soak.py"), str(self.built.tools)]
        lines = sources.call(command, self.built.folder).splitlines()
        self.rounds_run = 1
        self.note("soak", *lines)
