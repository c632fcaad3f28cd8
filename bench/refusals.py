"""Passes every input limit by every way in, under a cap of 1 GiB, and checks each refusal.

usage: refusals.py PROGRAM [--untimed] [WORD]

Each must also come within a second of CPU time. --untimed, which is a test, drops that and the
inputs of over 100 MB. WORD chooses the cases whose commands hold it.
"""

import json
import os
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

import bombs
import formats
import inputs
import measure
from measure import Content

CAP = 1 << 30


@dataclass
class Case:
    """`make` gives the file that the command calls `bad.*`. The messages must match `says`."""
    command: str
    make: Callable[[], Content] | None
    says: str
    status: int = 1
    bulky: bool = False
    timed: bool = True


SOUND: measure.Files = {
    "land.r16": lambda: inputs.ground_raw(33), "land.glb": lambda: inputs.ground_glb(9),
    "plant.obj": inputs.plant, "person.glb": lambda: inputs.character(240, 10, 1, 2),
    "path.csv": lambda: inputs.path_table(9), "huge.bin": lambda: 3 << 30,
    "long.csv": lambda: inputs.path_table(2000),
    "wide.png": lambda: formats.png(20000, 20000),
    "wide.mtl": lambda: "newmtl m\nmap_Kd wide.png\n",
    "vast.obj": lambda: "v 0 0 0\nv 0 0 9e4\nv 9e4 0 0\nf 1 2 3\n",
}
FIELDS = ["scatter vast.obj plant.obj --density 0 -o empty.foliage"]

PATH = "sweep --profile road -o o.glb --path"
PROFILE = "sweep --path path.csv -o o.glb --profile"
SCATTER = "scatter land.glb plant.obj -o o.foliage --density 1"
PAINT = "paint empty.foliage -o o.foliage --strokes"


def world(side: int = 100, **more: Any) -> Callable[[], str]:
    return lambda: inputs.world(side, **more)


def file_size() -> list[Case]:
    says = r"3221225472 bytes; the limit is 2 GiB"
    commands = [f"inspect bad.{kind}" for kind in "glb gltf fbx obj dae png exr r16 json".split()]
    commands += [
        "inspect bad.foliage", "bake bad.glb -o o.glb", "bake bad.json -o o.glb",
        "bake person.glb --animations bad.fbx -o o.glb", "pose bad.glb --clip a -o o.glb",
        "render bad.glb -o o.png", "split bad.glb -o o", "dress person.glb bad.glb -o o.glb",
        f"{PATH} bad.csv", f"{PROFILE} bad.svg", f"{SCATTER} --mask bad.png", f"{PAINT} bad.json",
        "scatter land.glb bad.obj --density 1 -o o.foliage", "reproject bad.foliage -o o.foliage",
        "export bad.glb -o o.glb", "export land.glb --texture bad.png -o o.glb",
        "build bad.json -o o"]
    return [Case(command, lambda: 3 << 30, says) for command in commands] + [
        Case("inspect bad.glb", lambda: bombs.linked_buffer("huge.bin", 3 << 30), says),
        Case("inspect bad.obj", lambda: "mtllib huge.bin\n" + inputs.plant(), says, 0),
        Case("build bad.json -o o", world(buildings=[{"model": "huge.bin", "at": [0, 0]}]), says),
        Case("inspect bad.glb", lambda: bombs.meshopt(9_000_000, 50), r"5400000000 bytes.* 4 GiB"),
        Case("inspect bad.fbx", lambda: bombs.fbx_mesh(normals=(300_000_000,)),
             r"2400000000 bytes.* 2 GiB"),
        Case("inspect bad.fbx", lambda: bombs.fbx_mesh(normals=(240_000_000,) * 3),
             r"5760000084 bytes.* 4 GiB"),
        Case("inspect bad.exr", lambda: formats.exr(4096, 4096, 100), r"6710886400 bytes.* 4 GiB"),
    ]


