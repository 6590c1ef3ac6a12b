"""A listing is a set of facts about an interface, one a line. Each is something that a program may rely on."""

from pathlib import Path

#: Joins a subject to what its users must supply, as in `export requires --onnx`.
REQUIRES = " requires "
#: Ends the fact that makes a subject known, as in `export exists`.
EXISTS = " exists"


def read(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").splitlines())


def write(path: Path, facts: set[str]) -> None:
    path.write_text("".join(f"{fact}\n" for fact in sorted(facts)), encoding="utf-8")


def breaks(released: set[str], today: set[str]) -> list[str]:
    """What would stop a program that was written against the release.

    Facts may be added and not lost. Requirements are the other way round, for the subjects that the release had.
    """
    found = [f"lost: {fact}" for fact in released - today if REQUIRES not in fact]
    for fact in today - released:
        subject, is_requirement, _ = fact.partition(REQUIRES)
        if is_requirement and subject + EXISTS in released:
            found.append(f"new: {fact}")
    return sorted(found)
