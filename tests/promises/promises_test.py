"""What a release promised is still there, and nothing is promised by accident.

Usage: promises_test.py POPULACE [--record]. With --record, it adds what is new to the lists beside
it. It never removes a line. The C library has its own list, in tests/capi.
"""

import hashlib
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TYPE = re.compile(r"(?:(class)|struct|(enum) class) (?:alignas\(\d+\) )?(\w+)[^(=]*")


def split_block(code, start):
    """The text inside the braces that open at `start`, and the place after them."""
    depth = 0
    for end in range(start, len(code)):
        depth += {"{": 1, "}": -1}.get(code[end], 0)
        if depth == 0:
            return code[start + 1:end], end + 1
    raise ValueError("a brace is not closed")


def statements(code):
    """Each declaration, with the body of a type or namespace. Functions lose theirs."""
    head, at = "", 0
    while at < len(code):
        if code[at] == "{":
            body, at = split_block(code, at)
            bare = re.sub(r"(public|private): ", "", head).strip()
            if TYPE.fullmatch(bare) or bare.startswith("namespace"):
                yield head.strip(), body
            elif head.count("(") == head.count(")") and re.search(r"\)[ a-z]*$", head):
                yield head.strip(), None
            else:
                head += "{" + body + "}"
                continue
            head = ""
            continue
        if code[at] == ";":
            yield head.strip(), None
        head = "" if code[at] == ";" else head + code[at]
        at += 1


def declarations(code, scope, public=True):
    """Members and enumerators are numbered, as programs may rely on their order."""
    members = 0
    for head, body in statements(code):
        if access := re.match(r"(public|private): ", head):
            public, head = access[1] == "public", head[access.end():]
        if not public or not head or head.startswith(("namespace", "static_assert")):
            continue
        if body is not None:
            is_class, is_enum, name = TYPE.fullmatch(head).groups()
            yield f"{scope}: {head}"
            if is_enum:
                yield from (f"{scope}::{name}: {n}. {case}"
                            for n, case in enumerate(re.findall(r"\w+", body)))
            else:
                yield from declarations(body, f"{scope}::{name}", not is_class)
        elif re.match(r"[^(={]*\(|.*operator|static |using |inline |struct ", head):
            yield f"{scope}: {head}"
        else:
            yield f"{scope}: {members}. {head}"
            members += 1


def cpp():
    for header in sorted((ROOT / "include/populace").glob("*.h")):
        code = re.sub(r"//.*|(?m:^#.*)|\[\[nodiscard\]\]", "", header.read_text(encoding="utf-8"))
        for head, body in statements(" ".join(code.split()).replace("( ", "(")):
            if head == "namespace populace":
                yield from declarations(body, header.name)


def commands():
    def text(*words):
        return subprocess.check_output([sys.argv[1], *words, "--help"], text=True)
    for name in re.findall(r"(?m)^  (\w+) ", text().split("Subcommands:")[1]):
        for flags in re.findall(r"(?m)^  (-\S+(?: :?\{[^}]*\})?)", text(name)):
            flag, _, choices = flags.partition(" ")
            for choice in re.findall(r"[\w-]+", choices) or [""]:
                yield f"{name} {flag} {choice}".strip()


def files():
    for path in sorted((ROOT / "tests").rglob("*_v[0-9]*")):
        yield f"{path.relative_to(ROOT)} {hashlib.sha256(path.read_bytes()).hexdigest()}"


def keeps(line, promise):
    """A function may gain parameters that have defaults."""
    head, bracket, tail = promise.rpartition(")")
    more = re.escape(head) + r"(?:(?:, |(?<=\())[^,=]+ = [^,]+)+" + re.escape(bracket + tail)
    return line.startswith(head) and re.fullmatch(more, line)


faults = []
for surface in (cpp, commands, files):
    record = HERE / f"{surface.__name__}.txt"
    promised = record.read_text(encoding="utf-8").splitlines()
    today = list(surface())
    new = [line for line in today if line not in promised]
    faults += [f"broken: {line}" for line in promised
               if line not in today and not any(keeps(other, line) for other in today)]
    if "--record" in sys.argv:
        record.write_text("".join(line + "\n" for line in promised + new), encoding="utf-8")
    else:
        faults += [f"new, so run this with --record if it is meant: {line}" for line in new]
sys.exit("\n".join(faults) or 0)
