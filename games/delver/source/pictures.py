"""Makes the items' icons, and the ring that warns of the Warden's hammer."""

import math
from pathlib import Path

import numpy as np
from kit.clay import ball, box, draw, limb
from kit.picture import write_png

ASSETS = Path(__file__).parents[1] / "assets"
ICON, ENLARGED, RING = 32, 4, 128  # pixels; how many times; pixels

BOW = [(0.17 * math.cos(math.tau * i / 8), 0, 0.72 + 0.17 * math.sin(math.tau * i / 8)) for i in range(9)]
ITEMS = (  # in the order of the game's `item`
    [ball((0, 0, 0.36), 0.3, "blood"), limb((0, 0, 0.6), (0, 0, 0.76), 0.1, 0.1, "steel", 0),
     limb((0, 0, 0.78), (0, 0, 0.9), 0.08, 0.1, "wood", 0)],
    [ball((-0.04, 0, 0.39), 0.33, "steel"), limb((0.1, 0, 0.68), (0.2, 0, 0.82), 0.04, 0.03, "wood"),
     ball((0.25, 0, 0.85), 0.09, "ember")],
    [*(limb(start, end, 0.05, 0.05, "gold") for start, end in zip(BOW, BOW[1:])),
     limb((0, 0, 0.52), (0, 0, 0.1), 0.05, 0.05, "gold"), box((0.12, 0, 0.13), (0.2, 0.08, 0.08), "gold"),
     box((0.1, 0, 0.29), (0.16, 0.08, 0.08), "gold")],
    [ball((0, 0, 0.48), 0.35, "gold", (1, 0.3, 1)), box((0, -0.2, 0.48), (0.1, 0.1, 0.36), "gold")],
)

sheet = np.concatenate([draw(model, ICON, ICON, 1) for model in ITEMS], axis=1)
write_png(ASSETS / "items.png", sheet.repeat(ENLARGED, axis=0).repeat(ENLARGED, axis=1))

radius = np.hypot(*np.meshgrid(*2 * [np.linspace(-1, 1, RING)]))
alpha = np.clip((1 - radius) * 40, 0, 1) * (0.12 + 0.88 * np.clip(radius / 0.96, 0, 1) ** 24)
write_png(ASSETS / "ring.png", 255 * np.stack([*3 * [np.ones_like(alpha)], alpha], axis=-1))
