"""Writes LEVEL.glb on every save of LEVEL.blend: beside it, or in the folder that the scene names."""

import shutil
import tempfile
from pathlib import Path

import bpy

from . import findings, notes

OPTIONS = {
    "export_format": "GLB",
    "export_extras": True,
    "export_lights": True,
    "export_apply": True,
    "use_active_scene": True,
}

problems: list[str] = []  # of the last export, for the panel


def is_ours(level: Path) -> bool:
    with level.open("rb") as file:
        header = file.read(20)
        json_length = int.from_bytes(header[12:16], "little") if header.startswith(b"glTF") else 0
        return b'"scoria.exported"' in file.read(json_length)


def run_exporter(path: Path) -> None:
    active = bpy.context.view_layer.objects.active
    mode = active.mode if active else "OBJECT"
    notes.glTF2ExportUserExtension.problems = problems
    try:
        with findings.left_out(bpy.context.scene):
            bpy.ops.export_scene.gltf(filepath=str(path), **OPTIONS,
                                      export_normals=not bpy.context.scene.scoria_flat)
    finally:
        notes.glTF2ExportUserExtension.problems = None
        if active and active.mode != mode:  # the exporter leaves Edit Mode
            bpy.ops.object.mode_set(mode=mode)


def export_level() -> Path:
    """Replaces the level in one step, so that a running game never reads half of it."""
    folder = bpy.path.abspath(bpy.context.scene.scoria_folder or "//")
    level = Path(folder, Path(bpy.data.filepath).name).with_suffix(".glb")
    problems.clear()
    with tempfile.TemporaryDirectory(prefix=".scoria-", dir=folder) as drafts:
        draft = Path(drafts, level.name)
        run_exporter(draft)
        if not is_ours(draft):
            raise RuntimeError("the add-on's part of the export failed; the system console says why")
        if level.exists() and not is_ours(level):
            shutil.copy2(level, level.with_suffix(".glb1"))  # it may be the only copy of what was imported
        draft.replace(level)
    return level


def export_and_report() -> Path | None:
    try:
        level = export_level()
    except (OSError, RuntimeError) as error:
        level = None
        problems.append(f"The level was not exported: {str(error).strip().splitlines()[-1]}")
    for problem in problems:
        print(f"Scoria: {problem}")
    if level is None and not bpy.app.background:
        bpy.context.window_manager.popup_menu(lambda menu, _: menu.layout.label(text=problems[-1]),
                                              title="Scoria", icon="ERROR")
    return level


def export_on_save(*_: object) -> None:
    if bpy.data.filepath and bpy.context.scene.scoria_export:
        export_and_report()


def register() -> None:
    bpy.types.Scene.scoria_export = bpy.props.BoolProperty(
        name="Export on Save", description="Write a .glb on every save", default=True)
    bpy.types.Scene.scoria_folder = bpy.props.StringProperty(
        name="Folder", description="Where the .glb goes, if not beside the .blend", subtype="DIR_PATH")
    bpy.types.Scene.scoria_flat = bpy.props.BoolProperty(
        name="All Flat", description="Shade every face flat, which makes the .glb much smaller")
    bpy.app.handlers.save_post.append(bpy.app.handlers.persistent(export_on_save))


def unregister() -> None:
    bpy.app.handlers.save_post.remove(export_on_save)
    del bpy.types.Scene.scoria_export
    del bpy.types.Scene.scoria_folder
    del bpy.types.Scene.scoria_flat
