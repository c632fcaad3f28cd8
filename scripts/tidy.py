"""Runs clang-tidy on every unit of a build."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Debian's default, version 14, also matches inside system headers and takes twice as long.
TIDY = "clang-tidy-22"
CLANG = "clang++-22"
CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
FLAGS = ["-fno-caret-diagnostics", "-Wno-unknown-warning-option", "-Qunused-arguments"]
# Its document has a member that is never used, and would not compile.
RAPIDJSON_FLAGS = ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]


def flags_of(entry: dict[str, str]) -> tuple[list[str], str | None]:
    """A unit's flags, less its files; and the header that the build precompiles for it."""
    words = shlex.split(entry["command"])[1:]
    values = {}
    for flag in ("-o", "-c", "-include"):
        if flag in words:
            at = words.index(flag)
            values[flag] = words[at + 1]
            del words[at:at + 2]
    return words + FLAGS, values.get("-include")


def analysable(unit: Path) -> Path:
    """The analyser skips included sources, unless the including file's name says UnifiedSource."""
    if unit.parent.name != "Unity":
        return unit
    twin = unit.with_name("UnifiedSource_" + unit.name)
    twin.write_text(re.sub(r'(?m)^(#include ".*")$', r"\1  // NOLINT", unit.read_text()))
    return twin


def precompile(entry: dict[str, str], output: Path) -> tuple[str | None, Path]:
    """Clang cannot read GCC's precompiled headers, so it gets its own."""
    flags, header = flags_of(entry)
    flags += ["-fpch-instantiate-templates", "-Wno-pragma-system-header-outside-header"]
    subprocess.check_call([CLANG, *flags, str(header), "-o", output])
    return header, output


def check(entry: dict[str, str], precompiled: dict[str | None, Path], steps: int) -> int:
    file = entry["file"]
    flags, header = flags_of(entry)
    flags += ["-Xclang", "-analyzer-config", "-Xclang", f"mode=shallow,max-nodes={steps}"]
    if header:
        flags += ["-include-pch", str(precompiled[header])]
    if file.endswith("tiny_gltf.cpp"):
        flags += RAPIDJSON_FLAGS
    # Following every path through a test's assertions takes longer than all the rest.
    checks = ["--checks=-clang-analyzer-*"] if "unity_tests_" in file else []
    # The C headers are judged as C, through the C examples.
    if not file.endswith(".c"):
        checks.append("--exclude-header-filter=include/populace/c/")
    return subprocess.call([TIDY, f"--config-file={CONFIG}", "--quiet", *checks,
                            analysable(Path(file)), "--", *flags], cwd=entry["directory"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("pattern", nargs="?", default="", help="of the units to check")
    parser.add_argument("--steps", type=int, default=10_000,
                        help="that the analyser takes in one function; Clang's own is 75000")
    given = parser.parse_args()
    entries = json.loads((given.build / "compile_commands.json").read_text())
    headers = [entry for entry in entries if "cmake_pch" in entry["file"]]
    units = [entry for entry in entries
             if re.search(given.pattern, entry["file"]) and entry not in headers]
    if not units:
        sys.exit(f"error: no unit in {given.build} matches '{given.pattern}'")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = [Path(scratch) / f"{n}.pch" for n in range(len(headers))]
        precompiled = dict(pool.map(precompile, headers, outputs))
        failures = list(pool.map(lambda unit: check(unit, precompiled, given.steps), units))
    return 1 if any(failures) else 0


if __name__ == "__main__":
    sys.exit(main())
