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
