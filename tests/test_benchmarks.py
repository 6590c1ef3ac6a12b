"""The measuring scripts, at sizes too small for their figures to mean anything."""

import re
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


def test_one_command_remakes_each_table_and_picture_of_the_results(tmp_path):
    script = ROOT / "benchmarks/results.py"
    tables = re.search(r"--only {(.*?)}", subprocess.check_output([sys.executable, script, "-h"], text=True))[1]
    # The peers of the benchmarks of speed are too large to install here.
    command = [sys.executable, script, "--scale=0.002", f"--out={tmp_path}", "--only", *tables.split(",")[:-1]]
    printed = subprocess.check_output(command, encoding="utf-8")
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("results.md", "findings.md"))

    def first_cells(text):
        return sorted(row.split("|")[1] for row in text.splitlines() if row.startswith("|") and "--:" not in row)

    assert tables.endswith(",speed") and "nan" not in printed
    assert first_cells(printed) == first_cells(
        re.sub("## Speed.*?(?=# Findings)|## How they.*", "", manual, flags=re.S)
    )
    drawn = {path.name for path in tmp_path.glob("*/*.svg")}
    assert drawn == set(re.findall(r"findings/(.*?\.svg)", manual)) and len(drawn) == 5
