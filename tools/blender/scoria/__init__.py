"""Makes Blender the editor of a Scoria game: saving exports the level, and a panel edits its components."""

import bpy
import numpy

from . import chains, export, operators, panels
from .notes import glTF2ExportUserExtension

bl_info = {
    "name": "Scoria",
    "description": "Exports a .glb on every save, and edits the components of a Scoria game",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Scoria",
    "category": "Game Engine",
}

# Blender's glTF exporter looks for a class of this name in each add-on.
__all__ = ["glTF2ExportUserExtension"]


def register() -> None:
    # Blender 3.4's glTF importer uses numpy.bool, which the NumPy of Debian 12 lacks.
    if bpy.app.version < (3, 5):
        vars(numpy).setdefault("bool", bool)
    export.register()
    operators.register()
    chains.register()
    panels.register()


def unregister() -> None:
    panels.unregister()
    chains.unregister()
    operators.unregister()
    export.unregister()
