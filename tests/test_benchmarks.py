"""The measuring scripts, at sizes too small for their figures to mean anything."""

import subprocess
import sys

from conftest import BINARY, ROOT


def test_two_builds_take_turns_to_go_first(tmp_path):
    for build in ("old", "new"):
        (tmp_path / build).write_text(f"#!/bin/sh\necho {build} >>'{tmp_path}/log'\nexec '{BINARY}' \"$@\"\n")
        (tmp_path / build).chmod(0o755)
    command = [sys.executable, ROOT / "benchmarks/pairs.py", "--pairs=2", "old", "new", "eval", *["lowest"] * 4]
    assert "in 2 pairs" in subprocess.check_output([*command, "--games=400"], cwd=tmp_path, text=True)
    assert (tmp_path / "log").read_text().split() == ["old", "new", "new", "old"]
    assert subprocess.run([*command, "--games=none"], cwd=tmp_path, capture_output=True).returncode == 1


def test_a_move_is_timed_in_the_npm_package():
    table = subprocess.check_output(["node", ROOT / "benchmarks/web.js", "1", "4"], text=True).splitlines()
    assert len(table) == 5 and all(float(row.split("|")[2]) > 0 for row in table[2:])


def test_one_command_remakes_each_table_of_the_results():
    command = [sys.executable, ROOT / "benchmarks/results.py", "--scale=0.002"]
    printed = subprocess.check_output(command, encoding="utf-8")
    manual = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    rows = [row for row in printed.splitlines() if row and "--:" not in row]
    assert len(rows) == 87 and "nan" not in printed
    assert [row for row in rows if f"|{row.split('|')[1]}|" not in manual] == []
