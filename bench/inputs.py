"""Sound models, paths and worlds of any size."""

import json
import math
from array import array
from typing import Any, Iterable

from formats import Fbx, Glb, exr, packed, png


def height(x: float, z: float) -> float:
    return 10 + 4 * math.sin(x / 23) * math.cos(z / 31)


def grid(side: int) -> tuple[list[float], list[int]]:
    """The positions and triangles of hills, with a vertex every metre."""
    positions = [v for z in range(side) for x in range(side) for v in (x, height(x, z), z)]
    corners = (z * side + x for z in range(side - 1) for x in range(side - 1))
    return positions, [c + i for c in corners for i in (0, side, 1, 1, side, side + 1)]


def words(numbers: Iterable[float]) -> str:
    return " ".join(f"{n:.7g}" for n in numbers)


def add_grid(glb: Glb, side: int) -> int:
    positions, indices = grid(side)
    attributes = {"POSITION": glb.accessor(positions, 3),
                  "NORMAL": glb.accessor([0, 1, 0] * side * side, 3)}
    return glb.add("meshes", primitives=[{"attributes": attributes,
                                          "indices": glb.accessor(indices, 1, "I")}])


def ground_glb(side: int, objects: int = 1) -> bytes:
    glb = Glb()
    for i in range(objects):
        glb.add("nodes", name="part", translation=[i * side, 0, 0], mesh=add_grid(glb, side),
                extras={})
        glb.json["meshes"][-1]["primitives"][0]["material"] = glb.add("materials", name="paint")
    return glb.to_bytes()


