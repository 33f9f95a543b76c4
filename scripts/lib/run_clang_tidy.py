"""Runs clang-tidy once on each of the project's source files, and through them on its headers."""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_commands import Unit, units_of


def units_to_lint(build: Path) -> list[Unit]:
    """One variant of each source. Those that must fail to compile are not part of `all`."""
    variants = {unit.source: unit for unit in units_of(build, "all", "starter")}
    return list(variants.values())


def write_database(units: list[Unit], build: Path) -> Path:
    """Writes a database of just these units, since clang-tidy would lint every variant that it finds."""
    folder = build / "clang-tidy"
    folder.mkdir(exist_ok=True)
    entries = [{"directory": str(build), "file": str(u.source), "arguments": u.arguments} for u in units]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return folder


def passes(unit: Unit, database: Path) -> bool:
    command = ["clang-tidy-19", "--quiet", "-p", str(database), str(unit.source)]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    findings = re.sub(r"(?m)^\d+ warnings? generated\.\n", "", result.stdout)
    print(f"{unit.name}\n{findings}", end="", flush=True)
    return result.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a folder configured as check-lint")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    build = options.build.resolve()
    units = units_to_lint(build)
    if not units:
        sys.exit(f"Found nothing to lint in {build}.")
    database = write_database(units, build)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda unit: passes(unit, database), units))
    if not all(results):
        sys.exit(f"clang-tidy found faults in {results.count(False)} of {len(units)} files.")


if __name__ == "__main__":
    main()
