"""The manual: its examples run, its links lead somewhere, and it names every metric."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import BINARY, ROOT, lines, zugzwang

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "checkpoints/README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: The real command, with long work cut short, and a table that closes once it has an address.
SHORTENED = f"""
set -euo pipefail
zugzwang() {{
    case $1 in
        train) set -- "$@" --samples 3e4 --set evaluation.games=1000 ;;
        bench) set -- "$@" --samples 3e4 ;;
        eval | rank | study) set -- "$@" --games 40 ;;
        play) exec 3< <(HOME=$PWD exec '{BINARY}' "$@" --no-open); local table=$!; read -r _ <&3; kill $table; return ;;
    esac
    '{BINARY}' "$@"
}}
"""


def blocks(page, language):
    """Blocks marked `console` install or measure, and are left to scripts/test-installs and to people."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "(?:sh|python)")], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    for folder in ("configs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for text in blocks(page, "toml"):
        (tmp_path / text.split()[1]).write_text(text)
    commands = re.sub(r" --(games|samples) \S+", "", "".join(blocks(page, "sh")))
    commands = commands.replace("cargo run --release --", "zugzwang")
    for command in (["bash", "-c", SHORTENED + commands], [sys.executable, "-c", "".join(blocks(page, "python"))]):
        done = subprocess.run(command, cwd=tmp_path, env={**os.environ, "MPLBACKEND": "agg"}, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_metric_is_explained(tiny, tmp_path):
    zugzwang("train", tiny, "--out", tmp_path / "run")
    logged = {tag for line in lines((tmp_path / "run/metrics.jsonl").read_text()) for tag in line}
    manual = (ROOT / "docs/training.md").read_text()
    assert len(logged) > 30 and [tag for tag in logged if f"`{tag}`" not in manual] == []


def test_the_rust_example_is_the_one_that_runs():
    [example] = blocks(ROOT / "docs/exporting.md", "rust")
    assert example in (ROOT / "crates/agent/examples/one_move.rs").read_text()
