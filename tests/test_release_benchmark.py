"""benchmarks/against_release.py, at a size too small for its ratios to mean anything."""

import re
import subprocess
import sys

from conftest import BINARY, ROOT


def wrapped(folder, subcommand, options):
    """The binary, with more options for one of its commands."""
    script = folder / "zugzwang"
    script.write_text(f'#!/bin/sh\n[ "$1" = {subcommand} ] && set -- "$@" {options}\nexec \'{BINARY}\' "$@"\n')
    script.chmod(0o755)
    return script


def compare(release, today, *options):
    script = ROOT / "benchmarks/against_release.py"
    command = [sys.executable, script, "--binaries", release, today, "--size=0.01", *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_one_binary_agrees_with_itself():
    done = compare(BINARY, BINARY, "--pairs=2", "--seeds")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(", 0 differ") == 4
    rows = re.findall(r"^(train|eval), .*?(?:[\d.]+ \([\d.]+ to [\d.]+\) +){2}", done.stdout, re.MULTILINE)
    assert rows == ["train"] * 3 + ["eval"] * 4


def test_other_games_fail(tmp_path):
    done = compare(BINARY, wrapped(tmp_path, "eval", "--seed=99"), "--pairs=0", "--seeds")
    assert done.returncode == 1
    assert done.stdout.count(", 400 differ") == 4


def test_each_default_run_is_timed_and_measured(tmp_path):
    brief = wrapped(tmp_path, "train", "--samples=20000 --set=evaluation.games=400")
    done = compare(brief, brief, "--pairs=0", "--seeds", "5")
    assert done.returncode == 0, done.stderr
    assert "The default run of seed 5: " in done.stdout
    cells = dict(re.findall(r"^\| (\w+)-5 \| (.*%.*)", done.stdout, re.MULTILINE))
    assert cells["release"] == cells["today"]
