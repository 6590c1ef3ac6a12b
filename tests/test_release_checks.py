"""The checks in test_releases.py catch each kind of break, and let a compatible change pass."""

import importlib
import subprocess
import sys

import pytest
from conftest import BINARY, ROOT
from releases import c_functions, flags, listing, outputs, python_names, rust_items

RELEASE = ROOT / "tests/releases/1"


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


# Rust: a crate `front` whose items move to a crate `back`, where they are then changed.

ITEMS = """
#[derive(Clone)]
pub struct Game { pub turns: u8, pub seat: u8 }
impl Game {
    pub const fn over(&self) -> bool { true }
    pub fn rank(&self) -> Rank { Rank::Low }
}
pub enum Rank { Low, High }
#[non_exhaustive]
pub enum Remark { Silence }
pub struct Deal(u8);
pub trait Agent { fn act(&self); }
"""
MOVED = ITEMS.replace("Game", "SeatedGame")
RE_EXPORTS = "pub use back::{Agent, Deal, Rank, Remark, SeatedGame as Game};"


@pytest.fixture(scope="module")
def rust_interface(tmp_path_factory):
    def build(front, back):
        workspace = tmp_path_factory.mktemp("workspace")
        (workspace / "Cargo.toml").write_text('[workspace]\nresolver = "3"\nmembers = ["front", "back"]')
        for name, source, dependencies in [("front", front, 'back.path = "../back"'), ("back", back, "")]:
            (workspace / name / "src").mkdir(parents=True)
            (workspace / name / "src/lib.rs").write_text("#![allow(dead_code)]\n" + source)
            manifest = f'[package]\nname = "{name}"\nversion = "1.0.0"\nedition = "2024"\n[dependencies]\n'
            (workspace / name / "Cargo.toml").write_text(manifest + dependencies)
        subprocess.run(["cargo", "generate-lockfile", "--quiet", "--offline"], cwd=workspace, check=True)
        return rust_items.Interface(workspace, workspace / "target")

    return build


@pytest.fixture(scope="module")
def released_items(rust_interface):
    return rust_interface(ITEMS, "").facts


def test_rust_items_may_move_and_grow(rust_interface, released_items):
    grown = changed(MOVED, "Silence", "Silence, Claim")
    grown = changed(grown, "pub fn rank", "pub fn new() {} pub const fn rank")
    grown = changed(grown, "fn act(&self);", "fn act(&self) {} fn speak(&self) {}")
    assert rust_interface(RE_EXPORTS, grown).breaks(released_items) == []


def test_a_moved_rust_item_needs_its_old_path(rust_interface, released_items):
    breaks = rust_interface(changed(RE_EXPORTS, " Rank,", ""), MOVED).breaks(released_items)
    assert "lost: use front::Rank;" in breaks


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("pub fn rank", "fn rank", "lost: pub fn back::SeatedGame::rank(&self) -> back::Rank"),
        ("pub const fn", "pub fn", "lost: pub const fn back::SeatedGame::over(&self) -> bool"),
        ("turns: u8", "turns: u16", "lost: pub back::SeatedGame::turns: u8"),
        ("seat: u8", "seat: u8, secret: u8", "lost: back::SeatedGame is built from {seat, turns}"),
        ("#[derive(Clone)]", "", "lost: impl core::clone::Clone for back::SeatedGame"),
        ("Deal(u8)", "Deal(std::rc::Rc<u8>)", "lost: impl core::marker::Send for back::Deal"),
        ("pub struct Deal", "#[doc(hidden)] pub struct Deal", "lost: use front::Deal;"),
        ("Low, High", "Low, High, Ace", "lost: back::Rank has only the variants Low, High"),
        ("pub enum Rank", "#[non_exhaustive] pub enum Rank", "lost: back::Rank has only the variants Low, High"),
        ("fn act(&self);", "fn act(&self); fn speak(&self);", "new: back::Agent requires speak"),
        ("fn act(&self);", "fn act(&self); fn tell<T>(&self, _: T) {}", "lost: back::Agent can be dyn"),
    ],
)
def test_a_break_behind_a_re_export_is_caught(rust_interface, released_items, old, new, report):
    assert report in rust_interface(RE_EXPORTS, changed(MOVED, old, new)).breaks(released_items)


# Python.

