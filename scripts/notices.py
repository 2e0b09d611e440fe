"""Prints the licence notices of all that is linked into the game for the target named.

Run by scripts/package.
"""

import io
import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parent.parent
STANDARD_TEXTS = CHECKOUT / "packaging/licences"
FONT_LICENCE = CHECKOUT / "assets/LICENSE-Inter.txt"
NOTICE_NAME = re.compile(r"licen[sc]e|copying|copyright|notice", re.IGNORECASE)
CODE_SUFFIXES = {".rs", ".c", ".h", ".py", ".toml"}
UNLINKED_FOLDERS = {"tests", "examples", "benches"}
RULE = "=" * 80


@dataclass(frozen=True)
class Crate:
    title: str
    licence: str
    authors: list[str]
    repository: str
    folder: Path

    def notices(self) -> dict[str, str]:
        """By file name. Subfolders count, since fonts and C libraries keep theirs there."""
        files = (path.relative_to(self.folder) for path in sorted(self.folder.rglob("*")))
        found = [file for file in files if (self.folder / file).is_file() and is_notice(file)]
        notices = {file.as_posix(): read(self.folder / file) for file in found}
        has_its_own = any(NOTICE_NAME.search(file.parts[0]) for file in found)
        return notices if has_its_own else notices | self.standard_notice()

    def standard_notice(self) -> dict[str, str]:
        """For a crate published without its licence file. Apache comes first: it names no one."""
        choices = set(re.split(" OR |/", self.licence))
        for path in sorted(STANDARD_TEXTS.glob("*.txt")):
            if path.stem in choices and " AND " not in self.licence:
                origin = f"by {', '.join(self.authors) or 'its authors'} {self.repository}".strip()
                return {f"no licence file, so the standard {path.stem} text; {origin}": read(path)}
        sys.exit(f"{self.title} has no licence file, and {STANDARD_TEXTS} lacks {self.licence}")


def read(path: Path) -> str:
    return path.read_text("utf-8", "replace").strip()


def is_notice(file: Path) -> bool:
    is_linked = UNLINKED_FOLDERS.isdisjoint(file.parts)
    return is_linked and file.suffix not in CODE_SUFFIXES and bool(NOTICE_NAME.search(str(file)))


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates(target: str) -> list[Crate]:
    # The graph in cargo metadata also has what only tests and build scripts switch on.
    tree = cargo("tree", "--target", target, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", target))
    crates = (to_crate(package) for package in metadata["packages"])
    return [crate for crate in crates if crate.title in linked]


def to_crate(package: dict[str, Any]) -> Crate:
    return Crate(
        title=f"{package['name']} v{package['version']}",
        licence=package["license"] or "see its files",
        authors=package["authors"],
        repository=package["repository"] or "",
        folder=Path(package["manifest_path"]).parent,
    )


def main(target: str) -> None:
    # Windows would write its own code page, which lacks some authors' letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    users_by_text: dict[str, list[str]] = defaultdict(list)
    print("Wobbot contains Rust's standard library (MIT OR Apache-2.0), and these:\n")
    print("The Inter font: OFL-1.1")
    users_by_text[read(FONT_LICENCE)].append("The Inter font")
    for crate in linked_crates(target):
        print(f"{crate.title}: {crate.licence}")
        for name, text in crate.notices().items():
            users_by_text[text].append(f"{crate.title}: {name}")
    for text, users in users_by_text.items():
        print("", RULE, *users, RULE, "", text, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
