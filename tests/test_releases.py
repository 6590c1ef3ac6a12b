"""A program written against any release still works. See releases/README.md."""

import subprocess
import sys

import pytest
from conftest import BINARY, ROOT
from releases import c_functions, flags, listing, outputs, python_names, rust_items, rustdoc

RELEASES = sorted((ROOT / "tests/releases").glob("[0-9]*"))
LIBRARY = BINARY.with_name("libzugzwang_c.dylib" if sys.platform == "darwin" else "libzugzwang_c.so")

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def assert_none(breaks):
    assert not breaks, "\n".join(breaks)


@pytest.fixture(scope="module")
def rust_interface():
    return rust_items.Interface(ROOT)


def test_rust_items_are_kept(release, rust_interface):
    assert_none(rust_interface.breaks(listing.read(release / "rust.txt")))


def test_rust_paths_compile(release, tmp_path):
    imports = sorted(fact for fact in listing.read(release / "rust.txt") if fact.startswith("use "))
    assert imports
    # Each in a block of its own, since two crates may export one name.
    (tmp_path / "old.rs").write_text("".join(f"const _: () = {{ {line} }};\n" for line in imports))
    command = ["rustc", "--edition=2024", "--crate-type=lib", "--emit=metadata", "--allow=unused", "old.rs"]
    command += ["-L", BINARY.with_name("deps")]
    for name in rustdoc.libraries(ROOT):
        command += ["--extern", f"{name}={BINARY.with_name(f'lib{name}.rlib')}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def test_python_names_are_kept(release):
    assert_none(listing.breaks(listing.read(release / "python.txt"), python_names.facts("zugzwang")))


def test_flags_are_kept(release):
    assert_none(listing.breaks(listing.read(release / "flags.txt"), flags.facts(BINARY)))


def test_keys_are_read_and_fields_are_written(release):
    assert_none(listing.breaks(listing.read(release / "outputs.txt"), outputs.facts(BINARY, release / "uses")))


def test_c_functions_are_kept(release):
    assert c_functions.breaks(release / "zugzwang.h", ROOT / "crates/c/include/zugzwang.h", LIBRARY) == ""