MODULE = """
def play(agent, games=10, *, seed=0): ...
class Table(dict):
    def __init__(self): self.seat = 0
    def deal(self): ...
"""


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("agent, games=10, *,", "agent='bot', games=10, talk=False,", None),
        ("def play", "def _play", "lost: toy.play exists"),
        ("games=10", "games=20", "lost: toy.play has the default games=10"),
        ("games=10", "talk=False, games=10", "lost: toy.play takes games at position 1"),
        ("seed=0", "luck=0", "lost: toy.play takes seed by name"),
        ("seed=0", "seed=0, out", "new: toy.play requires out"),
        ("(dict)", "", "lost: toy.Table is a dict"),
        ("self.seat", "self._seat", "lost: toy.Table.seat exists"),
        ("def deal", "def shuffle", "lost: toy.Table.deal exists"),
    ],
)
def test_python_breaks_are_caught(tmp_path, monkeypatch, old, new, report):
    def facts(version, source):
        (tmp_path / version / "toy").mkdir(parents=True)
        (tmp_path / version / "toy/__init__.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path / version)
        importlib.invalidate_caches()
        try:
            return python_names.facts("toy")
        finally:
            del sys.modules["toy"]

    breaks = listing.breaks(facts("old", MODULE), facts("new", changed(MODULE, old, new)))
    assert report in breaks if report else breaks == []


# The command: the real one, with what it prints edited.


def edited_command(folder, edit):
    script = folder / "zugzwang"
    script.write_text(f"#!/usr/bin/env bash\nset -o pipefail\n'{BINARY}' \"$@\" | sed -E '{edit}'\n")
    script.chmod(0o755)
    return script


@pytest.mark.parametrize(
    ("edit", "report"),
    [
        ("s/--no-open/--headless/", "lost: zugzwang play --no-open takes 0 values"),
        ("s/default: 1000000/default: 1000/", "lost: zugzwang eval --games has the default 1000000"),
        ("/^  replay /d", "lost: zugzwang replay exists"),
        (r"s/(zugzwang bench .OPTIONS.)/\1 --out <DIR>/", "new: zugzwang bench requires --out"),
    ],
)
def test_flag_breaks_are_caught(tmp_path, edit, report):
    assert report in listing.breaks(listing.read(RELEASE / "flags.txt"), flags.facts(edited_command(tmp_path, edit)))


@pytest.mark.parametrize(
    ("edit", "report"),
    [
        ('s/"ci95"/"interval"/g', "lost: eval prints $.duck.ci95"),
        (r's/"games":40/"games":40.0/', "lost: eval prints $.games as int"),
    ],
)
def test_field_breaks_are_caught(tmp_path, edit, report):
    uses = tmp_path / "uses"
    uses.mkdir()
    (uses / "commands.txt").write_text("eval: eval lowest lowest lowest lowest --games 40 --json")
    assert report in listing.breaks(outputs.facts(BINARY, uses), outputs.facts(edited_command(tmp_path, edit), uses))


def test_a_key_that_is_no_longer_read_is_caught(tmp_path):
    (tmp_path / "player.toml").write_text('cards = "lowest"\nwithdrawn = 1')
    (tmp_path / "commands.txt").write_text("inspect: inspect player.toml --json")
    with pytest.raises(RuntimeError, match="withdrawn"):
        outputs.facts(BINARY, tmp_path)


# C: a header, and a library that only exports names.


@pytest.mark.parametrize(
    ("old", "new", "left_out", "report"),
    [
        ("uint64_t seed", "uint64_t renamed", None, None),
        ("uint64_t seed", "uint32_t seed", None, "zugzwang_load"),
        ("void zugzwang_free(ZugzwangBot *bot);", "", None, "zugzwang_free"),
        ("", "", "zugzwang_advise", "zugzwang_advise"),
    ],
)
def test_c_breaks_are_caught(tmp_path, old, new, left_out, report):
    released = RELEASE / "zugzwang.h"
    (tmp_path / "today.h").write_text(changed(released.read_text(), old, new))
    exported = [name for name in c_functions.names(released) if name != left_out]
    (tmp_path / "library.c").write_text("".join(f"void {name}(void) {{}}\n" for name in exported))
    subprocess.run(["cc", "-shared", "-fPIC", "library.c", "-o", "library.so"], cwd=tmp_path, check=True)
    complaints = c_functions.breaks(released, tmp_path / "today.h", tmp_path / "library.so")
    assert report in complaints if report else complaints == ""
