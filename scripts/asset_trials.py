"""The commands that apply to each kind of asset, and how the outside checker judges each."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from asset_facts import Facts, true_refusal

Word = str | Path | float
PICTURE = ("--size", "256x192")


@dataclass
class Trial:
    asset: Path
    command: str
    refusal: str = ""
    fault: str = ""
    messages: list[str] = field(default_factory=list)
    checks: list[list[str]] = field(default_factory=list)


class Trials:
    """Runs commands on one asset, in a folder of its own."""

    def __init__(self, program: Path, asset: Path, facts: Facts, folder: Path,
                 wanted: Callable[[str], bool]) -> None:
        self.program, self.asset, self.facts, self.folder = program, asset, facts, folder
        self.wanted = wanted
        self.size: list[float] = []
        self.influences = 0
        self.done: list[Trial] = []

    def run(self, command: str, *words: Word, needed: bool = False) -> Any:
        """The report of a command that succeeds. One that others need is never skipped."""
        if not needed and not self.wanted(command):
            return None
        trial = Trial(self.asset, command)
        self.done.append(trial)
        try:
            ran = subprocess.run([self.program, *map(str, words), "--json", "--threads", "1"],
                                 cwd=self.folder, capture_output=True, timeout=300, check=False)
            report = json.loads(ran.stdout)
        except (subprocess.TimeoutExpired, ValueError) as error:
            trial.fault = f"it crashed or hung: {error}"
            return None
        trial.messages = report["warnings"] + ([report["error"]] if "error" in report else [])
        if ran.returncode == 0:
            written = [report["output"]] if "output" in report else []
            missing = [name for name in written + report.get("files", [])
                       if not (self.folder / name).exists()]
            self.expect(not missing, f"it did not write {missing}")
            return report
        trial.refusal = true_refusal(self.asset, self.facts, self.size, report["error"]) or ""
        self.expect(ran.returncode == 1 and bool(trial.refusal), report["error"])
        self.expect(self.asset.stem in report["error"], "it names no file: " + report["error"])
        return None

    def expect(self, holds: bool, fault: str) -> None:
        if not holds and not self.done[-1].fault:
            self.done[-1].fault = fault

    def check(self, name: str, *words: Word) -> None:
        """Has the last result judged. Its files are relative to the folder."""
        # three.js reads only four influences a vertex.
        if name in ("pose", "dressed") and self.influences > 4:
            return
        self.done[-1].checks.append(
            [name, *(str(self.folder / w if isinstance(w, Path) else w) for w in words)])

    def valid(self, *names: str | Path) -> None:
        for name in names:
            self.check("valid", Path(name))

    def write(self, name: str, content: object) -> str:
        text = content if isinstance(content, str) else json.dumps(content)
        (self.folder / name).write_text(text)
        return name

    def render(self, command: str, subject: Word, *more: Word) -> None:
        picture = command.replace(" ", "_") + ".png"
        if report := self.run(command, "render", subject, "-o", picture, *PICTURE, *more):
            self.expect(report["triangles"] > 0, "it drew nothing")

    def export_folder(self, form: str, *more: Word) -> None:
        if report := self.run(f"export {form}", "export", self.asset, "--format", form,
                              "-o", form, *more):
            self.valid(*(name for name in report["files"] if name.endswith(".glb")))


def try_model(t: Trials) -> None:
    if not (report := t.run("inspect", "inspect", t.asset, needed=True)):
        return
    t.expect((report["triangles"] > 0) == t.facts.triangles, "its triangles are miscounted")
    t.expect(bool(report["clips"]) == t.facts.clips, "its clips are miscounted")
    t.size = report["size"]
    t.influences = max((mesh["influences"] for mesh in report["meshes"]), default=0)
    # The checker's lengths are for a model of a person's size.
    mm = max(1.0, max(t.size) / 2)
    if not t.run("export", "export", t.asset, "-o", "model.glb", needed=True):
        return
    t.valid("model.glb")
    source = t.asset if t.facts.gltf else Path("model.glb")
    if t.facts.gltf and t.facts.triangles:
        t.check("dressed", Path("model.glb"), source, f"--mm={0.1 * mm}")
    clip = max(report["clips"], key=lambda one: float(one["duration"]), default=None)
    try_character(t, source, clip, mm)
    try_dressing(t, source, mm)
    t.render("render", t.asset)
    one_clip = ("--clips", clip["name"]) if clip else ()
    t.export_folder("openvat", *one_clip)
    t.export_folder("godot", *one_clip)
    try_planting(t, source, max(t.size) or 1.0, mm)
    line = t.write("line.csv", f"0,0,0\n0,0,{-4 * (max(t.size) or 1.0)}\n")
    if t.run("sweep profile", "sweep", "--profile", t.asset, "--path", line, "-o", "swept.glb"):
        t.valid("swept.glb")
        t.check("solid", Path("swept.glb"))
    if t.run("sweep path", "sweep", "--profile", "circle:0.01", "--path", t.asset, "-o", "on.glb"):
        t.valid("on.glb")
    if t.run("sweep prop", "sweep", "--profile", "road", "--path", line, "-o", "props.glb",
             "--prop", f"{t.asset}@{max(t.size) or 1.0}"):
        t.valid("props.glb")


def try_character(t: Trials, source: Path, clip: Any, mm: float) -> None:
    def pose(command: str, subject: Word, output: str, within: float) -> None:
        time = 0.37 * clip["duration"]
        if t.run(command, "pose", subject, "--clip", clip["name"], "--time", time, "-o", output):
            t.valid(output)
            t.check("pose", source, clip["name"], time, Path(output), f"--mm={within}")

    if clip:
        pose("pose", t.asset, "posed.glb", 0.1 * mm)
    if report := t.run("bake", "bake", t.asset, "-o", "crowd.glb"):
        t.valid("crowd.glb")
        allowed = report["characters"][0]["tolerance_mm"]
        t.expect(report["error_mm"] <= allowed, "it is past its tolerance")
        if clip:
            pose("pose baked", "crowd.glb", "unbaked.glb", allowed)


def try_dressing(t: Trials, source: Path, mm: float) -> None:
    if t.run("dress", "dress", t.asset, "-o", "dressed.glb"):
        t.valid("dressed.glb")
        t.check("dressed", Path("dressed.glb"), source, f"--mm={0.1 * mm}")
    if report := t.run("split", "split", t.asset, "-o", "split"):
        t.valid("split/skeleton.glb", *(part["file"] for part in report["parts"]))
        if t.run("dress wardrobe", "dress", "split/wardrobe.json", "-o", "worn.glb"):
            t.valid("worn.glb")
            t.check("dressed", Path("worn.glb"), source, f"--mm={0.1 * mm}")


def square(t: Trials, side: float) -> str:
    half = side / 2
    return t.write("square.obj", "".join(
        f"v {x * half} 0 {z * half}\n" for x, z in [(-1, -1), (-1, 1), (1, 1), (1, -1)]
    ) + "f 1 2 3 4\n")


def tuft(t: Trials, height: float) -> str:
    half = height / 4
    return t.write("tuft.obj", f"v {-half} 0 0\nv {half} 0 0\nv 0 {height} 0\nf 1 2 3\n")


def try_planting(t: Trials, source: Path, size: float, mm: float) -> None:
    if t.run("scatter plant", "scatter", square(t, 6 * size), t.asset, "-o", "plants.foliage",
             "--density", min(1 / size ** 2, 1000)):
        if t.run("export field", "export", "plants.foliage", "-o", "plants.glb"):
            t.valid("plants.glb")
        if "plants" in t.asset.parts:
            t.render("render field", "plants.foliage")
        if report := t.run("export runtime", "export", "plants.foliage", "--format", "runtime",
                           "-o", "runtime"):
            t.valid(*(name for name in report["files"] if name.endswith(".glb")))
    world = {"ground": square(t, 6 * size), "grid": {"cell_size": size / 4},
             "buildings": [{"model": str(t.asset), "at": [0, 0]}]}
    if t.run("build", "build", t.write("world.json", world), "-o", "built"):
        t.valid(*(t.folder / "built").glob("**/*.glb"))
    try_ground(t, source, size, mm, "--slope", "0,180")


def try_ground(t: Trials, source: Path, size: float, mm: float, *flags: Word) -> None:
    density = min(200 / size ** 2, 10000)
    report = t.run("scatter ground", "scatter", t.asset, tuft(t, size / 30), "-o", "on.foliage",
                   "--density", density, *flags)
    if not report or not t.run("export field", "export", "on.foliage", "-o", "on_it.glb"):
        return
    if report["plants"] > 0:
        t.check("planted", Path("on_it.glb"), source, f"--mm={5 * mm}",
                f"--count={report['plants']}")
    if again := t.run("reproject", "reproject", "on.foliage", "-o", "again.foliage"):
        t.expect(again["plants"] == report["plants"], "plants were lost on the same ground")
    stroke = {"tool": "erase", "radius": 1e5, "falloff": 0, "points": [[0, 0, 0]]}
    if erased := t.run("paint", "paint", "on.foliage", "-o", "erased.foliage",
                       "--strokes", t.write("strokes.json", {"strokes": [stroke]})):
        # A brush keeps to one surface, which is all that a heightmap has.
        left = 0 if t.facts.kind == "image" else report["plants"] - erased["removed"]
        t.expect(erased["removed"] > 0 or report["plants"] == 0, "the eraser did nothing")
        t.expect(erased["plants"] == left, "the eraser left the wrong number of plants")


def try_image(t: Trials) -> None:
    quad = t.write("quad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n")
    if t.run("export texture", "export", quad, "--texture", t.asset, "-o", "textured.glb"):
        t.valid("textured.glb")
    t.run("scatter mask", "scatter", square(t, 20), tuft(t, 1), "--density", 1,
          "--mask", t.asset, "-o", "masked.foliage")
    land = ("--size", "2000,2000", "--heights", "0,4000")
    if t.run("inspect", "inspect", t.asset, *land, needed=True) and not t.facts.coloured:
        if t.run("export", "export", t.asset, *land, "-o", "land.glb", needed=True):
            t.valid("land.glb")
            try_ground(t, Path("land.glb"), 2000, 1, *land)
            t.render("render field", "on.foliage")


def try_path(t: Trials) -> None:
    t.run("inspect", "inspect", t.asset)
    drawing = t.facts.kind == "drawing"
    if t.run("sweep path", "sweep", "--profile", "circle:0.2" if drawing else "road",
             "--path", t.asset, "-o", "on.glb"):
        t.valid("on.glb")
        t.check("solid", Path("on.glb"), "--normals=0.9")
        t.render("render swept", "on.glb")
    if t.asset.suffix != ".csv" and t.run(
            "sweep profile", "sweep", "--profile", t.asset, "-o", "swept.glb",
            "--path", t.write("line.csv", "0,0,0\n0,0,-10\n")):
        t.valid("swept.glb")
        t.check("solid", Path("swept.glb"))
        t.render("render profile", "swept.glb")
    world = {"ground": square(t, 100 if drawing else 6000),
             "roads": [{"path": str(t.asset), "on_ground": True, "fit": "drape",
                        "width": 0.2 if drawing else 6}]}
    if t.run("build", "build", t.write("world.json", world), "-o", "built"):
        t.valid(*(t.folder / "built").glob("**/*.glb"))


def try_other(t: Trials) -> None:
    t.run("inspect", "inspect", t.asset)


TRIALS = {"model": try_model, "image": try_image, "path": try_path, "drawing": try_path,
          "other": try_other}
