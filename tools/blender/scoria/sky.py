"""Turns the scene's world into the level's sky: a colour, or a small JPEG of its panorama and a sun lamp.

The engine's side of this is src/stage/light/panorama.c.
"""

import base64
import math
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
import numpy

from .materials import source_of, surface_of
from .schema import spelling

NEW_WORLD_GREY = 0.0505  # a world that was left like this gives the engine's own sky
MOST_COLUMNS, MOST_BYTES = 2048, 350_000
GLARE = 24  # times the mean brightness, beyond which light may be the sun's
LEAST_SUN = 0.1  # of the light that a sky of the mean brightness puts on the ground
LEAST_FOCUS = 0.9  # the mean cosine between a sun's light and its direction
HIGHEST_PEAK = 4096


@dataclass
class Sky:
    notes: dict[str, Any] = field(default_factory=dict)  # properties for the scene
    sun: Any = None  # the colour of its light, at its strength
    to_sun: Any = None
    difference: str = ""


last: dict[Any, Sky] = {}  # the panorama of the last export, by all that it was made from


def halved(pixels: Any) -> Any:
    rows, columns = pixels.shape[0] // 2 * 2, pixels.shape[1] // 2 * 2
    return sum(pixels[y:rows:2, x:columns:2] for y in (0, 1) for x in (0, 1)) / 4


def radiance_of(image: Any) -> Any:
    """Rows of linear colours, from the bottom up."""
    stored = numpy.empty(len(image.pixels), numpy.float32)
    image.pixels.foreach_get(stored)
    channels = [0, 1, 2] if image.channels >= 3 else [0, 0, 0]
    pixels = stored.reshape(image.size[1], image.size[0], -1)[..., channels]
    pixels = numpy.nan_to_num(pixels, posinf=0).clip(min=0)
    if not image.is_float and image.colorspace_settings.name == "sRGB":
        pixels = numpy.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
    while pixels.shape[1] > MOST_COLUMNS and pixels.shape[0] > 1:
        pixels = halved(pixels)
    return pixels


def latitudes(pixels: Any) -> Any:
    return ((numpy.arange(pixels.shape[0]) + 0.5) / pixels.shape[0] - 0.5) * math.pi


def solid_angles(pixels: Any) -> Any:
    return numpy.cos(latitudes(pixels))[:, None, None] * 2 * math.pi**2 / (pixels.shape[0] * pixels.shape[1])


def mean_brightness(pixels: Any) -> float:
    return max(float((pixels * solid_angles(pixels)).sum()) / (3 * 4 * math.pi), 1e-9)


def take_sun(sky: Sky, pixels: Any) -> Any:
    """Moves the glare into a lamp, which casts shadows, if it comes from one direction. Returns the rest."""
    mean = mean_brightness(pixels)
    rest = pixels / numpy.maximum(pixels.max(axis=2, keepdims=True) / (GLARE * mean), 1)
    glare = (pixels - rest) * solid_angles(pixels)
    weights, latitude = glare.mean(axis=2), latitudes(pixels)
    longitude = (0.5 - (numpy.arange(pixels.shape[1]) + 0.5) / pixels.shape[1]) * 2 * math.pi
    level = numpy.cos(latitude) @ weights
    toward = numpy.array([level @ numpy.cos(longitude), level @ numpy.sin(longitude),
                          numpy.sin(latitude) @ weights.sum(axis=1)])
    if weights.sum() < LEAST_SUN * math.pi * mean or numpy.linalg.norm(toward) < LEAST_FOCUS * weights.sum():
        return pixels
    sky.sun, sky.to_sun = glare.sum(axis=(0, 1)), toward
    return rest


def jpeg_of(linear: Any) -> bytes:
    stored = numpy.ones((*linear.shape[:2], 4), numpy.float32)
    stored[..., :3] = numpy.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    image = bpy.data.images.new("Scoria sky", linear.shape[1], linear.shape[0])
    try:
        with tempfile.TemporaryDirectory() as folder:
            image.pixels.foreach_set(stored.ravel())
            image.filepath_raw, image.file_format = str(Path(folder, "sky.jpg")), "JPEG"
            image.save()
            return Path(folder, "sky.jpg").read_bytes()
    finally:
        bpy.data.images.remove(image)


