#!/usr/bin/env python3
"""Holds a built cakewalk to a folder of contest cases, mid-game positions, open rooms and level files.

usage: cases.py BINARY FOLDER
"""
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

binary, folder = sys.argv[1], Path(sys.argv[2])

# What the game must say of a level file, in its own words. `cargo test` covers the editor's part.
WORDS: dict[str, str] = {
    "box-drawn.txt": r":1:2: error: unknown character `-`",
    "extra-row.txt": r"the header says 5 rows, and there are 6",
    "goal-missing.xsb": r"2 boxes and 1 goal",
    "key-under-a-grid.txt": r":3:1: warning: .* goes to the next",
    "korean-title.txt": r'(?s)"title":"구슬 탈출 2".*note: .* EUC-KR',
    "marbles-with-x.txt": r"the hole is `O`",
    "marbles-with-zero.txt": r"the digit 0, and not the letter `O`",
    "maze-s-and-f.txt": r"`F` is fire here; the goal of a maze is `E`, `G` or `X`",
    "over-the-limit.txt": r"13 tilts.* 10",
    "pathfinding-map.map": r"no start and no goal",
    "plain.xsb": r'"level":1,"title":"Corner"',
    "rows-behind-slashes.txt": r"every line starts with `//`",
    "thin-walls.txt": r"between cells are not read.* `#`",
    "title-of-new-symbols.txt": r":1:\d: error: .* line 1 is read as a row, .* write `title:` before it",
    "titles-below.sok": r'(?s)"title":"Corner".*"title":"Bench"',
}

# The folders that hold positions with exact answers.
POSITIONS: list[str] = ["positions", "machinery", "rolling"]

# The folders that hold level files, with what each must give.
FILES: list[str] = ["files", "other-files", "sokoban"]


def run(*args: str, text: str = "") -> subprocess.CompletedProcess[bytes]:
    env = {**os.environ, "LC_ALL": "", "LC_CTYPE": "", "LANG": "ko_KR.UTF-8"}
    return subprocess.run([binary, *args], input=text.encode(), capture_output=True, env=env)


def contest_file(path: Path) -> bool:
    limit = ["--limit", "none"] if path.parent.name.endswith("no-limit") else []
    result = run("solve", str(path), *limit)
    return result.returncode == 0 and result.stdout == path.with_suffix(".ans").read_bytes()


def position(case: dict[str, Any]) -> bool:
    text = f"mode: {case['mode']}\n"
    if "limit" in case:
        text += f"limit: {case['limit'] or 'none'}\n"
    if "circuits" in case:
        text += f"circuits: {case['circuits']}\n"
    text += "\n".join(case["grid"])
    result = run("solve", "--json", "--after", case["after"], text=text)
    if result.returncode != 0:
        return False
    answer = json.loads(result.stdout)
    if answer["moves"] != case["moves"]:
        return False
    if answer["route"] is None:
        return True
    return run("verify", "-", "--moves", f"{case['after']} {answer['route']}", text=text).returncode == 0


def room(case: dict[str, Any]) -> bool:
    """Up to two cubes are decided exactly. With more, honest bounds and a good route will do."""
    text = "\n".join(case["grid"])
    result = run("solve", "--json", text=text)
    answer = json.loads(result.stdout)
    if "moves" in case and case["moves"] is None:
        return result.returncode == 0 and answer["moves"] is None
    best = answer.get("found") or answer
    at_least, moves = answer.get("at_least", answer["moves"]), best["moves"]
    if moves is None or result.returncode != (3 if "at_least" in answer else 0):
        return False
    if "moves" not in case:
        is_right = at_least <= moves <= case["at_most"]
    elif text.count("$") <= 2:
        is_right = answer["moves"] == case["moves"]
    else:
        is_right = at_least <= case["moves"] <= moves <= case["moves"] * 1.1
    return is_right and run("verify", "-", "--moves", best["route"], text=text).returncode == 0


def boxes(path: Path, number: str, moves: int) -> bool:
    answer = json.loads(run("solve", "--json", str(path), "--level", number).stdout)
    verified = run("verify", str(path), "--level", number, "--moves", answer["lurd"] or "")
    return answer["moves"] == moves and verified.returncode == 0


def level_file(path: Path, expected: dict[str, Any]) -> bool:
    solved = run("solve", "--json", str(path))
    words = WORDS.get(path.name, "")
    if "error" in expected:
        first = solved.stderr.decode().partition("\n")[0]
        is_once = solved.stderr.count(b": error: ") == 1 or not expected["error"].startswith("once")
        return solved.returncode == 2 and is_once and ": error: " in first and bool(re.search(words, first))
    moves = [json.loads(line)["moves"] for line in solved.stdout.splitlines()]
    said = (solved.stdout + solved.stderr + run("check", str(path)).stdout).decode()
    return solved.returncode == 0 and moves == expected["moves"] and bool(re.search(words, said))


results = [(path, contest_file(path)) for path in sorted(folder.glob("*/*.in"))]
for path in sorted(path for kind in POSITIONS for path in folder.glob(f"{kind}/*.jsonl")):
    for number, line in enumerate(path.read_text().splitlines(), 1):
        results.append((f"{path}:{number}", position(json.loads(line))))
for path in folder.glob("open-rooms/*.jsonl"):
    for number, line in enumerate(path.read_text().splitlines(), 1):
        results.append((f"{path}:{number}", room(json.loads(line))))
for listing in (path for kind in FILES for path in folder.glob(f"{kind}/expected.json")):
    for name, expected in json.loads(listing.read_bytes()).items():
        results.append((listing.with_name(name), level_file(listing.with_name(name), expected)))
for listing in folder.glob("sokoban/*.tsv"):
    for number, moves in map(str.split, listing.read_text().splitlines()):
        if moves != "?":
            results.append((f"{listing}:{number}", boxes(listing.with_suffix(".txt"), number, int(moves))))

failed = [name for name, passed in results if not passed]
for name in failed:
    print("wrong:", name)
print(f"cases: {len(results) - len(failed)} passed, {len(failed)} failed")
sys.exit(bool(failed) or not results)
