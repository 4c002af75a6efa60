"""Writes LEVEL.glb on every save of LEVEL.blend: beside it, or in the folder that the scene names."""

import shutil
import tempfile
import time
from pathlib import Path

import bpy

from . import findings, notes, stand_ins

OPTIONS = {
    "export_format": "GLB",
    "export_extras": True,
    "export_lights": True,
    "export_cameras": True,
    "export_apply": True,
    "use_active_scene": True,
    "export_merge_animation": "NLA_TRACK",  # the tracks of one name are one clip, as before Blender 4.4
}

# Since Blender 4.5, a path property must declare that it takes "//" for the .blend's folder.
PATH_OPTIONS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()

problems: list[str] = []  # of the last export, for the panel


def is_ours(level: Path) -> bool:
    with level.open("rb") as file:
        header = file.read(20)
        json_length = int.from_bytes(header[12:16], "little") if header.startswith(b"glTF") else 0
        return b'"scoria.exported"' in file.read(json_length)


def run_exporter(path: Path) -> None:
    active = bpy.context.view_layer.objects.active
    mode = active.mode if active else "OBJECT"
    scene, known = bpy.context.scene, bpy.ops.export_scene.gltf.get_rna_type().properties
    options = {name: value for name, value in OPTIONS.items() if name in known}
    try:
        if mode != "OBJECT":  # so that geometry nodes see the latest edits
            bpy.ops.object.mode_set(mode="OBJECT")
        with findings.left_out(scene), stand_ins.added_to(scene) as added:
            annotator = notes.glTF2ExportUserExtension.annotator = notes.Annotator(added)
            bpy.ops.export_scene.gltf(filepath=str(path), export_normals=not scene.scoria_flat, **options)
        if annotator.failure:
            raise RuntimeError(f"the add-on failed with {annotator.failure!r}")
        problems.extend(annotator.differences)
    finally:
        notes.glTF2ExportUserExtension.annotator = None
        if active and active.mode != mode:
            bpy.ops.object.mode_set(mode=mode)


def replace_patiently(draft: Path, level: Path) -> None:
    """Windows refuses while another program, such as the running game, has the level open for a moment."""
    for _ in range(20):
        try:
            draft.replace(level)
            return
        except PermissionError:
            time.sleep(0.05)
    draft.replace(level)


def export_level() -> Path:
    """Replaces the level in one step, so that a running game never reads half of it."""
    folder = bpy.path.abspath(bpy.context.scene.scoria_folder or "//")
    level = Path(folder, Path(bpy.data.filepath).name).with_suffix(".glb")
    problems.clear()
    if not level.parent.is_dir():
        raise OSError(f'its Folder, "{folder}", does not exist')
    with tempfile.TemporaryDirectory(prefix=".scoria-", dir=folder) as drafts:
        draft = Path(drafts, level.name)
        run_exporter(draft)
        if not is_ours(draft):
            raise RuntimeError("the exporter did not run the add-on; enable it in the preferences")
        if level.exists() and not is_ours(level):
            shutil.copy2(level, level.with_suffix(".glb1"))  # it may be the only copy of what was imported
        replace_patiently(draft, level)
    return level


def cause_of(error: Exception) -> str:
    """A failed operator raises its whole traceback as text, and then the place that it was called from."""
    lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
    return lines[-1] if lines else repr(error)


def export_and_report() -> Path | None:
    try:
        level = export_level()
    except (OSError, RuntimeError) as error:
        level = None
        problems.append(f"The level was not exported: {cause_of(error)}")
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
        name="Folder", description="Where the .glb goes, if not beside the .blend", subtype="DIR_PATH",
        options=PATH_OPTIONS)
    bpy.types.Scene.scoria_flat = bpy.props.BoolProperty(
        name="All Flat", description="Shade every face flat, which makes the .glb much smaller")
    bpy.app.handlers.save_post.append(bpy.app.handlers.persistent(export_on_save))


def unregister() -> None:
    bpy.app.handlers.save_post.remove(export_on_save)
    del bpy.types.Scene.scoria_export
    del bpy.types.Scene.scoria_folder
    del bpy.types.Scene.scoria_flat
