"""The configuration of every lit suite; see docs/internals/development.md."""

import os
import shlex
import shutil
import sys

import lit.formats

SECONDS_PER_TEST = 120
SECONDS_PER_SLOW_TEST = 1800
OPTIONAL_PROGRAMS = """
    afl-fuzz autoreconf ccache chromium dpkg-shlibdeps gdb groff ld.lld libtoolize
    lintian make meson micromamba parallel pkg-config wine
""".split()

# lit defines these two before it runs this file.
config = globals()["config"]
lit_config = globals()["lit_config"]

if "site_config" not in lit_config.params:
    lit_config.fatal("run the tests with test/run-lit in the build folder")
lit_config.load_config(config, lit_config.params["site_config"])

config.name = "Overthrow"
config.test_format = lit.formats.ShTest(execute_external=True)
config.pipefail = True
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "bench", "unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

runs_slow_tests = "slow" in lit_config.params
if lit_config.maxIndividualTestTimeIsSupported[0]:
    if not lit_config.maxIndividualTestTime:
        lit_config.maxIndividualTestTime = (
            SECONDS_PER_SLOW_TEST if runs_slow_tests else SECONDS_PER_TEST
        )

for name in list(config.environment):
    if name.startswith(("OVERTHROWER_", "OVERTHROW_", "OT_")):
        del config.environment[name]
config.environment["PATH"] = os.pathsep.join(
    [config.bin_dir, config.llvm_tools_dir, config.environment["PATH"]]
)

config.available_features.add(f"llvm-{config.llvm_version}")
if runs_slow_tests:
    config.available_features.add("slow")
for program in OPTIONAL_PROGRAMS:
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program)


def substitute(pattern, *path):
    config.substitutions.append((pattern, shlex.quote(os.path.join(*path))))


substitute(r"%clang\b", config.llvm_tools_dir, "clang")
substitute(r"%clangxx\b", config.llvm_tools_dir, "clang++")
substitute(r"%opt\b", config.llvm_tools_dir, "opt")
substitute(r"%plugin\b", config.lib_dir, config.plugin_name)
substitute(r"%runtime\b", config.lib_dir, "liboverthrow.a")
substitute(r"%cc\b", config.bin_dir, "overthrow-cc")
substitute(r"%cxx\b", config.bin_dir, "overthrow-c++")
substitute(r"%overthrow\b", config.bin_dir, "overthrow")
substitute(r"%python\b", sys.executable)
substitute(r"%ctest\b", os.path.dirname(config.cmake), "ctest")
substitute(r"%cmake\b", config.cmake)
substitute(r"%exits\b", config.test_source_root, "Inputs", "exits")
substitute(r"%\{source\}", config.source_dir)
substitute(r"%\{build\}", config.build_dir)
config.substitutions.append((r"%\{generator\}", config.cmake_generator))
config.substitutions.append((r"%\{llvm\}", config.llvm_version))
config.substitutions.append((r"%lit\b", shlex.join([sys.executable, sys.argv[0]])))

# The slow tests compile Overthrow again, and ccache hashes the locale.
if runs_slow_tests and "LANG" in os.environ:
    config.environment["LANG"] = os.environ["LANG"]
