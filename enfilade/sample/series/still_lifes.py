"""Still lifes."""

from itertools import pairwise

import numpy as np

from enfilade.sample.canvas import BLACK, WHITE, Canvas, Colour, mix, ramp

# Heights from a vessel's foot to its lip, and half its width at each, as shares of its height.
Profile = tuple[tuple[float, ...], tuple[float, ...]]
VESSELS = (
    ((0, 0.03, 0.52, 0.68, 0.96, 1), (0.13, 0.15, 0.15, 0.045, 0.04, 0.05)),
    ((0, 0.15, 0.35, 0.6, 0.85, 1), (0.12, 0.23, 0.26, 0.1, 0.06, 0.1)),
    ((0, 0.3, 0.6, 0.82, 1), (0.17, 0.27, 0.27, 0.16, 0.2)),
    ((0, 0.5, 1), (0.2, 0.21, 0.21)),
)
BOWL = ((0, 0.1, 0.45, 1), (0.42, 0.45, 0.85, 1.05))


def still_life(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Five vessels, two with fruit, or three with a bowl."""
    light, dark, *inks = colours
    dust = np.array([176.0, 164, 146])
    wall = mix(inks[0], dark, 0.7) if subject == 1 else mix(mix(inks[1], dust, 0.7), light, 0.2)
    edge, table = canvas.between(0.62, 0.7), mix(mix(light, dust, 0.5), inks[3], 0.15)
    canvas.glaze((wall, 1), (table, canvas.y > edge), (dark, ramp(canvas.x + canvas.noise(2, 2) * 0.12, 0, 1.4) * 0.3))
    count = (5, 2, 3)[subject]
    places = canvas.rng.permutation(np.linspace(-1, 1, count)) * count * 0.052 + 0.5
    glazes = canvas.rng.permutation([light, light, *inks])
    for number, x in enumerate(places):
        height = (0.6 - number * 0.075) * canvas.between(0.9, 1.05) * min(canvas.aspect, 1.05)
        form = VESSELS[int(canvas.rng.integers(2)) if number < 2 else int(canvas.rng.integers(1, 4))]
        _vessel(canvas, x, edge + 0.07 + number * 0.018, height, form, mix(glazes[number], dust, 0.25), dark)
    if subject == 2:
        _vessel(canvas, canvas.between(0.35, 0.65), edge + 0.2, 0.12, BOWL, light, dark)
    if subject == 1:
        fruit = canvas.pick([np.array([236.0, 140, 36]), np.array([232.0, 190, 56]), np.array([196.0, 60, 40])])
        for number, x in enumerate(canvas.rng.permutation(np.linspace(0.27, 0.73, 4))):
            _fruit(canvas, x + canvas.between(-0.04, 0.04), edge + 0.13 + number * 0.022, canvas.vary(fruit, 8), dark)


def _vessel(canvas: Canvas, x: float, y: float, height: float, form: Profile, glaze: Colour, dark: Colour) -> None:
    up = np.linspace(0, 1, 40)
    half = np.convolve(np.pad(np.interp(up, form[0], form[1]), 2, "edge"), np.ones(5) / 5, "valid") * height
    for spread in 1.7, 1.4, 1.1:
        canvas.ellipse(x + half[8] * spread * 0.6 / canvas.aspect, y - 0.004, half[8] * spread, dark, 0.14, 5.5)
    # Upright slices, each a little darker as the surface turns from a light on the left.
    slices = np.linspace(-np.pi / 2, np.pi / 2, 15)
    for left, right in pairwise(slices.tolist()):
        one, other = (half * np.exp(1j * (np.pi / 2 - angle)) for angle in (left, right))
        one, other = (edge.real + 1j * (edge.imag * 0.2 - up * height) for edge in (one, other))
        rim = np.concatenate([one, other[::-1]])
        lit = np.cos(left + 0.7)
        canvas.outline(x, y, rim, mix(mix(glaze, dark, 0.42 * (1 - lit) ** 1.2), WHITE, 0.16 * max(lit, 0) ** 14))
    canvas.ellipse(x, y - height, half[-1], mix(glaze, WHITE, 0.2), 1, 5)
    canvas.ellipse(x, y - height, half[-1] * 0.86, mix(glaze, dark, 0.5), 1, 5.6)


def _fruit(canvas: Canvas, x: float, y: float, skin: Colour, dark: Colour) -> None:
    radius = canvas.between(0.048, 0.06)
    canvas.ellipse(x + 0.025, y - 0.005, radius * 1.25, dark, 0.35, 4)
    for inward in np.linspace(0, 0.9, 12).tolist():
        colour = mix(mix(mix(skin, BLACK, 0.5), skin, min(inward * 2.2, 1)), WHITE, inward**4 * 0.6)
        shift = inward * radius * 0.45
        canvas.ellipse(x - shift / canvas.aspect, y - radius * 0.9 - shift, radius * (1 - inward), colour, 1, 1.07)
