"""Runs the commands that the README, the docs and `--help` show, and follows their links.

It needs build/ and demo/.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSETS = Path(os.environ.get("POPULACE_SHARED", ROOT.parent / "shared")).resolve() / "assets"
DEMO = ROOT / "demo"

# Lines that are run by something else, or that cannot be run here.
ELSEWHERE = {
    r"scripts/(build|test|demo|package|build-three)$|populace demo": "scripts/test runs these",
    r"scripts/build-three example|npm install": "scripts/test-three installs and serves the same",
    r"populace edit": "EditWindow opens it under Xvfb",
    r"sudo apt install": "scripts/test-fresh",
    r"cmake --preset plugin|scripts/windows|python3 scripts/unity_package.py pack":
        "too slow for CI",
}

FANTASY = ASSETS / "modular/quaternius-fantasy"
COPIES = {
    **{f"{name}.glb": ASSETS / f"characters/kaykit-adventurers/{name}.glb"
       for name in ("Knight", "Barbarian", "Mage", "Rogue")},
    **{f"{name}.glb": DEMO / f"plants/{name}.glb" for name in ("oak", "birch", "grass", "poppy")},
    "flower.glb": DEMO / "plants/daisy.glb",
    "lamp.glb": DEMO / "town/lamp.glb",
    "house.glb": DEMO / "town/cottage.glb",
    "idle.glb": FANTASY / "Idle_Loop.glb",
    "hills.png": ASSETS / "terrain/srtm/N44E033_513.png",
    "N48E009_513.png": ASSETS / "terrain/srtm/N48E009_513.png",
    "drive.gpx": ASSETS / "paths/gps-tracks/visnjan-drive.gpx",
    "survey.csv": ASSETS / "paths/f1-circuits/monaco.csv",
    "rail.svg": ASSETS / "paths/svg-profiles/nut-fill.svg",
}
MADE = [
    f"populace export '{FANTASY}/Superhero_Male_FullBody.gltf' -o body.glb",
    f"populace export '{FANTASY}/Male_Ranger_Body.gltf' -o coat.gltf",
    f"populace export '{FANTASY}/Male_Ranger_Feet_Boots.gltf' -o boots.glb",
    "populace dress wardrobe.json --mode shared -o villager.glb",
]


def check_links():
    """Each link between the pages leads to a file, and to a heading in it."""
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
            names = [re.sub(r"[^\w -]", "", name.lower()).replace(" ", "-") for name in headings]
            assert anchor in names, f"{page.name} links to {file}#{anchor}"


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return [code for tag, code in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text) if tag == language]


def commands_in(page):
    """The only block of commands that is not marked `sh` is the synopsis."""
    for code in blocks(page, ""):
        assert page == "docs/commands.md" or not re.search("(?m)^populace ", code), page
    lines = [line for code in blocks(page, "sh") for line in code.splitlines()]
    return [line for line in (re.sub(r"\s+#.*", "", line) for line in lines) if line]


def help_examples():
    def text(*words):
        return subprocess.check_output([ROOT / "build/bin/populace", *words, "--help"], text=True)
    names = re.findall(r"(?m)^  (\w+) ", text().split("Subcommands:")[1])
    assert len(names) >= 14, names
    return [re.search(rf"Example:\s+(populace {name} .*)", text(name))[1] for name in names]


def hills(height):
    grid = [(x, z) for z in range(21) for x in range(21)]
    return "".join(
        [f"v {4 * x - 40} {height + (x * z % 5) / 5} {4 * z - 40}\n" for x, z in grid]
        + [f"f {i} {i + 21} {i + 22} {i + 1}\n" for i, (x, z) in enumerate(grid, 1)
           if x < 20 and z < 20])


def furnish(folder):
    shutil.copytree(DEMO / "villagers", folder)
    for name, source in COPIES.items():
        shutil.copyfile(source, folder / name)
    (folder / "hills.obj").write_text(hills(7.5))
    (folder / "hills_v2.obj").write_text(hills(9))
    (folder / "world.json").write_text(blocks("docs/worlds.md", "json")[0])
    (folder / "strokes.json").write_text(blocks("docs/foliage-rules.md", "json")[1]
                                         .replace("poppy", "flower"))
    (folder / "Game.cs").write_text(blocks("docs/unity.md", "csharp")[1])
    shutil.copytree(DEMO, folder / "demo")
    for name in ("build", "examples", "integrations", "schemas"):
        (folder / name).symlink_to(ROOT / name)


def run(page, commands, folder):
    settings = os.environ | {"HOME": str(folder), "PATH": f"{ROOT}/build/bin:{os.environ['PATH']}"}
    for command in commands:
        if any(re.match(f"(build/bin/)?({pattern})", command) for pattern in ELSEWHERE):
            continue
        ended = subprocess.run(["bash", "-euo", "pipefail", "-c", command], cwd=folder,
                               env=settings, capture_output=True, text=True)
        assert ended.returncode == 0, f"{page}: {command}\n{ended.stderr}"
        yield command


def main(scratch):
    """Every page starts from the files that the README's commands leave."""
    start = scratch / "start"
    furnish(start)
    list(run("the files to start from", MADE, start))
    done = [line.removeprefix("build/bin/")
            for line in run("README.md", commands_in("README.md"), start)]
    pages = {f"docs/{page.name}": commands_in(f"docs/{page.name}")
             for page in sorted((ROOT / "docs").glob("*.md"))} | {"--help": help_examples()}

    def try_page(page):
        folder = scratch / Path(page).stem
        shutil.copytree(start, folder, symlinks=True, copy_function=os.link)
        # A picture is slow to draw, and no later command needs it.
        fresh = [line for line in pages[page] if line not in done or " render " not in line]
        return len(list(run(page, fresh, folder)))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        count = len(done) + sum(pool.map(try_page, [page for page in pages if pages[page]]))
    assert count > 40, "the pattern misses commands"
    print(f"{count} commands of the docs work")


check_links()
if not ASSETS.is_dir():
    sys.exit(print("the docs' commands are skipped: set POPULACE_SHARED to the shared files"))
with tempfile.TemporaryDirectory() as name:
    main(Path(name))
