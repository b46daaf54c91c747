#!/usr/bin/env python3
"""Holds a built cakewalk to a folder of contest cases and mid-game positions.

usage: cases.py BINARY FOLDER
"""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

binary, folder = sys.argv[1], Path(sys.argv[2])


def run(*args: str, text: str = "") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([binary, *args], input=text.encode(), capture_output=True)


def contest_file(path: Path) -> bool:
    limit = ["--limit", "none"] if path.parent.name.endswith("no-limit") else []
    result = run("solve", str(path), *limit)
    return result.returncode == 0 and result.stdout == path.with_suffix(".ans").read_bytes()


def position(case: dict[str, Any]) -> bool:
    text = f"mode: {case['mode']}\n"
    if "limit" in case:
        text += f"limit: {case['limit'] or 'none'}\n"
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


results = [(path, contest_file(path)) for path in sorted(folder.glob("*/*.in"))]
for path in sorted([*folder.glob("positions/*.jsonl"), *folder.glob("machinery/*.jsonl")]):
    for number, line in enumerate(path.read_text().splitlines(), 1):
        results.append((f"{path}:{number}", position(json.loads(line))))

failed = [name for name, passed in results if not passed]
for name in failed:
    print("wrong:", name)
print(f"cases: {len(results) - len(failed)} passed, {len(failed)} failed")
sys.exit(bool(failed) or not results)