def vertices() -> list[Case]:
    def case(command: str, make: Callable[[], Content], count: int, bulky: bool = False) -> Case:
        return Case(command, make, rf"\b{count} vertices; the limit is 50000000", bulky=bulky)

    glb, many = "inspect bad.glb", 90_000_000
    commands = [glb, "bake bad.glb -o o.glb", "pose bad.glb --clip a -o o.glb",
                "render bad.glb -o o.png", "split bad.glb -o o", "export bad.glb -o o.glb",
                "dress person.glb bad.glb -o o.glb", f"{PROFILE} bad.glb",
                "scatter bad.glb plant.obj --density 1 -o o.foliage"]
    return [case(command, lambda: bombs.no_data(many), many) for command in commands] + [
        case(glb, lambda: bombs.sparse(many), many),
        case(glb, lambda: bombs.no_data(900_000, nodes=100), many),
        case(glb, lambda: bombs.no_data_in_parts(900_000, 100), many),
        case(glb, lambda: bombs.instanced(10, 900_000), many),
        case(glb, lambda: bombs.instanced(11, 400_000, normals=False), 240_000_000),
        case(glb, lambda: bombs.meshopt(many), many),
        case(glb, lambda: bombs.draco(many, many, edgebreaker=True), many),
        case(glb, lambda: bombs.draco(many, 1, edgebreaker=False), many),
        Case(glb, lambda: bombs.draco(40_000_000, 700_000_000, edgebreaker=True),
             r"700000000 triangles; the limit is 200000000"),
        Case(glb, lambda: bombs.many_triangles(1_000_000, 300),
             r"300000000 triangles; the limit is 200000000"),
        case("inspect bad.fbx", lambda: bombs.fbx_mesh(many), many),
        case("inspect bad.fbx", lambda: bombs.fbx_mesh(900_000, copies=100), many),
        case("inspect bad.dae", lambda: bombs.collada_nest(101, 3), 60_000_000),
        Case("inspect bad.dae", lambda: bombs.collada_nest(2, 12), r"limit of 1000000 nodes"),
        case("inspect bad.obj", lambda: b"v 0 0 0\n" * 50_000_001, 50_000_001, bulky=True),
        case("inspect bad.png", lambda: formats.png(16000, 16000, 16), 256_000_000),
        case("inspect bad.exr", lambda: formats.exr(16000, 16000), 256_000_000),
        case("inspect bad.r16", lambda: 2 * 8192**2, 8192**2),
    ]


def skeletons() -> list[Case]:
    joints, deep = r"\b4100 joints; the limit is 4096", r"\b1025 levels deep; the limit is 1024"
    return [
        Case("bake bad.glb -o o.glb", lambda: inputs.character(240, 4100, 1, 2), joints),
        Case("inspect bad.fbx", lambda: bombs.fbx_mesh(joints=4100), joints),
        Case("inspect bad.dae", lambda: bombs.collada_joints(4100), joints),
        Case("inspect bad.glb", lambda: bombs.node_chain(50_000), deep),
        Case("inspect bad.fbx", lambda: bombs.fbx_chain(20_000), deep),
    ]


def images() -> list[Case]:
    says = r"20000 by 20000 (pixels|samples); the limit is 16384"
    texture, side = "export land.glb -o o.glb --texture", 20000
    cases = [
        Case(f"{texture} wide.png", None, says),
        Case(f"{texture} bad.jpg", lambda: bombs.jpeg(side), says),
        Case(f"{texture} bad.webp", lambda: bombs.webp(side), says),
        Case(f"{texture} bad.bmp", lambda: bombs.bmp(side), says),
        Case(f"{texture} bad.tga", lambda: bombs.tga(side), says),
        Case(f"{SCATTER} --mask wide.png", None, says),
        Case(f"{PATH} path.csv --texture wide.png", None, says),
        Case("bake person.glb -o o.glb --faces wide.png --face-cells 2x2 --face-area 0,0,1,1",
             None, says),
        Case("inspect wide.png", None, says),
        Case("inspect bad.exr", lambda: formats.exr(side, side), says),
        Case("render person.glb --size 20000x20000 -o o.png", None, r"(?s)20000.*16384"),
        # A model is read without a texture that is too large.
        Case("inspect bad.glb", lambda: bombs.textured(formats.png(side, side)), says, 0),
        Case("inspect bad.obj", lambda: "mtllib wide.mtl\nusemtl m\n" + inputs.plant(), says, 0),
    ]

    def texts(kind: bytes, head: bytes) -> list[Case]:
        def make() -> bytes:
            return formats.png(4, 4, extra=bombs.png_text(kind, head))

        return [Case(f"{command} bad.png", make, "wrote", 0)
                for command in (texture, "export -o o.glb --size 9,9 --heights 0,1")]

    # Compressed text and colour profiles are never unpacked.
    return cases + texts(b"zTXt", b"a\0\0") + texts(b"iTXt", b"a\0\1\0\0\0") + texts(
        b"iCCP", b"a\0\0")


