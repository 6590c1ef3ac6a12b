"""Writes the listings of one built release. scripts/record-release runs this."""

import argparse
import shutil
import sys
from pathlib import Path

from . import flags, listing, outputs, python_names, rust_items


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the listings go; it holds the release's uses/ already")
    parser.add_argument("source", type=Path, help="the release's source, with its native module under python/")
    parser.add_argument("binary", type=Path, help="the release's zugzwang command")
    arguments = parser.parse_args()
    folder: Path = arguments.folder
    source: Path = arguments.source.resolve()
    binary: Path = arguments.binary.resolve()

    # Ahead of any zugzwang that is installed.
    sys.path.insert(0, str(source / "python"))
    listing.write(folder / "python.txt", python_names.facts("zugzwang"))
    listing.write(folder / "flags.txt", flags.facts(binary))
    listing.write(folder / "outputs.txt", outputs.facts(binary, folder / "uses"))
    listing.write(folder / "rust.txt", rust_items.Interface(source).facts)
    shutil.copyfile(source / "crates/c/include/zugzwang.h", folder / "zugzwang.h")


if __name__ == "__main__":
    main()
