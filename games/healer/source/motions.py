"""How the creatures move. Each is one mesh that squashes, hops and lunges as a whole."""

from typing import Any

from kit.blend import Point, add_clip, place

SQUAT, TALL = (1.14, 1.14, 0.8), (0.93, 0.93, 1.12)


def hop(side: int) -> dict[str, Point]:
    return {"shift": (0, 0, 0.2), "turn": (10, 9 * side, 0), "scale": TALL}


# The names are those that an `animator` looks for. There are 24 frames a second, and a creature faces -Y.
CLIPS: dict[str, dict[int, dict[str, Point]]] = {
    "Idle": {1: {}, 16: {"scale": (1.04, 1.04, 0.94)}, 31: {}},
    "Run": {1: {"scale": SQUAT}, 4: hop(1), 7: {"scale": SQUAT}, 10: hop(-1), 13: {"scale": SQUAT}},
    "Attack": {1: {}, 4: {"shift": (0, 0.2, 0), "turn": (-16, 0, 0), "scale": SQUAT},
               6: {"shift": (0, -0.45, 0.1), "turn": (20, 0, 0), "scale": TALL}, 11: {}},
    "Death": {1: {}, 3: {"shift": (0, 0, 0.3), "scale": TALL},
              7: {"turn": (0, 0, 90), "scale": (1.3, 1.3, 0.1)}},
}


def embody(creature: Any, mesh: Any, run_speed: float, attacks: bool = True) -> None:
    """At `run_speed`, it hops four times a second."""
    properties: dict[str, Any] = {"animator.run_speed": run_speed}
    if not attacks:
        properties["animator.attack"] = ""
    body = place("Body", mesh, properties=properties, parent=creature)
    for name, keys in CLIPS.items():
        add_clip(body, name, keys)


def halo(creature: Any) -> Any:
    """Carries its children round and round."""
    wheel = place("Halo", properties={"animation.clip": "Circle"}, parent=creature)
    add_clip(wheel, "Circle", {1: {}, 61: {"turn": (0, 0, 360)}}, steady=True)
    return wheel
