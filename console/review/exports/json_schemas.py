"""JSON schemas from the records' declared types, in the subset that robotics viewers read.

That subset has no references, no unions but with null, and no arrays of arrays. A field that
needs more is still in the message, but undeclared.
"""

from typing import Any

from pydantic import TypeAdapter

Schema = dict[str, Any]


def schema_of(declared: type) -> Schema:
    full = TypeAdapter(declared).json_schema(mode="serialization")
    return _plain(full, full.get("$defs", {})) or {}


def _plain(node: Schema, definitions: Schema) -> Schema | None:
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        others = {key: value for key, value in definitions.items() if key != name}  # ends recursion
        return _plain(definitions[name], others) if name in definitions else None
    if members := node.get("anyOf") or node.get("oneOf"):
        return _merged([_plain(member, definitions) for member in members])
    match node.get("type"):
        case "object":
            fields = {k: _plain(v, definitions) for k, v in node.get("properties", {}).items()}
            return {"type": "object", "properties": {k: v for k, v in fields.items() if v}}
        case "array":
            members = node.get("prefixItems") or [node.get("items", {})]
            items = _merged([_plain(member, definitions) for member in members])
            return {"type": "array", "items": items} if items and "items" not in items else None
        case str(simple):
            return {"type": simple}
        case _:
            return None


def _merged(members: list[Schema | None]) -> Schema | None:
    """One schema that fits every member of a union, if there is one."""
    known = [member for member in members if member]
    types = {t for m in known for t in ([m["type"]] if isinstance(m["type"], str) else m["type"])}
    if len(known) < len(members) or len(types - {"null"}) != 1:
        return None
    [kind] = types - {"null"}
    merged: Schema = {"type": [kind, "null"] if "null" in types else kind}
    if kind == "object":
        tables = [member.get("properties", {}) for member in known]
        names = dict.fromkeys(name for table in tables for name in table)
        fields = {name: _merged([t[name] for t in tables if name in t]) for name in names}
        merged["properties"] = {name: field for name, field in fields.items() if field}
    if kind == "array":
        merged["items"] = _merged([member["items"] for member in known if "items" in member])
    return merged if merged.get("items", True) else None