def nesting() -> list[Case]:
    says, depth = r"(limit of|more than) 128\b", 100_000
    lists, groups = "[" * depth + "]" * depth, "<g>" * depth + "</g>" * depth

    def deep_json(start: str) -> Callable[[], str]:
        return lambda: f'{{{start}, "deep": {lists}}}'

    track = '<rte><name>&e12;</name><rtept lat="0" lon="0"/><rtept lat="0" lon=".001"/></rte>'
    box = '<rect width="1" height="1"/>'
    return [
        Case("inspect bad.gltf", deep_json('"asset": {"version": "2.0"}'), says),
        Case("bake bad.json -o o.glb", deep_json('"bodies": []'), says),
        Case("build bad.json -o o", deep_json('"roads": []'), says),
        Case("scatter bad.json -o o.foliage", deep_json('"layers": []'), says),
        Case("render bad.json -o o.png", deep_json('"format": "populace.map"'), says),
        Case(f"{PAINT} bad.json", deep_json('"strokes": []'), says),
        Case(f"{PATH} bad.geojson", deep_json('"type": "LineString"'), says),
        Case(f"{PATH} bad.gpx", lambda: f"<gpx>{groups}</gpx>", says),
        Case(f"{PROFILE} bad.svg", lambda: inputs.svg(groups), says),
        Case("inspect bad.dae", lambda: inputs.collada(2, groups), says),
        Case("inspect bad.fbx", lambda: "; FBX\n" + "A: {\n" * depth + "}\n" * depth, says),
        Case(f"{PROFILE} bad.svg", lambda: bombs.svg_nest(12, box), "more than 200000 points"),
        Case(f"{PROFILE} bad.svg", lambda: bombs.svg_nest(12, ""), "too large once every <use>"),
        # Entities are never expanded.
        Case(f"{PROFILE} bad.svg",
             lambda: inputs.svg(f"<title>&e12;</title>{box}", bombs.entities("svg")), "wrote", 0),
        Case(f"{PATH} bad.gpx", lambda: f"{bombs.entities('gpx')}<gpx>{track}</gpx>", "wrote", 0),
        Case("export bad.dae -o o.glb", lambda: inputs.ground_collada(2).replace(
            '<?xml version="1.0"?>', bombs.entities("COLLADA")).replace("n0", "&e12;"), "wrote", 0),
    ]


def sweeps() -> list[Case]:
    count = 10_000_001
    points = rf"\b{count} points; the limit is 10000000"
    triangles = r"\b\d{9,} triangles; the limit is 100000000"
    road = {"points": [[0, 0], [9e8, 0]], "props": [{"model": "plant.obj", "spacing": 1}]}
    return [
        Case(f"{PATH} bad.csv", lambda: b"x,y\n" + b"1,2\n" * count, points),
        Case(f"{PATH} bad.obj", lambda: b"v 0 0 0\nv 1 0 0\nl 1" + b" 2 1" * 6_000_000,
             r"12000000 points; the limit is 10000000"),
        Case(f"{PATH} bad.gpx", lambda: b"".join(
            [b"<gpx><rte>", b'<rtept lat="0" lon="0"/>' * count, b"</rte></gpx>"]), points,
            bulky=True),
        Case(f"{PATH} bad.glb", lambda: bombs.no_data(count, mode=3), points),
        Case(f"{PATH} bad.glb", lambda: bombs.meshopt(90_000_000, mode=3),
             r"90000000 points; the limit is 10000000"),
        Case(f"{PATH} bad.json", lambda: b'{"points": [' + b"[0,0,0]," * count + b"]}",
             r"80000022 bytes; the limit .* 16 MiB"),
        Case(f"{PROFILE} bad.csv", lambda: inputs.profile_table(40_000),
             r"40000 points.* 30000"),
        Case(f"{PATH} path.csv --segments 1000000", None, triangles),
        Case("sweep --path long.csv --profile bad.csv -o o.glb",
             lambda: inputs.profile_table(5000), triangles),
        Case(f"{PATH} bad.csv --prop plant.obj@1cm", lambda: "x,y\n0,0\n200000,0\n",
             r"2000000\d props; the limit is 10000000"),
        Case("build bad.json -o o", world(roads=[road]), r"the limit is \d+"),
    ]


