"""The public Rust items of a workspace, as the `public-api` library lists them."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import listing, rustdoc
from .rustdoc import Json

LISTER = Path(__file__).with_name("public-api") / "Cargo.toml"
TARGET = Path(__file__).resolve().parents[2] / "target"
#: The compiler's private traits, and traits that a type lacks. No program can rely on either.
UNRELIABLE_IMPL = re.compile(r"impl(<.*>)? (!|core::marker::(Freeze|UnsafeUnpin) )")


class Interface:
    """The facts about a workspace's libraries, and the other names of each item."""

    def __init__(self, workspace: Path, target: Path = TARGET) -> None:
        crate = rustdoc.document(workspace, target)
        items = rustdoc.public_paths(crate)
        self.facts = set(_listed_items(crate))
        for path, item in items.items():
            self.facts.add(f"use {path};")
            self.facts.update(_closed_lists(path, item, crate["index"]))
        for name, package in rustdoc.libraries(workspace).items():
            self.facts.update(f"{name} has the feature {feature}" for feature in package["features"])

        first_paths: dict[int, str] = {}
        self._main_path = {path: first_paths.setdefault(item["id"], path) for path, item in sorted(items.items())}

    def breaks(self, released: set[str]) -> list[str]:
        """An item that has moved is no break, if its old path still leads to it."""
        return listing.breaks(self._with_main_paths(released), self._with_main_paths(self.facts))

    def _with_main_paths(self, facts: set[str]) -> set[str]:
        def main_path(path: re.Match[str]) -> str:
            parts = path[0].split("::")
            for length in range(len(parts), 0, -1):
                if main := self._main_path.get("::".join(parts[:length])):
                    return "::".join([main, *parts[length:]])
            return path[0]

        return {re.sub(r"\w+(::\w+)+", main_path, fact) for fact in facts}


def _listed_items(crate: Json) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "workspace.json"
        file.write_text(json.dumps(crate))
        options = ["--quiet", "--locked", f"--manifest-path={LISTER}", f"--target-dir={TARGET / 'public-api'}"]
        text = subprocess.check_output(["cargo", "run", *options, "--", file], encoding="utf-8")

    for line in text.splitlines():
        # What this attribute takes away is held by `_closed_lists`.
        fact = line.replace("#[non_exhaustive] ", "").replace(f"{rustdoc.ROOT}::", "")
        if UNRELIABLE_IMPL.match(fact) or fact == f"pub mod {rustdoc.ROOT}":
            continue
        yield fact
        # A function may become `const`, and may not stop being so.
        yield fact.replace("pub const fn ", "pub fn ")


def _closed_lists(path: str, item: Json, index: Json) -> Iterator[str]:
    """Where an addition is a break: a `match` with no wildcard, a struct literal, or the impl of a trait."""
    [(kind, inner)] = item["inner"].items()
    exhaustive = "non_exhaustive" not in item["attrs"]

    if kind == "enum":
        variants = [index[str(variant)] for variant in inner["variants"]]
        if exhaustive and not inner["has_stripped_variants"]:
            # In their order, which `as` and a derived `Ord` go by.
            yield f"{path} has only the variants {', '.join(variant['name'] for variant in variants)}"
        for variant in variants:
            yield from _closed_lists(f"{path}::{variant['name']}", variant, index)
    elif kind in ("struct", "variant") and exhaustive:
        fields = _all_fields(inner["kind"])
        if fields is not None:
            names = sorted(index[str(field)]["name"] for field in fields)
            yield f"{path} is built from {{{', '.join(names)}}}"
    elif kind == "trait":
        yield path + listing.EXISTS
        if inner["is_dyn_compatible"]:
            yield f"{path} can be dyn"
        for member in inner["items"]:
            if not _has_default(index[str(member)]):
                yield path + listing.REQUIRES + index[str(member)]["name"]


def _all_fields(shape: Json | str) -> list[int] | None:
    """The ids of a struct's or variant's fields, or None if any is private."""
    if isinstance(shape, str):
        return []
    [(kind, fields)] = shape.items()
    if kind == "tuple":
        return None if None in fields else list(fields)
    return None if fields["has_stripped_fields"] else list(fields["fields"])


def _has_default(member: Json) -> bool:
    [(kind, inner)] = member["inner"].items()
    where_a_default_is = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}
    return bool(inner[where_a_default_is[kind]])
