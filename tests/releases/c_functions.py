"""Holds a C header and library to the functions that a release's header declared."""

import re
import subprocess
import tempfile
from pathlib import Path

PROGRAM = """
#include "{header}"

/* Each must be declared by now, and exported when this is linked. */
void (*functions[])(void) = {{{functions}}};

/* C lets a function be declared again, but only with the same types. */
#undef ZUGZWANG_H
#include "{released}"

int main(void) {{ return 0; }}
"""


def names(header: Path) -> list[str]:
    code = re.sub(r"/\*.*?\*/", "", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    return re.findall(r"\b(zugzwang_\w+)\(", code)


def breaks(released: Path, header: Path, library: Path) -> str:
    """The complaints of the compiler and the linker, or nothing."""
    functions = ", ".join(f"(void (*)(void)){name}" for name in names(released))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "program.c"
        source.write_text(PROGRAM.format(header=header, released=released, functions=functions))
        done = subprocess.run(["cc", "-std=c11", source, library], cwd=folder, capture_output=True, encoding="utf-8")
    return done.stderr if done.returncode != 0 else ""