def multitudes() -> list[Case]:
    plants = r"\b\d{9,} plants; the limit is 200000000"
    people = r"(?s)20000000.*10000000|10000000.*20000000"
    stroke = {"tool": "paint", "points": [[3e4, 0, 3e4]], "radius": 1000, "density": 1000}
    trail = {**stroke, "points": [[1e3, 0, 1e3], [4e4, 0, 4e4]], "radius": 50, "density": 100}

    def layers(*densities: float) -> list[dict[str, Any]]:
        return [{"name": f"l{i}", "density": density,
                 "plants": [{"model": "plant.obj", "name": f"p{i}"}]}
                for i, density in enumerate(densities)]

    def crowds(*counts: int) -> Callable[[], str]:
        return world(20_000, crowds=[{"count": n, "area": inputs.square(19_000)} for n in counts])

    return [
        Case("scatter vast.obj plant.obj --density 1 -o o.foliage", None, plants),
        Case("scatter bad.json -o o.foliage",
             lambda: json.dumps({"ground": "vast.obj", "layers": layers(0.04, 0.04)}), plants),
        Case(f"{PAINT} bad.json", lambda: json.dumps({"strokes": [stroke]}), plants),
        Case(f"{PAINT} bad.json", lambda: json.dumps({"strokes": [trail]}), plants),
        Case("build bad.json -o o", world(1000, foliage={"layers": layers(1000)}), plants),
        Case("build bad.json -o o", world(1000, foliage={"layers": layers(150, 150)}), plants),
        Case("render person.glb --count 20000000 -o o.png", None, people),
        Case("export person.glb --format godot --count 20000000 -o o", None,
             r"20000000 .* 1000000\b", 2),
        Case("build bad.json -o o", crowds(20_000_000), people),
        Case("build bad.json -o o", crowds(10_000_000, 10_000_000), people),
    ]


def ordinary_work() -> list[Case]:
    """The cap must leave room for this, or the refusals would show little."""
    town = world(foliage={"layers": [{"density": 2, "plants": ["plant.obj"]}]},
                 roads=[{"points": [[-40, 0], [40, 9]]}],
                 crowds=[{"count": 9, "area": inputs.square(50)}])
    return [Case("dress person.glb --hide-covered --threads 8 -o o.glb", None, "wrote", 0),
            Case("build bad.json --threads 8 -o town", town, "built", 0),
            Case("render person.glb --count 4 --size 320x180 -o o.png", None, "wrote", 0,
                 timed=False)]


def check(case: Case, program: Path, folder: Path, timed: bool) -> bool:
    names = [word for word in case.command.split() if word.startswith("bad.")]
    if case.make is not None:
        measure.write({names[0]: case.make}, folder)
    cost = measure.run(program, case.command, folder, CAP)
    for name in names:
        (folder / name).unlink()
    right = cost.status == case.status and re.search(case.says, cost.messages) is not None
    quick = cost.cpu_seconds <= 1 or not (timed and case.timed)
    verdict = "WRONG" if not right else "ok" if quick else "SLOW"
    print(f"{verdict:6}{cost.cpu_seconds:5.2f} s{cost.megabytes:5.0f} MB  {case.command}")
    if not right:
        print(f"wanted status {case.status} and /{case.says}/, got {cost.status}:\n{cost.messages}")
    sys.stdout.flush()
    return right and quick


def main(program: Path, options: list[str]) -> int:
    os.environ["LP_NUM_THREADS"] = "16"  # As Mesa's software renderer has on a large machine.
    timed = "--untimed" not in options
    word = next((option for option in options if option != "--untimed"), "")
    groups = ordinary_work, file_size, vertices, skeletons, images, nesting, sweeps, multitudes
    cases = [case for group in groups for case in group()
             if word in f"{group.__name__} {case.command}" and (timed or not case.bulky)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure.write(SOUND, folder)
        for command in FIELDS:
            if (cost := measure.run(program, command, folder, CAP)).status != 0:
                sys.exit(cost.messages)
        passed = sum(check(case, program, folder, timed) for case in cases)
    print(f"{passed} of {len(cases)} hold")
    return 0 if cases and passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]) if sys.argv[1:] else __doc__)
