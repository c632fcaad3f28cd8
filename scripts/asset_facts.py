"""What can be told about a shared asset without Populace, to hold its refusals against."""

import json
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KINDS = {
    ".glb": "model", ".gltf": "model", ".fbx": "model", ".obj": "model",
    ".png": "image", ".jpg": "image",
    ".csv": "path", ".geojson": "path", ".gpx": "path", ".svg": "drawing",
}


@dataclass
class Facts:
    kind: str
    gltf: bool = False  # The outside checker reads only these.
    triangles: bool = True
    lines: bool = False
    clips: bool = False
    coloured: bool = False


def gltf_json(data: bytes) -> Any:
    if data.startswith(b"glTF"):
        data = data[20:20 + struct.unpack_from("<I", data, 12)[0]]
    return json.loads(data)


def facts_of(path: Path) -> Facts:
    facts = Facts(KINDS.get(path.suffix, "other"))
    data = path.read_bytes()
    if path.suffix in (".glb", ".gltf"):
        gltf = gltf_json(data)
        modes = {primitive.get("mode", 4)
                 for mesh in gltf.get("meshes", []) for primitive in mesh["primitives"]}
        facts.gltf = True
        facts.triangles = bool(modes & {4, 5, 6})
        facts.lines = bool(modes & {1, 2, 3})
        facts.clips = bool(gltf.get("animations"))
    elif path.suffix == ".fbx":
        facts.clips = b"AnimationCurveNode" in data
    elif path.suffix == ".obj":
        facts.lines = re.search(rb"^l ", data, re.MULTILINE) is not None
    elif path.suffix == ".png":
        facts.coloured = bool(data[25] & 2)
    return facts


def true_refusal(path: Path, facts: Facts, size: list[float], message: str) -> str | None:
    """The cause that `message` names, if that is known to hold for the file."""
    causes = {
        "has no triangles": not facts.triangles,
        "has no animation": not facts.clips,
        "has no area to plant on": not facts.triangles,
        "has no triangle with area": not facts.triangles,
        "has no line segments": not facts.lines,
        "paths are not read from FBX": path.suffix == ".fbx",
        "is not flat": bool(size) and min(size) > max(size) / 1000,
        "it is a colour image": facts.coloured,
        "it is a JPEG picture": path.suffix == ".jpg",
        "it is JSON, but not glTF": path.suffix == ".geojson",
        "which cannot be a profile": path.suffix in (".geojson", ".gpx"),
        "is not a model in a known format": facts.kind not in ("model", "image"),
    }
    return next((cause for cause, holds in causes.items() if holds and cause in message), None)
