"""Makes exported materials look as they do in Blender, or says why one cannot."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy

from .schema import spelling

CLEAR, SOLID = 0.1, 0.9  # an alpha between these is translucent
EDGE_WIDTH = 2  # pixels on each side that an anti-aliased edge may blur
MOST_TRANSLUCENT = 0.02  # the share of a cut-out's visible pixels that may be translucent away from an edge

GLASS = ("BSDF_GLASS", "BSDF_REFRACTION", "BSDF_TRANSPARENT")
METAL = ("BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC")
EXPORTED_SHADERS = ("BSDF_PRINCIPLED", "EMISSION", "BACKGROUND")


def source_of(socket: Any) -> Any:
    """The output that is linked to an input, past any reroutes; or None."""
    output = socket.links[0].from_socket if socket.is_linked else None
    return source_of(output.node.inputs[0]) if output and output.node.type == "REROUTE" else output


def nodes_behind(*sockets: Any) -> set[Any]:
    """Every node that feeds the inputs, within groups too."""
    found, waiting = set(), list(sockets)
    while waiting:
        output = source_of(waiting.pop())
        if output and output.node not in found:
            found.add(output.node)
            waiting += output.node.inputs
            if output.node.type == "GROUP" and output.node.node_tree:
                waiting += [socket for node in output.node.node_tree.nodes if node.type == "GROUP_OUTPUT"
                            for socket in node.inputs]
    return found


def surface_of(material: Any) -> Any:
    """The Surface input of the material's output, or None."""
    has_nodes = material and material.node_tree and (bpy.app.version >= (5, 0) or material.use_nodes)
    outputs = (material.node_tree.get_output_node(target) for target in ("EEVEE", "CYCLES") if has_nodes)
    return next((output.inputs["Surface"] for output in outputs if output), None)


def color_nodes(surface: Any) -> set[Any]:
    """The nodes that give a surface its colour and alpha."""
    nodes = nodes_behind(surface)
    principled = [node for node in nodes if node.type == "BSDF_PRINCIPLED"]
    if not principled:
        return nodes
    return nodes_behind(*(node.inputs[name] for node in principled for name in ("Base Color", "Alpha")))


def reads_vertex_colors(material: Any) -> bool:
    if material and any(spelling(key) == "shader" for key in material.keys()):
        return True  # the game's own shader may
    surface = surface_of(material)
    return bool(surface) and any(node.type in ("VERTEX_COLOR", "ATTRIBUTE") for node in color_nodes(surface))


def is_cut_out(alpha: Any) -> bool:
    """Whether the rows of alphas are clear or solid everywhere but along edges."""
    translucent = (alpha > CLEAR) & (alpha < SOLID)
    inside = translucent.copy()
    for axis in (0, 1):
        for shift in (-EDGE_WIDTH, EDGE_WIDTH):
            inside &= numpy.roll(translucent, shift, axis)
    return bool(inside.sum() <= MOST_TRANSLUCENT * (alpha > CLEAR).sum())


def has_cut_out_alpha(shader: Any) -> bool:
    output = source_of(shader.inputs["Alpha"])
    image = output.node.image if output and output.node.type == "TEX_IMAGE" else None
    if not image or not len(image.pixels):
        return False
    pixels = numpy.empty(len(image.pixels), numpy.float32)
    image.pixels.foreach_get(pixels)
    channel = -1 if output.name == "Alpha" else 0
    return is_cut_out(pixels.reshape(image.size[1], image.size[0], -1)[..., channel])


def convert_shader(exported: Any, shader: Any) -> None:
    """The exporter knows only the Principled BSDF, and makes white metal of the simpler shaders."""
    from io_scene_gltf2.io.com.gltf2_io_extensions import Extension

    pbr = exported.pbr_metallic_roughness
    pbr.base_color_factor = [*(min(part, 1.0) for part in shader.inputs["Color"].default_value[:3]), 1.0]
    pbr.metallic_factor = float(shader.type in METAL)
    roughness = shader.inputs["Roughness"].default_value if "Roughness" in shader.inputs else 0.0
    pbr.roughness_factor = 1.0 if shader.type == "BSDF_DIFFUSE" else roughness
    if shader.type in GLASS:
        name = "KHR_materials_transmission"
        exported.extensions = {**(exported.extensions or {}),
                               name: Extension(name, {"transmissionFactor": 1.0}, required=False)}


def correct(exported: Any, material: Any) -> Iterator[str]:
    """Changes the exported material. Yields how it still differs from Blender's."""
    surface = surface_of(material)
    if not surface or not surface.is_linked:
        return
    shader, nodes = source_of(surface).node, nodes_behind(surface)
    is_unlit = "KHR_materials_unlit" in (exported.extensions or {})
    if shader.type in (*GLASS, *METAL, "BSDF_DIFFUSE") and not shader.inputs["Color"].is_linked:
        convert_shader(exported, shader)
    elif not is_unlit and not any(node.type in EXPORTED_SHADERS for node in nodes):
        yield f'its material "{material.name}" is plain in the game, since it has no Principled BSDF'
        return

    # A blended surface casts no shadow, and is sorted only as a whole.
    if exported.alpha_mode == "BLEND" and shader.type == "BSDF_PRINCIPLED" and has_cut_out_alpha(shader):
        exported.alpha_mode = "MASK"
    procedural = sorted(node.name for node in color_nodes(surface)
                        if node.type.startswith("TEX_") and node.type not in ("TEX_IMAGE", "TEX_COORD"))
    if procedural:
        yield (f'its material "{material.name}" lacks the node "{procedural[0]}" in the game; '
               "bake procedural textures to an image")


class Corrector:
    """Corrects each material of one export once."""

    def __init__(self) -> None:
        self.done: set[Any] = set()
        self.keeps_colors: dict[Any, bool] = {}

    def correct_mesh(self, mesh: Any) -> Iterator[str]:
        for primitive in mesh.primitives:
            exported = primitive.material
            material = bpy.data.materials.get(exported.name) if exported else None
            if material not in self.keeps_colors:
                self.keeps_colors[material] = reads_vertex_colors(material)
            if not self.keeps_colors[material]:  # glTF multiplies by a colour attribute, read or not
                primitive.attributes = {name: accessor for name, accessor in primitive.attributes.items()
                                        if not name.startswith("COLOR_")}
            if material and exported not in self.done:
                self.done.add(exported)
                yield from correct(exported, material)
