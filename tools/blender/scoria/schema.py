"""What the game says that it understands, and the plain custom properties that express it."""

import json
import shutil
import subprocess
from typing import Any

import bpy

Entry = dict[str, Any]

LARGEST = 1e9  # the limit of a number whose field states none; Blender's own default is 0 to 1
FIRST_VALUES: Entry = {"vector": [0, 0, 0], "color": [0.5, 0.5, 0.5, 1]}

sections: dict[str, dict[str, Entry]] = {}  # switches, components, events and actions, each by name
menus: dict[str, list[tuple[str, str, str]]] = {}  # Blender needs the texts of a menu to be kept alive


def program(scene: Any) -> str:
    found = shutil.which(bpy.path.abspath(scene.scoria_program) or "scoria")
    if not found:
        raise OSError("The game was not found: set Game to its program, such as build/scoria")
    return str(found)


def load(scene: Any) -> None:
    done = subprocess.run([program(scene), "schema"], capture_output=True, check=True, timeout=10)
    for section, entries in json.loads(done.stdout).items():
        sections[section] = {entry["name"]: entry for entry in entries}
        menus[section] = [(entry["name"], entry["name"], entry["help"]) for entry in entries]
    menus["addable"] = menus["switches"] + menus["components"]


def owner_of(context: Any, component: str) -> Any:
    return context.scene if sections["components"].get(component, {}).get("scene") else context.object


def spelling(key: str) -> str:
    """The key as the engine reads it."""
    return ".".join(part.strip() for part in key.lower().split(".", 1))


def is_on(value: Any) -> bool:
    """Whether the engine reads a component's own property as true. A property group is."""
    return hasattr(value, "keys") or spelling(str(value)) in ("1", "1.0", "true", "yes", "on")


def keys_of(owner: Any, component: str) -> list[str]:
    return [key for key in owner.keys() if spelling(key).partition(".")[0] == component.lower()]


def fields_of(component: str) -> dict[str, Entry]:
    """By their keys. A switch is its own one field."""
    if component in sections["switches"]:
        return {component: sections["switches"][component]}
    return {f"{component}.{field['name']}": field for field in sections["components"][component]["fields"]}


def add_field(owner: Any, key: str, field: Entry) -> None:
    kind, value = field["kind"], field["default"]
    low, high = max(field.get("min", -LARGEST), -LARGEST), min(field.get("max", LARGEST), LARGEST)
    if value is None:
        value = min(max(1, low), high) if kind in ("integer", "number") else FIRST_VALUES.get(kind, "")

    # Blender takes a property's type from its first value, so 5 must be stored as 5.0.
    limits: Entry = {"min": low, "max": high}
    if isinstance(value, list):
        value = [float(number) for number in value]
        limits["subtype"] = "COLOR" if kind == "color" else "NONE"
    elif kind == "number":
        value = float(value)
    elif kind == "integer" and abs(value) > LARGEST:
        value = str(value)  # Blender's integers have 32 bits and a sign
    elif kind == "integer":
        value, limits = int(value), {"min": int(low), "max": int(high)}
    owner[key] = value
    if kind == "bool":  # Blender 3 stores it as an integer
        limits = {} if isinstance(owner[key], bool) else {"min": 0, "max": 1}
    elif isinstance(value, str):
        limits = {}
    soft_limits = {f"soft_{end}": limits[end] for end in ("min", "max") if end in limits}
    owner.id_properties_ui(key).update(description=field["help"], default=value, **limits, **soft_limits)


def add_component(owner: Any, component: str) -> None:
    """Adds it with its defaults, and leaves alone what is set already."""
    present = {spelling(key) for key in owner.keys()}
    fields = fields_of(component)
    if component in sections["components"]:
        fields[component] = {**sections["components"][component], "kind": "bool", "default": True}
    else:  # whoever adds a switch wants it the other way
        fields[component] = {**fields[component], "default": not fields[component]["default"]}
    if getattr(owner, "type", "") == "LIGHT":  # these come from the lamp
        present |= {"light.color", "light.intensity"}
    for key, field in fields.items():
        if key.lower() not in present and field["default"] is not None:
            add_field(owner, key, field)
