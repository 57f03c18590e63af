"""Substitutions that let a lit suite build and sweep with Overthrow.

`overthrow config --lit-dir` prints this module's folder. In lit.cfg.py:

    import overthrow_lit
    overthrow_lit.configure(config)
"""

import importlib
import os
import shlex
from pathlib import Path
from typing import Any, Sequence, Union

Words = Union[str, Sequence[str]]

BIN_DIR = Path(__file__).resolve().parents[3] / "bin"
# lit's `not` would also accept a sweep that could not run at all.
EXPECT_FINDINGS = ["sh", "-c", '"$@"; test $? -eq 1', "sh"]


def _split(words: Words) -> list[str]:
    return shlex.split(words) if isinstance(words, str) else list(words)


def _backslash() -> str:
    """Older versions take the text for the replacement of a regular expression."""
    runner = importlib.import_module("lit.TestRunner")
    (expanded,) = runner.applySubstitutions(["x"], [("x", r"\\")])
    return "\\" if expanded == r"\\" else r"\\"


def _quote(word: str) -> str:
    # lit goes on to expand %s and %t in the text.
    text = "%''".join(shlex.quote(part) for part in word.split("%"))
    return text.replace("\\", _backslash()) if "\\" in text else text


def _program(name: str) -> str:
    path = BIN_DIR / name
    if not path.exists():
        raise FileNotFoundError(
            f"there is no {path}; import overthrow_lit from the folder that "
            "`overthrow config --lit-dir` prints, and not from a copy"
        )
    return str(path)


def configure(config: Any, flags: Words = (), sweep_options: Words = ()) -> None:
    """Adds the substitutions and the feature `overthrow` to a suite.

    `flags` go to the compilers, and `sweep_options` to every sweep.
    """
    tool = _program("overthrow")
    sweep = [tool, "sweep", *_split(sweep_options)]
    commands = {
        "overthrow": [tool],
        "ot_cc": [_program("overthrow-cc"), *_split(flags)],
        "ot_cxx": [_program("overthrow-c++"), *_split(flags)],
        "ot_sweep": sweep,
        "ot_finds": EXPECT_FINDINGS + sweep,
    }
    for name, words in commands.items():
        text = " ".join(map(_quote, words))
        config.substitutions.insert(0, (rf"%{name}\b", text))
    config.available_features.add("overthrow")
    for variable in ("OVERTHROW_CLANG", "OVERTHROW_SYMBOLIZER"):
        if variable in os.environ:
            config.environment.setdefault(variable, os.environ[variable])
