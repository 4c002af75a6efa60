"""Corrects the transforms that Blender's exporter gets wrong: flat or sheared ones, and those of children."""

import inspect
import math
from typing import Any

import bpy
from mathutils import Matrix

SQUARENESS = 1e-5  # the cosine between two axes above which they count as sheared
FLATNESS = 1e-7  # the length of an axis, as a share of the longest, below which floats lose its direction

Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))  # from Blender's axes to glTF's
LAMP_TURN = Matrix.Rotation(-math.pi / 2, 4, "X")  # added by the exporter, since glTF's lamps shine along -Z


def instanced_collection(thing: Any) -> Any:
    return thing.instance_collection if thing.instance_type == "COLLECTION" else None


def flat_axes(matrix: Any) -> list[int]:
    lengths = [axis.length for axis in matrix.to_3x3().col]
    return [i for i, length in enumerate(lengths) if length <= FLATNESS * max(lengths)]


def is_flattened(thing: Any) -> bool:
    return thing is not None and (bool(flat_axes(thing.matrix_world)) or is_flattened(thing.parent))


def node_offset(thing: Any) -> Any:
    """Where the exporter puts an object's node, in the object's own space."""
    if collection := instanced_collection(thing):
        return Matrix.Translation(-collection.instance_offset)
    return LAMP_TURN if thing.type in ("LIGHT", "CAMERA") else Matrix()


def local_matrix(thing: Any) -> Any:
    """From the object's node to that of its parent."""
    parent = thing.parent
    if not parent:
        return thing.matrix_world @ node_offset(thing)
    if is_flattened(parent):  # its matrix has no inverse
        local = thing.matrix_parent_inverse @ thing.matrix_basis
    else:
        local = parent.matrix_world.inverted_safe() @ thing.matrix_world
    return node_offset(parent).inverted() @ local @ node_offset(thing)


def decompose(matrix: Any) -> tuple[Any, Any, Any]:
    """Unlike Matrix.decompose, this finds the rotation of a flat object, from its other two axes."""
    flat = flat_axes(matrix)
    if len(flat) != 1:
        translation, rotation, scale = matrix.decompose()
        return translation, rotation.normalized(), scale
    axes, missing = matrix.to_3x3().transposed(), flat[0]
    scale = [axis.length for axis in axes]
    axes[missing] = axes[(missing + 1) % 3].cross(axes[(missing + 2) % 3])
    return matrix.translation, axes.transposed().normalized().to_quaternion().normalized(), scale


def set_transform(node: Any, matrix: Any) -> None:
    translation, rotation, scale = decompose(Y_UP @ matrix @ Y_UP.transposed())
    node.translation, node.scale = list(translation), list(scale)
    node.rotation = [rotation.x, rotation.y, rotation.z, rotation.w]


def shear_notes(matrix: Any) -> dict[str, Any]:
    """Parenting to an unevenly scaled object gives a sheared matrix, which a node only approximates."""
    x, y, z = axes = matrix.to_3x3().col
    if all(abs(a.normalized().dot(b.normalized())) < SQUARENESS for a, b in ((x, y), (y, z), (z, x))):
        return {}
    return {"scoria.matrix": [number for axis in axes for number in axis]}


def correct(node: Any, thing: Any, under_flat: bool) -> dict[str, Any]:
    """Returns the notes that the node needs. `under_flat` says that a node above it is flat."""
    parent = thing.parent
    if parent and (thing.parent_bone or parent.instance_type in ("VERTS", "FACES")):
        return {}  # a bone or the parent's mesh places it
    local = local_matrix(thing)
    if not node.skin and (under_flat or flat_axes(local) or (parent and instanced_collection(parent))):
        set_transform(node, local)
    return shear_notes(local)


def add_children_of_instances(tree: Any) -> None:
    """Early exporters leave out what is parented to a collection instance. This adds it to their tree."""
    children: dict[Any, list[Any]] = {}
    for thing in bpy.data.objects:
        children.setdefault(thing, [])
        children.setdefault(thing.parent, []).append(thing)
    parameters = inspect.signature(tree.recursive_node_traverse).parameters
    options = {"delta": False} if "delta" in parameters else {}

    waiting = list(tree.roots)
    while waiting:
        branch = tree.nodes[waiting.pop()]
        thing = branch.blender_object
        if isinstance(thing, bpy.types.Object) and instanced_collection(thing):
            present = {tree.nodes[child].blender_object for child in branch.children}
            around = branch.matrix_world @ thing.matrix_world.inverted_safe()
            for child in children.get(thing, ()):
                if child not in present:
                    tree.recursive_node_traverse(child, None, branch.uuid, around, blender_children=children,
                                                 **options)
        waiting += branch.children
    tree.search_missing_armature()
