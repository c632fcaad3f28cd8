"""Runs each job at a usual size and at ten times that, and fails if its cost grows faster.

usage: scaling.py PROGRAM [WORD]

The cost is the CPU time and peak memory of a command on one thread, less those of starting the
program. WORD chooses the jobs whose names hold it.
"""

import json
import math
import shutil
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Callable

import inputs
import measure
from measure import Content

# Ten, with room for sorting, for caches that the larger job overflows, and for a busy machine.
MOST_TIME = 15
# Ten, with room for buffers that double.
MOST_MEMORY = 13
# Smaller costs are noise, so they count as these.
LEAST_SECONDS = 0.02
LEAST_MEGABYTES = 4

Makers = dict[str, Callable[[int], Content]]


@dataclass
class Job:
    """`size`, the usual one, goes to `files`. In commands it is `{n}`, or `{side}` squared."""
    name: str
    size: int
    command: str
    files: Makers
    before: str = ""


def side(area: int) -> int:
    return round(math.sqrt(area))


def reading() -> list[Job]:
    def grids(kind: str, size: int, make: Callable[[int], Content], flags: str = "") -> list[Job]:
        files: Makers = {f"a.{kind}": lambda n: make(side(n))}
        return [Job(f"{verb} {kind}: vertices", size, f"{verb} a.{kind} {flags} {output}", files)
                for verb, output in (("inspect", ""), ("export", "-o o.glb"))]

    def parts(kind: str, make: Callable[[int, int], Content]) -> Job:
        return Job(f"export {kind}: meshes", 2000, f"export a.{kind} -o o.glb",
                   {f"a.{kind}": lambda n: make(4, n)})

    flags = "--size 900,900 --heights 0,50"
    return [
        *grids("glb", 50_000, inputs.ground_glb), *grids("obj", 15_000, inputs.ground_obj),
        *grids("fbx", 15_000, inputs.ground_fbx), *grids("dae", 15_000, inputs.ground_collada),
        *grids("png", 100_000, inputs.ground_png, flags),
        *grids("exr", 100_000, inputs.ground_exr, flags),
        *grids("r16", 100_000, inputs.ground_raw, flags),
        parts("glb", inputs.ground_glb), parts("obj", inputs.ground_obj),
        parts("fbx", inputs.ground_fbx), parts("dae", inputs.ground_collada)]


