"""Writes a policy as a file that people can read and edit."""

from pathlib import Path
from typing import Any

import tomlkit

from console.gate.policy import Policy, load_policy
from console.outputs import Protected, check_output, writing
from robot_sim.files import InputError

_HEADING = "# Written by `didyoumean fix`. A field that is left out has its default.\n"
_TABLES = ("rules", "corrected_words")


def check_policy_output(out: Path, start: Path | None) -> None:
    """The only policy that may be replaced is the one that the new one builds on, so no rule is lost."""
    if out.exists() and start and start.exists() and out.samefile(start):
        return
    try:
        check_output(out)
    except InputError as error:
        is_settings = Protected.SETTINGS in str(error)
        raise InputError(f"{error}{', or give it as --policy too' * is_settings}") from error


def write_policy(policy: Policy, out: Path, start: Path | None) -> None:
    """`start` is the file that it builds on, whose comments are kept. Raises InputError."""
    check_policy_output(out, start)
    before = load_policy(start)
    document = tomlkit.parse(start.read_text("utf-8-sig") if start else _HEADING)
    fields = policy.model_dump(mode="json", exclude={"format", *_TABLES})
    document["format"] = Policy().format
    for name, value in fields.items():
        is_unsaid = name == "threshold" and name not in before.model_fields_set
        if is_unsaid or getattr(policy, name) != getattr(before, name):
            document[name] = value
    for table in _TABLES:
        for entry in getattr(policy, table)[len(getattr(before, table)) :]:
            given = entry.model_dump(mode="json", exclude_defaults=True)
            if table not in document:
                document.add(tomlkit.nl())
            entries = document.setdefault(table, tomlkit.aot())
            entries.append({name: _plain(value) for name, value in given.items()})
    with writing(out, allow=Protected.SETTINGS) as draft:
        draft.write_text(tomlkit.dumps(document), "utf-8", errors="replace")
        load_policy(draft)  # so that no console is ever handed a file that it can't read


def _plain(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value
