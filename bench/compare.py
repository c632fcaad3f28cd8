"""Times Populace and its peers in one run, and holds each ratio to its target."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("POPULACE_SHARED", ROOT.parent / "shared"))
KNIGHT = SHARED / "assets/characters/kaykit-adventurers/Knight.glb"
FANTASY = SHARED / "assets/modular/quaternius-fantasy"


@dataclass
class Target:
    name: str
    detail: str
    value: float
    unit: str
    at_least: float = 0.0
    at_most: float = float("inf")

    def holds(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def line(self) -> str:
        bound = f">= {self.at_least:g}" if self.at_least else f"<= {self.at_most:g}"
        verdict = "ok" if self.holds() else "MISSED"
        return f"{verdict:7}{self.name:22}{self.value:8.2f} {self.unit:3}{bound:8}{self.detail}"


@dataclass
class Run:
    milliseconds: float
    megabytes: float
    report: dict[str, float]


@dataclass
class Timing:
    milliseconds: float
    label: str
    excess: float


Timings = dict[str, Timing]


def peer(job: str) -> float:
    """The peer's best time, in milliseconds."""
    # Blender looks for its Python on PATH, where a version manager may have put another first.
    blender = job in ("sweep", "scatter")
    env = dict(os.environ, PATH="/usr/bin:" + os.environ["PATH"]) if blender else None
    printed = subprocess.check_output([SHARED / "peers/peers", job], text=True, env=env)
    return float(printed.split()[0])


def measure(pattern: str, best: Timings) -> None:
    """Runs the benchmarks that match three times, and keeps the best time of each so far."""
    command = [str(ROOT / "build/bin/populace-bench"), "--benchmark_format=json",
               "--benchmark_repetitions=3", f"--benchmark_filter={pattern}"]
    for run in json.loads(subprocess.check_output(command))["benchmarks"]:
        if run.get("error_occurred"):
            sys.exit(f"{run['name']}: {run['error_message']}")
        if run["run_type"] == "iteration":
            name = run["name"].removesuffix("/real_time")
            # A drag is judged by its slow frames.
            taken = run.get("slow_ms", run["real_time"])
            found = Timing(taken, run.get("label", ""), run.get("excess", 0.0))
            best[name] = min(best.get(name, found), found, key=lambda t: t.milliseconds)


def in_turns(pattern: str, ours: Timings) -> None:
    """For benchmarks that are held against each other, so that a busy spell cannot favour one."""
    for _ in range(3):
        measure(pattern, ours)


def beside(job: str, pattern: str, ours: Timings) -> float:
    """The peer's best time. It takes turns with ours, so that a busy spell cannot favour either."""
    times = []
    for _ in range(3):
        measure(pattern, ours)
        times.append(peer(job))
    return min(times)


def populace(*arguments: object) -> Run:
    """The best of five runs of a whole command."""
    command = [str(word) for word in (ROOT / "build/bin/populace", *arguments, "--json", "--quiet")]
    runs = []
    for _ in range(5):
        with tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            with subprocess.Popen(command, stdout=output) as child:
                _, status, usage = os.wait4(child.pid, 0)
            taken = 1000 * (time.perf_counter() - start)
            if status != 0:
                sys.exit(f"failed: {' '.join(command)}")
            output.seek(0)
            runs.append(Run(taken, usage.ru_maxrss * 1024 / 1e6, json.load(output)))
    return min(runs, key=lambda run: run.milliseconds)


def faster(name: str, ours: float, theirs: float, whom: str, times: float) -> Target:
    return Target(name, f"{ours:.4g} ms against {theirs:.4g} ms for {whom}", theirs / ours, "x",
                  at_least=times)


def crowd_targets(ours: Timings, folder: Path) -> list[Target]:
    skin = beside("skin", "skin/", ours)
    bake = populace("bake", KNIGHT, "--tolerance", "1mm", "-o", folder / "knight.glb")
    measure("draw/crowd|draw/lods", ours)
    in_turns("update/", ours)
    draw, naive = ours["draw/crowd"], ours["draw/crowd-naive"]
    lods, no_lods = ours["draw/lods"], ours["draw/lods-naive"]
    return [
        faster("skin/knight", ours["skin/knight"].milliseconds, skin, "three.js", 60),
        faster("bake Knight.glb", bake.milliseconds, skin, "three.js's skinning", 4),
        Target("  its peak memory", "", bake.megabytes, "MB", at_most=300),
        Target("  its error", "", bake.report["error_mm"], "mm", at_most=1),
        Target("  its animation", "", bake.report["animation_bytes"] / 1e6, "MB", at_most=1),
        Target("  its file", "", bake.report["file_bytes"] / 1e6, "MB", at_most=2.5),
        faster("draw/crowd", draw.milliseconds, naive.milliseconds,
               f"the naive way, on {draw.label}", 3),
        faster("draw/lods", lods.milliseconds, no_lods.milliseconds,
               f"the naive way, on {lods.label}", 15),
        Target("  pixels that differ", "", 100 * lods.excess, "%", at_most=1),
        Target("update/100k", "", ours["update/100k"].milliseconds, "ms", at_most=2),
        within(ours, "update/1M", "update/100k", 12),
    ]