def characters() -> list[Job]:
    def job(name: str, what: str, size: int, command: str, before: str = "", **rest: Any) -> Job:
        return Job(f"{name}: {what}", size, command,
                   {"a.glb": lambda n: inputs.character(**{what: n, **rest})}, before)

    def wardrobe(count: int) -> str:
        parts = [{"name": f"coat{i}", "slot": "top", "file": "coat.glb"} for i in range(count)]
        return json.dumps({"version": 1, "bodies": [{"file": "a.glb"}], "parts": parts})

    def dressed(vertices: Callable[[int], int]) -> Makers:
        return {"a.glb": lambda n: inputs.character(vertices(n), clips=2),
                "coat.glb": lambda n: inputs.character(vertices(n), clips=0, radius=0.06)}

    def limbs(joints: int) -> bytes:
        """Every joint moves some vertices."""
        return inputs.character(24 * joints, joints, 3, joints // inputs.LIMB)

    def cast(count: int) -> str:
        return json.dumps({"version": 1, "bodies": [{"name": f"b{i}", "file": "a.glb"}
                                                    for i in range(count)]})

    bake, dress = "bake a.glb -o o.glb", "dress a.glb coat.glb -o o.glb"
    return [
        job("bake", "vertices", 7000, bake), job("bake", "clips", 20, bake),
        job("bake", "parts", 20, bake, vertices=9600),
        Job("bake: joints", 300, bake, {"a.glb": limbs}),
        job("bake --encoding vertex", "vertices", 3000, f"{bake} --encoding vertex", clips=2),
        job("bake --lods", "vertices", 3000, f"{bake} --lods", clips=2),
        Job("bake: characters", 4, "bake w.json -o o.glb",
            {"a.glb": lambda _: inputs.character(3000), "w.json": cast}),
        Job("bake: garments", 10, "bake w.json -o o.glb",
            {**dressed(lambda _: 1200), "w.json": wardrobe}),
        job("pose", "vertices", 20_000, "pose o.glb --clip idle1 --time 0.4 -o p.glb", bake,
            clips=2),
        job("split", "vertices", 20_000, "split a.glb -o o"),
        job("split", "parts", 20, "split a.glb -o o", vertices=9600),
        Job("dress: vertices", 10_000, dress, dressed(lambda n: n)),
        Job("dress --hide-covered: vertices", 5000, f"{dress} --hide-covered",
            dressed(lambda n: n)),
        Job("dress: joints", 300, "dress a.glb a.glb -o o.glb", {"a.glb": limbs}),
        job("export --format openvat", "vertices", 1200, "export a.glb --format openvat -o o",
            clips=2),
        job("export --format godot", "vertices", 1200, "export a.glb --format godot -o o", clips=2),
        Job("render: characters", 200, "render a.glb --count {n} --size 320x180 -o o.png",
            {"a.glb": lambda _: inputs.character(240, 10, 2, 2)})]


def sweeps() -> list[Job]:
    road, column = "sweep --profile road -o o.glb --path", "sweep --path p.csv -o o.glb --profile"
    short: Makers = {"p.csv": lambda _: inputs.path_table(10)}
    return [
        Job("sweep csv: points", 1000, f"{road} p.csv", {"p.csv": inputs.path_table}),
        Job("sweep gpx: points", 1000, f"{road} p.gpx", {"p.gpx": inputs.path_gpx}),
        Job("sweep --chunk: points", 500, f"{road} p.csv --chunk 50m --collision c.glb",
            {"p.csv": inputs.path_table}),
        Job("sweep csv: profile", 1000, f"{column} a.csv",
            {**short, "a.csv": inputs.profile_table}),
        Job("sweep csv: comb", 2800, f"{column} a.csv", {**short, "a.csv": inputs.comb_table}),
        Job("sweep svg: profile", 1000, f"{column} a.svg", {**short, "a.svg": inputs.profile_svg})]


def foliage() -> list[Job]:
    def land(area: int) -> str:
        ground = {"file": "land.r16", "size": [side(area)] * 2, "heights": [0, 20]}
        return json.dumps({"ground": ground, "layers": [
            {"density": 2, "spacing": 0.3, "plants": ["plant.obj"]}]})

    def strokes(count: int) -> str:
        starts = ((19 * (i % 20) - 190, 9 * (i // 20) - 190) for i in range(count))
        return json.dumps({"strokes": [{"tool": "paint", "radius": 5, "density": 4,
                                        "points": [[x, 9, z], [x + 9, 9, z]]} for x, z in starts]})

    field: Makers = {
        "land.r16": lambda n: inputs.ground_raw(side(n) // 4), "rules.json": land,
        "plant.obj": lambda _: inputs.plant()}
    fixed: Makers = {**field, "land.r16": lambda _: inputs.ground_raw(100),
                     "rules.json": lambda _: land(160_000)}
    sow = "scatter rules.json -o a.foliage"
    return [
        Job("scatter: square metres", 150_000, sow, field),
        Job("scatter: density", 2, "scatter land.r16 plant.obj --size 400,400 --heights 0,20 "
            "--density {n} -o o.foliage", fixed),
        Job("paint: strokes", 40, "paint a.foliage --strokes s.json -o o.foliage",
            {**fixed, "s.json": strokes}, sow),
        Job("reproject: square metres", 50_000,
            "reproject a.foliage --ground land.r16 --size {side},{side} --heights 3,30 "
            "-o o.foliage", field, sow),
        Job("export field: square metres", 100_000, "export a.foliage -o o.glb", field, sow),
        Job("render field: square metres", 10_000, "render a.foliage --size 320x180 -o o.png",
            field, sow)]


def worlds() -> list[Job]:
    def job(what: str, size: int, metres: Callable[[int], int],
            more: Callable[[int], dict[str, Any]], command: str = "build w.json -o o") -> Job:
        return Job(f"{command.split()[0]} world: {what}", size, command, {
            "w.json": lambda n: inputs.world(metres(n), **more(n)),
            "land.r16": lambda n: inputs.ground_raw(metres(n) // 4),
            "plant.obj": lambda _: inputs.plant(),
            "person.glb": lambda _: inputs.character(240, 10, 1, 2)})

    def roads(area: int) -> list[dict[str, Any]]:
        """One every 100 m."""
        half = side(area) // 2 - 10
        return [{"name": f"r{z}", "points": [[x - half, z + y / 4]
                                             for x, y in inputs.bends(half // 5)]}
                for z in range(50 - half, half, 100)]

    def valley(area: int) -> dict[str, Any]:
        return {"roads": roads(area),
                "foliage": {"layers": [{"density": 1, "plants": ["plant.obj"]}]}}

    def town(count: int) -> dict[str, Any]:
        return {"buildings": [{"model": "plant.obj", "at": [i % 100 * 3 - 150, i // 100 * 3 - 150]}
                              for i in range(count)]}

    def fair(count: int) -> dict[str, Any]:
        return {"crowds": [{"count": count, "area": inputs.square(4 * side(count))}]}

    return [job("square metres", 100_000, side, valley),
            job("square metres", 50_000, side, valley, "export w.json -o o.glb"),
            job("roads", 20, lambda _: 2100, lambda n: {"roads": [
                {"points": [[x, z], [x + 60, z]]} for i in range(n)
                for x, z in [(i % 20 * 100 - 1000, i // 20 * 100 - 1000)]]}),
            job("buildings", 1000, lambda _: 400, town),
            job("people", 10_000, lambda n: 4 * side(n) + 9, fair)]


def cost_of(program: Path, job: Job, size: int, runs: int) -> tuple[float, float]:
    """The least CPU time and memory of several runs."""
    def must(command: str) -> measure.Cost:
        cost = measure.run(program, command.format(n=size, side=side(size)) + " --threads 1",
                           folder)
        if cost.status != 0:
            sys.exit(f"{job.name} at {size}: status {cost.status}\n{cost.messages}")
        shutil.rmtree(folder / "o", ignore_errors=True)
        return cost

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure.write({file: partial(make, size) for file, make in job.files.items()}, folder)
        if job.before:
            must(job.before)
        costs = [must(job.command) for _ in range(runs)]
    return min(cost.cpu_seconds for cost in costs), min(cost.megabytes for cost in costs)


def check(program: Path, job: Job, start: tuple[float, float]) -> bool:
    def growth(small: float, large: float, fixed: float, least: float) -> float:
        return (large - fixed) / max(small - fixed, least)

    small = cost_of(program, job, job.size, 2)
    # A miss is run again, several times in a row: on a virtual machine, memory that has lain idle
    # can take many times as long to touch.
    for runs in (1, 5):
        large = cost_of(program, job, 10 * job.size, runs)
        time = growth(small[0], large[0], start[0], LEAST_SECONDS)
        memory = growth(small[1], large[1], start[1], LEAST_MEGABYTES)
        holds = time <= MOST_TIME and memory <= MOST_MEMORY
        if holds:
            break
    print(f"{'ok' if holds else 'MISSED':7}{job.name:36}{job.size:7}{small[0]:6.2f}{large[0]:6.2f}"
          f"{time:6.1f}{small[1]:6.0f}{large[1]:6.0f}{memory:6.1f}", flush=True)
    return holds


def main(program: Path, word: str = "") -> int:
    jobs = [job for group in (reading, characters, sweeps, foliage, worlds) for job in group()
            if word in job.name]
    start = cost_of(program, Job("start", 0, "inspect --help", {}), 0, 5)
    print(f"{'':44}{'size':>6}{'s':>6}{'10x':>6}{'grows':>6}{'MB':>6}{'10x':>6}{'grows':>6}")
    passed = sum(check(program, job, start) for job in jobs)
    print(f"{passed} of {len(jobs)} hold")
    return 0 if jobs and passed == len(jobs) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), *sys.argv[2:3]) if sys.argv[1:] else __doc__)
