"""Rewrites the record of what the fixed probes in tests/semantics give."""

import argparse
import json
import sys
from pathlib import Path

from console.configuration import Setup
from tests.harness.probes import changes, take_probes

FOLDER = Path(__file__).parents[1] / "tests" / "semantics"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument(
        "--unreleased",
        action="store_true",
        help="keep the version although a probe has changed: no certificate has been issued for it",
    )
    unreleased, path = arguments.parse_args().unreleased, FOLDER / "record.json"
    now = take_probes(FOLDER / "probes.txt", Setup())
    recorded = json.loads(path.read_text("utf-8")) if path.exists() else now
    changed = sorted(changes(recorded, now))
    print("\n".join(changed) or "No probe has changed.")
    if changed and recorded["version"] >= now["version"] and not unreleased:
        sys.exit("Raise SEMANTICS_VERSION in parser/calibration/digest.py, then run this again.")
    path.write_text(json.dumps(now, indent=1) + "\n", "utf-8")
    print(f"Wrote {path} for version {now['version']}.")


if __name__ == "__main__":
    main()
