"""Fails if an include points against the layers that docs/architecture.md describes."""

import re
import sys
from pathlib import Path

# A layer may include itself and any layer of lower rank.
RANKS = {"core": 0, "geometry": 1, "crowd": 2, "dress": 2, "sweep": 2, "foliage": 2, "world": 3,
         "load": 4, "io": 5, "render": 5, "capi": 5, "project": 6, "samples": 7, "apps": 8}

PUBLIC_HEADERS = {
    "core": "clip curve executor heightmap image material mesh model playback result section "
            "internal/nearest_names internal/stages skinner space thread_pool view wardrobe",
    "geometry": "add_clips",
    "crowd": "bake baked_crowd crowd draw_list",
    "dress": "avatar prepare_parts",
    "sweep": "caps sweep",
    "foliage": "field field_setup footprint ground plant plant_mesh planting",
    "world": "internal/edited map",
    "load": "closet load",
    "io": "crowd_io field_io internal/file_io image_io model_io sweep_io wardrobe_io",
    "render": "renderer",
    "capi": "populace c/avatar c/baked_crowd c/common c/crowd c/field c/map c/sweep",
    "project": "dress_files export_folder field_files file_options internal/editor "
               "internal/inspect internal/viewport model_files render_file sweep_files world_files",
}
LAYER_OF_HEADER = {f"populace/{name}.h": layer
                   for layer, names in PUBLIC_HEADERS.items() for name in names.split()}

# The layers that may use an outside header. Those above io may name paths, but not open them.
RESERVED = {
    r"epoxy/|EGL/|GL/(?!glu\.h)": {"render", "apps"},
    r"fstream$|fcntl\.h": {"io"},
    r"filesystem$": {"io", "project", "apps"},
    r"cstdio$|iostream$|unistd\.h": {"io", "apps"},
}

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)', re.MULTILINE)


def layer_of(path: Path) -> str | None:
    if path.parts[0] == "include":
        return LAYER_OF_HEADER.get(Path(*path.parts[1:]).as_posix())
    return path.parts[1] if path.parts[0] == "src" else path.parts[0]


def fault_in(layer: str, header: str, quoted: bool) -> str | None:
    target = LAYER_OF_HEADER.get(header, header.split("/")[0] if quoted else "")
    if target not in RANKS:
        if ".." in header:
            return "reaches out of its folder"
        for pattern, owners in RESERVED.items():
            if re.match(pattern, header) and layer not in owners:
                return f"is reserved for {' and '.join(sorted(owners))}"
        return None
    if target != layer and RANKS[target] >= RANKS[layer]:
        return f"belongs to {target}, which {layer} must not depend on"
    is_open = target in (layer, "samples") or header in LAYER_OF_HEADER
    if layer in ("apps", "samples") and not is_open:
        return "is not a public header"
    return None


def faults(root: Path) -> list[str]:
    found = []
    for folder in ("include", "src", "samples", "apps"):
        for file in sorted((root / folder).rglob("*")):
            if file.suffix not in (".h", ".cpp"):
                continue
            path = file.relative_to(root)
            layer = layer_of(path)
            if layer is None or layer not in RANKS:
                found.append(f"{path}: has no layer; give it one in {Path(__file__).name}")
                continue
            for quote, header in INCLUDE.findall(file.read_text(encoding="utf-8")):
                fault = fault_in(layer, header, quote == '"')
                if folder == "include" and quote == '"' and header not in LAYER_OF_HEADER:
                    fault = "is not a public header"
                if folder == "include" and "internal/" in header and "internal" not in path.parts:
                    fault = "is not installed"
                if fault:
                    found.append(f"{path}: {header} {fault}")
    return found


if __name__ == "__main__":
    tree = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    sys.exit("\n".join(faults(tree)) or 0)
