"""Exports the pose markers of actions, which the game sends as `mark` events."""

from collections.abc import Iterator
from typing import Any

import bpy


def animated_things() -> Iterator[Any]:
    for thing in (*bpy.data.objects, *bpy.data.shape_keys):
        if thing.animation_data:
            yield thing


def actions_of(clip: str) -> list[Any]:
    """The exporter names a clip after an NLA track, or else after an action, with or without its object."""
    actions = [strip.action for thing in animated_things() for track in thing.animation_data.nla_tracks
               if track.name == clip for strip in track.strips if strip.action]
    actions = actions or [action for action in bpy.data.actions if action.name == clip]
    actions = actions or [action for action in bpy.data.actions for thing in animated_things()
                          if clip == f"{action.name}_{thing.name}"]
    return list(dict.fromkeys(actions))


def annotate(animations: list[Any], scene: Any) -> None:
    """Times are seconds from the clip's first key."""
    frames_a_second = scene.render.fps / scene.render.fps_base
    for animation in animations:
        actions = actions_of(animation.name)
        first = min((action.frame_range[0] for action in actions), default=0)
        markers = sorted({((marker.frame - first) / frames_a_second, marker.name)
                          for action in actions for marker in action.pose_markers})
        if markers:
            listed = [{"name": name, "time": round(time, 6)} for time, name in markers]
            animation.extras = {**(animation.extras or {}), "scoria.markers": listed}
