"""Runs every command that applies on every shared asset, and prints the counts.

It fails on a crash, on a result that the outside checker rejects, and on a refusal whose cause is
not known to be true. It takes some minutes, so CI leaves it out.
"""

import argparse
import fnmatch
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from asset_facts import facts_of
from asset_trials import TRIALS, Trial, Trials

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("POPULACE_SHARED", ROOT.parent / "shared")).resolve()


class Checker:
    def __init__(self) -> None:
        preload = f'--require "{ROOT}/tests/outside/check_many.cjs"'
        self.node = subprocess.Popen([SHARED / "check/check"], stdin=subprocess.PIPE,
                                     stdout=subprocess.PIPE, text=True,
                                     env=os.environ | {"NODE_OPTIONS": preload})

    def judge(self, trial: Trial) -> None:
        assert self.node.stdin and self.node.stdout
        for words in trial.checks:
            print(json.dumps(words), file=self.node.stdin, flush=True)
            outcome = json.loads(self.node.stdout.readline())
            if outcome["status"] != 0 and not trial.fault:
                trial.fault = f"check {words[0]}: {outcome['said'].strip()}"


def print_counts(trials: list[Trial]) -> None:
    def row(name: str, some: list[Trial]) -> None:
        faults = sum(bool(trial.fault) for trial in some)
        refused = sum(bool(trial.refusal) and not trial.fault for trial in some)
        judged = sum(bool(trial.checks) and not trial.fault for trial in some)
        print(f"| {name} | {len(some)} | {len(some) - refused - faults} | {judged} | {refused} "
              f"| {faults} |")

    print("| Command | Runs | Results | Judged outside | True refusals | Faults |")
    print("|---" * 6 + "|")
    for command in sorted({trial.command.split()[0] for trial in trials}):
        row(f"`{command}`", [trial for trial in trials if trial.command.split()[0] == command])
    row(f"All, on {len({trial.asset for trial in trials})} files", trials)
    print("\n| Cause of refusal | Runs |\n|---|---|")
    for cause, count in Counter(trial.refusal for trial in trials if trial.refusal).most_common():
        print(f"| {cause} | {count} |")


def print_messages(trials: list[Trial]) -> None:
    """One of each form that warnings and errors took, for a person to read."""
    forms: dict[str, list[str]] = {}
    for trial in trials:
        for message in trial.messages:
            form = re.sub(r"('[^']*'(, | and )?)+|[-\d.]+", "", message.split(": ", 1)[-1])
            forms.setdefault(form, []).append(f"{trial.command} {trial.asset.name}: {message}")
    for _, examples in sorted(forms.items()):
        print(f"{len(examples):5} x {examples[0]}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/populace")
    parser.add_argument("--files", default="*", help="a glob for the assets' paths")
    parser.add_argument("--commands", default="", help="a regular expression, such as 'bake|pose'")
    parser.add_argument("--keep", type=Path, help="a new folder for the results and pictures")
    parser.add_argument("--messages", action="store_true", help="list each kind of message")
    options = parser.parse_args()
    assets = sorted(path for path in (SHARED / "assets").rglob("*")
                    if path.is_file() and fnmatch.fnmatch(str(path), options.files))
    if not assets:
        sys.exit(f"error: there are no such assets in {SHARED}; set POPULACE_SHARED")

    checker = Checker()
    trials: list[Trial] = []
    for number, asset in enumerate(assets):
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)).resolve() / f"{number:03}_{asset.name}"
            folder.mkdir(parents=True)
            own = Trials(options.program.resolve(), asset, facts_of(asset), folder,
                         lambda command: re.match(options.commands, command) is not None)
            TRIALS[own.facts.kind](own)
            for trial in own.done:
                checker.judge(trial)
                if trial.fault:
                    print(f"FAULT {asset.name}: {trial.command}: {trial.fault}", flush=True)
            trials += own.done
    if options.messages:
        print_messages(trials)
    print_counts(trials)
    return 1 if any(trial.fault for trial in trials) else 0


if __name__ == "__main__":
    sys.exit(main())
