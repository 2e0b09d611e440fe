"""Prints the licence notices of all that is linked into the game for the target named.

Run by scripts/package.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NOTICE_NAME = re.compile(r"licen[sc]e|copying|copyright|notice", re.IGNORECASE)
CODE_SUFFIXES = {".rs", ".c", ".h", ".py", ".toml"}
UNLINKED_FOLDERS = {"tests", "examples", "benches"}
RULE = "=" * 80


@dataclass(frozen=True)
class Crate:
    title: str
    licence: str
    authors: list[str]
    folder: Path

    def notices(self) -> dict[str, str]:
        """By file name. Subfolders count, since fonts and C libraries keep theirs there."""
        files = (path.relative_to(self.folder) for path in sorted(self.folder.rglob("*")))
        return {
            file.as_posix(): (self.folder / file).read_text("utf-8", "replace").strip()
            for file in files
            if (self.folder / file).is_file() and is_notice(file)
        }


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
        folder=Path(package["manifest_path"]).parent,
    )


def standard_notice(crate: Crate, texts: list[str]) -> dict[str, str]:
    """For a crate published without its licence file. Apache's text names no holder."""
    apache = next((text for text in texts if is_unfilled_apache_licence(text)), None)
    if apache is None or "Apache-2.0" not in crate.licence.split(" OR "):
        sys.exit(f"{crate.title} ({crate.licence}) comes with no licence file")
    return {f"Apache-2.0, by {', '.join(crate.authors) or 'its authors'}": apache}


def is_unfilled_apache_licence(text: str) -> bool:
    return text.startswith("Apache License") and "[name of copyright owner]" in text


def main(target: str) -> None:
    crates = [(crate, crate.notices()) for crate in linked_crates(target)]
    texts = [text for _, notices in crates for text in notices.values()]
    users_by_text: dict[str, list[str]] = defaultdict(list)
    print("Wobbot contains Rust's standard library (MIT OR Apache-2.0), and these:\n")
    for crate, notices in crates:
        print(f"{crate.title}: {crate.licence}")
        for name, text in (notices or standard_notice(crate, texts)).items():
            users_by_text[text].append(f"{crate.title}: {name}")
    for text, users in users_by_text.items():
        print("", RULE, *users, RULE, "", text, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
