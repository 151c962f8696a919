"""Options in the words of their form. What these return is not yet safe to print."""

from collections.abc import Iterable, Mapping
from typing import Any

from quietus_client.table.outline import inline
from quietus_core.game import Role, View


def option_values(options: View, fields: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """A table's or a role's options in the words of their form."""
    worded = {
        field["name"]: option_value(field, options[field["name"]])
        for field in fields
        if field["kind"] != "file"
        and isinstance(
            options.get(field["name"]), list if field["kind"] == "several" else str | int
        )
    }
    named = {"mission": options["title"]} if {"mission", "title"} <= options.keys() else {}
    return dict(options) | worded | named


def option_value(field: Mapping[str, Any], value: object) -> str:
    """A value in the words of the game's form. Some choices take a seed after a colon."""
    labels = {str(choice): str(label) for choice, label in field.get("choices", ())}
    if isinstance(value, list):
        return ", ".join(option_value(field, each) for each in value) or "none"
    kind, _, seed = str(value).partition(":")
    if seed and kind in labels:
        return labels[kind]
    return labels.get(str(value)) or labels.get(inline(value)) or inline(value)


def role_options(table: View, role: Role) -> str:
    """A role's own options on one line."""
    fields = table["role_info"][role].get("options", [])
    labels = {field["name"]: field["label"] for field in fields}
    values = option_values(table.get("role_options", {}).get(role, {}), fields)
    return "; ".join(f"{labels.get(key, key)}: {inline(value)}" for key, value in values.items())


def how_to_set(field: Mapping[str, Any]) -> str:
    """What to type for a field of a form, and its help."""
    values = [str(value) for value, _ in field.get("choices", ())]
    shapes = {
        "choice": "|".join(values),
        "several": ",".join(values),
        "flag": "on|off",
        "number": "NUMBER",
        "file": "@FILE",
    }
    return f"{field['name']}={shapes.get(field['kind'], 'TEXT')}  {field['help']}"


def how_many(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"