def encode(sky: Sky, pixels: Any) -> None:
    """Stores each value as the v for which it is scale * v * peak ** v."""
    brightest = max(float(pixels.max()), 1e-9)
    scale = min(brightest, 2 * mean_brightness(pixels))
    peak = min(brightest / scale, HIGHEST_PEAK)
    steps = numpy.linspace(0, 1, 1024)
    jpeg = jpeg_of(numpy.interp(pixels, scale * steps * peak**steps, steps))
    if len(jpeg) > MOST_BYTES:
        return encode(sky, halved(pixels))
    sky.notes = {"scoria.sky": "data:image/jpeg;base64," + base64.b64encode(jpeg).decode(),
                 "level.sky_color": scale, "level.sky_peak": peak}


def turn_of(texture: Any) -> float | None:
    """Radians about Z by which a Mapping node turns the lookup; None if the lookup is anything else."""
    output = source_of(texture.inputs["Vector"])
    if not output or output.node.type == "TEX_COORD":
        return 0.0
    if output.node.type != "MAPPING":
        return None
    moved, turn, scale = (output.node.inputs.get(name) for name in ("Location", "Rotation", "Scale"))
    others = [*(moved.default_value if moved else ()), *turn.default_value[:2],
              *(x - 1 for x in scale.default_value)]
    if turn.is_linked or any(abs(number) > 1e-4 for number in others):
        return None
    return float(turn.default_value[2]) * (-1 if output.node.vector_type == "TEXTURE" else 1)


def panorama(texture: Any, strength: float, with_sun: bool) -> Sky:
    image, turn = texture.image, turn_of(texture)
    if not image or not image.size[0] or texture.projection != "EQUIRECTANGULAR":
        return Sky(difference="its Environment Texture has no equirectangular image, so it is left out")
    file = Path(bpy.path.abspath(image.filepath, library=image.library))
    key = (image.name_full, file, file.is_file() and file.stat().st_mtime_ns, image.colorspace_settings.name,
           turn, strength, with_sun)
    if key not in last or image.is_dirty or image.source != "FILE":
        sky = Sky(difference="its panorama can only be turned about Z in the game" if turn is None else "")
        pixels = radiance_of(image) * strength
        pixels = numpy.roll(pixels, round((turn or 0) / (2 * math.pi) * pixels.shape[1]), axis=1)
        encode(sky, take_sun(sky, pixels) if with_sun else pixels)
        last.clear()
        last[key] = sky
    return last[key]


def plain(color: list[float]) -> Sky:
    is_untouched = all(abs(part - NEW_WORLD_GREY) < 0.001 for part in color)
    return Sky({} if is_untouched else {"level.sky_color": color})


def of_scene(scene: Any) -> Sky:
    keys = {spelling(key) for key in scene.keys()}
    keys |= {spelling(f"level.{key}") for key in getattr(scene.get("level"), "keys", list)()}
    if not scene.world or keys & {"level.sky", "level.sky_color"}:
        return Sky()
    surface = surface_of(scene.world)
    if not surface:
        return plain(list(scene.world.color))
    output = source_of(surface)
    shader = output.node if output and output.node.type in ("BACKGROUND", "EMISSION") else None
    if shader and not shader.inputs["Strength"].is_linked:
        color, strength = shader.inputs["Color"], max(shader.inputs["Strength"].default_value, 0)
        source = source_of(color)
        if not source or source.node.type == "RGB":
            return plain([max(part, 0) * strength for part in (source or color).default_value[:3]])
        if source.node.type == "TEX_ENVIRONMENT":
            return panorama(source.node, strength, with_sun="level.ambient" not in keys)
    return Sky(difference="only a Background with a colour or an Environment Texture becomes the game's sky; "
                          "render other skies to a panorama")
