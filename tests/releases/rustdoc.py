"""A workspace's libraries as one document of rustdoc's JSON.

rustdoc describes one crate at a time, and leaves a re-export from another crate as a bare name. Once the crates are
joined as the modules of one, such a re-export leads to the item, with its fields, methods and impls.
"""

import json
import os
import subprocess
from pathlib import Path
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

#: The name of the joined crate.
ROOT = "workspace"
#: The version of the JSON that this file and the pinned `public-api` library read.
FORMAT = 57
#: Each crate numbers its items from 0, so each is moved to a range of its own.
IDS_PER_CRATE = 10_000_000


def libraries(workspace: Path) -> dict[str, Json]:
    """Cargo's description of each published library, by the name that Rust code calls it."""
    metadata = json.loads(
        subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"], cwd=workspace)
    )
    found = {}
    for package in metadata["packages"]:
        for target in package["targets"]:
            if "lib" in target["kind"] and package["publish"] != []:
                found[target["name"]] = package
    return found


def document(workspace: Path, target: Path) -> Json:
    """Runs rustdoc on the libraries, and joins what it writes. `target` is cargo's build folder."""
    files = {name: target / "doc" / f"{name}.json" for name in sorted(libraries(workspace))}
    for file in files.values():
        file.unlink(missing_ok=True)
    # As clippy checks them, so that the two share their work, and use the macros that the build compiled.
    options = ["--quiet", "--release", "--locked", "--workspace", "--lib", "--no-deps"]
    command = ["cargo", "doc", *options, f"--target-dir={target}"]
    wrapper = Path(__file__).with_name("rustdoc-json")
    subprocess.run(command, cwd=workspace, env={**os.environ, "RUSTDOC": str(wrapper)}, check=True)
    return join({name: json.loads(file.read_bytes()) for name, file in files.items()})


def join(crates: dict[str, Json]) -> Json:
    index: Json = {}
    paths: Json = {}
    modules = []
    numbers = _new_ids(crates)
    for name, crate in crates.items():
        if crate["format_version"] != FORMAT:
            raise RuntimeError(
                f"this toolchain's rustdoc writes format {crate['format_version']}, and the listing reads {FORMAT}; "
                "see 'Another toolchain' in tests/releases/README.md"
            )
        new_id = numbers[name]
        for item in crate["index"].values():
            moved = {**item, "id": new_id[item["id"]], "inner": _renumbered(item["inner"], new_id), "links": {}}
            index[str(moved["id"])] = moved
        for old_id, summary in crate["paths"].items():
            paths[str(new_id[int(old_id)])] = summary
        modules.append(new_id[crate["root"]])

    # No item has the id 0, since the first crate's range starts above it.
    root_module = {"module": {"is_crate": True, "items": modules, "is_stripped": False}}
    index["0"] = {**index[str(modules[0])], "id": 0, "name": ROOT, "attrs": [], "inner": root_module}
    return {**next(iter(crates.values())), "root": 0, "index": index, "paths": paths}


class _NewIds(dict[int, int]):
    """From one crate's ids to the joined crate's. It holds only those that point into another crate."""

    def __init__(self, offset: int) -> None:
        self.offset = offset

    def __missing__(self, old_id: int) -> int:
        return self.offset + old_id


def _new_ids(crates: dict[str, Json]) -> dict[str, _NewIds]:
    numbers = {name: _NewIds(place * IDS_PER_CRATE) for place, name in enumerate(crates, start=1)}

    # Every crate knows an item by its kind and the path where it is defined.
    definitions = {}
    for name, crate in crates.items():
        for old_id, summary in crate["paths"].items():
            if summary["crate_id"] == 0:
                definitions[summary["kind"], *summary["path"]] = numbers[name][int(old_id)]
    for name, crate in crates.items():
        for old_id, summary in crate["paths"].items():
            definition = definitions.get((summary["kind"], *summary["path"]))
            if summary["crate_id"] != 0 and definition is not None:
                numbers[name][int(old_id)] = definition
    return numbers


def _renumbered(value: Any, new_id: _NewIds) -> Any:
    """Inside an item's `inner` field, every integer is an id."""
    if isinstance(value, dict):
        return {key: _renumbered(part, new_id) for key, part in value.items()}
    if isinstance(value, list):
        return [_renumbered(part, new_id) for part in value]
    return new_id[value] if type(value) is int else value


def public_paths(crate: Json) -> dict[str, Json]:
    """The item behind each path that a program can `use`, such as `zugzwang_env::Game`."""
    found = {}

    def visit(module: Json, prefix: str) -> None:
        for child_id in module["inner"]["module"]["items"]:
            item = crate["index"][str(child_id)]
            name = item["name"]
            if use := item["inner"].get("use"):
                name = use["name"]
                item = crate["index"].get(str(use["id"]))
                if item is None:
                    # It is hidden, or comes from outside the workspace.
                    continue
                if use["is_glob"]:
                    visit(item, prefix)
                    continue
            found[prefix + name] = item
            if "module" in item["inner"]:
                visit(item, f"{prefix}{name}::")

    visit(crate["index"][str(crate["root"])], "")
    return found