def dress_targets(ours: Timings, folder: Path) -> list[Target]:
    ranger = populace("dress", FANTASY / "Superhero_Male_FullBody.gltf",
                      *sorted(FANTASY.glob("Male_Ranger_*.gltf")), "--hide-covered",
                      "--animations", FANTASY / "Idle_Loop.glb", "-o", folder / "ranger.glb")
    in_turns("swap/", ours)
    few, many = ours["swap/among-1"].milliseconds, ours["swap/among-1000"].milliseconds
    merge = beside("merge", "merge/", ours)
    return [
        faster("merge/knight", ours["merge/knight"].milliseconds, merge, "three.js", 10),
        Target("swap", f"{1e6 * many:.0f} ns among 1,000 parts, {1e6 * few:.0f} ns beside one",
               many / few, "x", at_most=1.25),
        Target("dress the Ranger", "", ranger.milliseconds / 1000, "s", at_most=3),
    ]


def within(ours: Timings, name: str, other: str, times: float) -> Target:
    mine, theirs = ours[name].milliseconds, ours[other].milliseconds
    return Target(name, f"{mine:.4g} ms against {theirs:.4g} ms for {other}", mine / theirs, "x",
                  at_most=times)


def peak_megabytes(name: str) -> float:
    """Of a process that runs just that benchmark."""
    command = [str(ROOT / "build/bin/populace-bench"), f"--benchmark_filter=^{name}/"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return float(usage.ru_maxrss) * 1024 / 1e6


def foliage_targets(ours: Timings) -> list[Target]:
    cull = beside("cull", "cull/|footprint/", ours)
    scatter = beside("scatter", "scatter/", ours)
    measure("dab/|open/|read/|collect/|draw/foliage", ours)
    return [
        faster("scatter/1M", ours["scatter/1M"].milliseconds, scatter, "Blender", 6),
        within(ours, "scatter/10M", "scatter/1M", 12),
        Target("  its peak memory", "", peak_megabytes("scatter/10M"), "MB", at_most=1000),
        faster("cull/1M", ours["cull/1M"].milliseconds, cull, "InstancedMesh2", 100),
        Target("  drawn too many", "", 100 * ours["cull/1M"].excess, "%", at_most=15),
        within(ours, "cull/10M", "cull/1M", 3),
        faster("footprint/move", ours["footprint/move"].milliseconds, cull, "that culling", 100),
        Target("dab/paint", "", ours["dab/paint"].milliseconds, "ms", at_most=4),
        Target("dab/erase", "", ours["dab/erase"].milliseconds, "ms", at_most=4),
        within(ours, "open/10M", "read/10M", 5),
    ]


def build_seconds(world: Path, *flags: str) -> float:
    start = time.perf_counter()
    subprocess.run([ROOT / "build/bin/populace", "build", world, "-o", world.parent / "built",
                    "--quiet", *flags], check=True)
    return time.perf_counter() - start


def rebuild(name: str, world: Path, point: str, moved: str, share: float) -> Target:
    """A build after one road point has moved, against a full one. Each is the best of five."""
    text = world.read_text(encoding="utf-8")
    if text.count(point) != 1:
        sys.exit(f"{world} no longer has the point {point}")
    full, again = [], []
    for _ in range(5):
        world.write_text(text, encoding="utf-8")
        full.append(build_seconds(world, "--force"))
        world.write_text(text.replace(point, moved), encoding="utf-8")
        again.append(build_seconds(world))
    return Target(name, f"{min(again):.2f} s against {min(full):.2f} s for a full build",
                  min(again) / min(full), "x", at_most=share)


def world_targets(folder: Path) -> list[Target]:
    subprocess.run([ROOT / "build/bin/populace", "demo", folder / "demo", "--quiet"], check=True)
    (folder / "assets").symlink_to(SHARED.resolve() / "assets")
    (folder / "world.json").write_bytes((ROOT / "tests/world/borrowed_world.json").read_bytes())
    return [
        rebuild("rebuild, two maps", folder / "world.json", "[-40, -40]", "[-41, -40]", 0.1),
        rebuild("rebuild the demo", folder / "demo/world.json", "[36, 2.4,", "[37, 2.4,", 0.1),
    ]


def sweep_targets(ours: Timings) -> list[Target]:
    blender = beside("sweep", "sweep/|memset/", ours)
    # Two runs of the same code differ by up to a tenth.
    return [
        faster("sweep/300k", ours["sweep/300k"].milliseconds, blender, "Blender", 40),
        within(ours, "sweep/300k", "memset/300k", 5),
        within(ours, "sweep/3M", "memset/3M", 3),
        within(ours, "sweep/300k", "sweep/300k-serial", 1.1),
        within(ours, "sweep/3M", "sweep/3M-serial", 1.1),
    ]


def edit_targets(ours: Timings) -> list[Target]:
    measure("edit/", ours)
    if not any(name.startswith("edit/") for name in ours):
        sys.exit("error: no edit/ benchmark ran")
    return [Target(name, "for the 99th frame in 100", timing.milliseconds, "ms", at_most=8)
            for name, timing in ours.items() if name.startswith("edit/")]


GROUPS: dict[str, Callable[[Timings, Path], list[Target]]] = {
    "crowds": crowd_targets,
    "dress": dress_targets,
    "foliage": lambda ours, _: foliage_targets(ours),
    "sweep": lambda ours, _: sweep_targets(ours),
    "worlds": lambda _, folder: world_targets(folder),
    "editor": lambda ours, _: edit_targets(ours),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)} (default: all)")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"there is no group '{min(unknown)}'")
    if not KNIGHT.exists():
        sys.exit(f"error: {KNIGHT} is missing; set POPULACE_SHARED to the folder of shared files")
    missed = False
    for name in names:
        print(f"== {name}", flush=True)
        ours: Timings = {}
        with tempfile.TemporaryDirectory() as folder:
            for target in GROUPS[name](ours, Path(folder)):
                print(target.line())
                missed = missed or not target.holds()
        for benchmark, timing in ours.items():
            print(f"       {benchmark:22}{timing.milliseconds:8.4g} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
