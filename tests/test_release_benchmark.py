"""benchmarks/against_release.py, at a size too small for its ratios to mean anything."""

import re
import subprocess
import sys

from conftest import BINARY, ROOT


def compare(other, pairs):
    script = ROOT / "benchmarks/against_release.py"
    command = [sys.executable, script, "--binaries", BINARY, other, "--size=0.01", f"--pairs={pairs}"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_one_binary_agrees_with_itself():
    done = compare(BINARY, pairs=2)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("tensors are identical") == 2
    rows = re.findall(r"^(train|eval), .*?(?:[\d.]+ \([\d.]+ to [\d.]+\) +){2}", done.stdout, re.MULTILINE)
    assert rows == ["train", "eval", "eval", "eval", "eval"]


def test_a_small_change_to_learning_fails(tmp_path):
    other = tmp_path / "other"
    other.write_text(f"#!/bin/sh\nexec '{BINARY}' \"$@\" --set ppo.odds_weight=0.2501\n")
    other.chmod(0o755)
    done = compare(other, pairs=0)
    assert done.returncode == 1
    assert done.stdout.count("tensors DIFFER") == 2