def ground_obj(side: int, objects: int = 1) -> str:
    positions, indices = grid(side)
    back = [i - side * side for i in indices]
    mesh = ("v %g %.3f %g\n" * (len(positions) // 3) % tuple(positions) +
            "f %d %d %d\n" * (len(back) // 3) % tuple(back))
    return "".join(f"o part{i}\n{mesh}" for i in range(objects))


def ground_fbx(side: int, objects: int = 1) -> bytes:
    positions, indices = grid(side)
    indices[2::3] = [~i for i in indices[2::3]]
    fbx, arrays = Fbx(), (packed("d", positions), packed("i", indices))
    for _ in range(objects):
        fbx.mesh(*arrays)
    return fbx.to_bytes()


def collada_source(name: str, values: str, count: int, stride: int, params: str,
                   kind: str = "float") -> str:
    tag = "Name_array" if kind == "name" else "float_array"
    listed = "".join(f'<param name="{param}" type="{kind}"/>' for param in params.split())
    return (f'<source id="{name}"><{tag} id="{name}a" count="{len(values.split())}">{values}'
            f'</{tag}><technique_common><accessor source="#{name}a" count="{count}" '
            f'stride="{stride}">{listed}</accessor></technique_common></source>')


def collada(side: int, nodes: str, libraries: str = "", geometries: int = 1) -> str:
    """The geometries are `g0` and so on."""
    positions, indices = grid(side)
    mesh = (f'<geometry id="g@"><mesh>{collada_source("p@", words(positions), side**2, 3, "X Y Z")}'
            '<vertices id="v@"><input semantic="POSITION" source="#p@"/></vertices>'
            f'<triangles count="{len(indices) // 3}"><input semantic="VERTEX" source="#v@" '
            f'offset="0"/><p>{words(indices)}</p></triangles></mesh></geometry>')
    meshes = "".join(mesh.replace("@", str(i)) for i in range(geometries))
    return (f'<?xml version="1.0"?><COLLADA version="1.4.1"><library_geometries>{meshes}'
            f'</library_geometries>{libraries}<library_visual_scenes><visual_scene id="s">{nodes}'
            '</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/>'
            '</scene></COLLADA>')


def ground_collada(side: int, objects: int = 1) -> str:
    nodes = (f'<node id="n{i}"><instance_geometry url="#g{i}"/></node>' for i in range(objects))
    return collada(side, "".join(nodes), geometries=objects)


def height_rows(side: int, code: str) -> list[bytes]:
    """As floats, `f`, or as 16-bit words, `H`."""
    along = [math.sin(x / 23) for x in range(side)]
    swells = (12000 * math.cos(z / 31) for z in range(side))
    return [array(code, [int(30000 + swell * a) for a in along]).tobytes() for swell in swells]


def ground_raw(side: int) -> bytes:
    return b"".join(height_rows(side, "H"))


def ground_png(side: int) -> bytes:
    # Reversing a row's bytes makes its samples big-endian.
    return png(side, side, 16, b"".join(b"\0" + row[::-1] for row in height_rows(side, "H")))


def ground_exr(side: int) -> bytes:
    return exr(side, side, rows=height_rows(side, "f"))


def plant() -> str:
    return "v -.1 0 0\nv .1 0 0\nv 0 .4 .05\nv 0 0 -.1\nv 0 0 .1\nf 1 2 3\nf 4 5 3\n"


LIMB = 5  # Joints.


def add_limb(glb: Glb, place: tuple[float, float], joint: int, rings: int,
             radius: float) -> dict[str, Any]:
    """A primitive: an upright tube a metre long, over the limb that starts at `joint`."""
    sides = 12
    around = [(math.cos(math.tau * s / sides), math.sin(math.tau * s / sides))
              for s in range(sides)]
    positions: list[float] = []
    joints: list[int] = []
    weights: list[float] = []
    for ring in range(rings):
        y = ring / rings
        positions += [v for x, z in around
                      for v in (place[0] + radius * x, y, place[1] + radius * z)]
        lower, share = divmod(y * (LIMB - 1), 1)
        joints += [joint + int(lower), joint + int(lower) + 1, 0, 0] * sides
        weights += [1 - share, share, 0, 0] * sides
    indices = [r * sides + i for r in range(rings - 1) for s in range(sides)
               for n in [(s + 1) % sides] for i in (s, s + sides, n, n, s + sides, n + sides)]
    return {"indices": glb.accessor(indices, 1, "I"), "attributes": {
        "POSITION": glb.accessor(positions, 3), "JOINTS_0": glb.accessor(joints, 4, "H"),
        "NORMAL": glb.accessor([v for x, z in around for v in (x, 0, z)] * rings, 3),
        "WEIGHTS_0": glb.accessor(weights, 4)}}


def add_clip(glb: Glb, number: int, joints: int) -> None:
    times = glb.accessor([key / 30 for key in range(31)], 1)
    samplers = []
    for joint in range(LIMB):
        angles = [0.1 * math.sin(math.tau * key / 30 + joint + number) for key in range(31)]
        turns = [v for a in angles for v in (math.sin(a), 0, 0, math.cos(a))]
        samplers.append({"input": times, "output": glb.accessor(turns, 4)})
    glb.add("animations", name=f"idle{number}", samplers=samplers, channels=[
        {"sampler": j % LIMB, "target": {"node": j, "path": "rotation"}} for j in range(joints)])


def character(vertices: int = 7000, joints: int = 50, clips: int = 10, parts: int = 10,
              radius: float = 0.05) -> bytes:
    """A bunch of waving limbs. Each part is a tube over one of them."""
    glb, limbs = Glb(), joints // LIMB
    across = math.ceil(math.sqrt(limbs))
    places = [(0.3 * (i % across), 0.3 * (i // across)) for i in range(limbs)]
    binds: list[float] = []
    for x, z in places:
        for j in range(LIMB):
            node = glb.add("nodes", name=f"bone{len(binds) // 16}",
                           translation=[0, 0.25, 0] if j else [x, 0, z])
            glb.json["nodes"][node]["children"] = [node + 1] if j + 1 < LIMB else []
            binds += [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -0.25 * j, -z, 1]
    glb.add("nodes", name="root", children=list(range(0, joints, LIMB)))
    glb.add("skins", joints=list(range(joints)), inverseBindMatrices=glb.accessor(binds, 16))
    for part in range(parts):
        limb = part % limbs
        tube = add_limb(glb, places[limb], limb * LIMB, vertices // parts // 12, radius)
        glb.add("nodes", name=f"part{part}", skin=0, mesh=glb.add("meshes", primitives=[tube]))
    for number in range(clips):
        add_clip(glb, number, joints)
    return glb.to_bytes()


def bends(count: int) -> list[tuple[float, float]]:
    """A winding road, with a point every 10 m."""
    return [(10.0 * i, round(20 * math.sin(i / 3), 3)) for i in range(count)]


def path_table(count: int) -> str:
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in bends(count))


def path_gpx(count: int) -> str:
    points = (f'<trkpt lat="{y / 1e5:.8f}" lon="{x / 1e5:.8f}"><ele>1</ele></trkpt>'
              for x, y in bends(count))
    return f"<gpx><trk><trkseg>{''.join(points)}</trkseg></trk></gpx>"


def outline(count: int) -> list[tuple[float, float]]:
    """A fluted column's."""
    angles = (math.tau * i / count for i in range(count))
    return [(r * math.cos(a), r * math.sin(a)) for a in angles
            for r in [1 + 0.1 * math.sin(24 * a)]]


def profile_table(count: int) -> str:
    return "x,y\n" + "".join(f"{x:.7f},{y:.7f}\n" for x, y in outline(count))


def comb_table(count: int) -> str:
    """Long teeth along x, so that an upright line meets half of the edges."""
    teeth = [(x, (4 * tooth + y) / count) for tooth in range(count // 4)
             for x, y in ((1, 0), (1, 2), (0.1, 2), (0.1, 4))]
    return "x,y\n" + "".join(f"{x},{y:.7f}\n" for x, y in [(0, 0), *teeth, (0, teeth[-1][1])])


def svg(body: str, head: str = "") -> str:
    return f'{head}<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


def profile_svg(count: int) -> str:
    return svg(f'<polygon points="{words(v for point in outline(count) for v in point)}"/>')


def world(side: int, **more: Any) -> str:
    """On `land.r16`, centred on the origin, with `plant.obj` and `person.glb` at hand."""
    cast = {"casts": {"people": {"characters": ["person.glb"]}}} if "crowds" in more else {}
    ground = {"file": "land.r16", "size": [side, side], "heights": [0, 20]}
    return json.dumps({"version": 1, "ground": ground, **cast, **more})


def square(side: float) -> list[list[float]]:
    return [[x * side / 2, z * side / 2] for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
