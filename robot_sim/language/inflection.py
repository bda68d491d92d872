"""The forms of an English verb."""

import re

_IRREGULAR = {
    "bring": "brought", "take": "taken", "throw": "thrown", "give": "given", "get": "got",
    "put": "put", "cut": "cut", "shut": "shut", "set": "set", "light": "lit", "blow": "blown",
}  # fmt: skip


def gerund(verb: str) -> str:
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb) or verb == "transfer":
        return f"{verb}{verb[-1]}ing"
    return f"{verb if verb.endswith('ee') else verb.removesuffix('e')}ing"


def participle(verb: str) -> str:
    return _IRREGULAR.get(verb) or re.sub(r"(?<=[^aeiou])y$", "i", gerund(verb)[:-3]) + "ed"
