"""Shows the findings of `check` as markers, in a collection that is no part of the level."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

OURS = "scoria.findings"  # a property of the collection, and of each marker


def collection_of(scene: Any) -> Any:
    return next((child for child in scene.collection.children if OURS in child), None)


def mark(scene: Any, findings: list[dict[str, Any]]) -> None:
    """Replaces the markers of the last check."""
    collection = collection_of(scene)
    if collection is None:
        collection = bpy.data.collections.new("Scoria findings")
        collection[OURS] = True
        scene.collection.children.link(collection)
    for marker in markers_of(scene):
        bpy.data.objects.remove(marker)

    metres = scene.unit_settings.scale_length
    for number, finding in enumerate(findings, 1):
        marker = bpy.data.objects.new(f"{number}. {finding['kind']}", None)
        marker.location = [coordinate / metres for coordinate in finding["position"]]
        marker.empty_display_type, marker.empty_display_size = "SPHERE", 0.5 / metres
        marker.show_name = marker.show_in_front = True
        marker[OURS] = finding["message"]
        collection.objects.link(marker)


def markers_of(scene: Any) -> list[Any]:
    collection = collection_of(scene)
    return [thing for thing in collection.objects if OURS in thing] if collection else []


@contextmanager
def left_out(scene: Any) -> Iterator[None]:
    """Takes the markers out of the scene for a while."""
    collection, markers = collection_of(scene), markers_of(scene)
    for marker in markers:
        collection.objects.unlink(marker)
    try:
        yield
    finally:
        for marker in markers:
            collection.objects.link(marker)


def summary(report: dict[str, Any]) -> str:
    if "not_tried" in report:
        return f"Findings: {len(report['findings'])}. {report['not_tried']}"
    solved = "solved" if "solution" in report else "not solved"
    unfinished = "; the budget ran out" if report["coverage"]["out_of_budget"] else ""
    return f"Findings: {len(report['findings'])}; {solved}{unfinished}"
