"""Lakes, fields, woods and mountains."""

import numpy as np

from enfilade.sample.canvas import BLACK, WHITE, Canvas, Colour, mix, ramp
from enfilade.sample.series.water import glitter, sky


def _hills(canvas: Canvas, colours: list[Colour], horizon: float, height: float) -> None:
    _, low, _, far, green, dark = colours
    for share, colour in (1, mix(far, low, 0.3)), (0.55, mix(far, dark, 0.2)), (0.2, mix(green, dark, 0.45)):
        canvas.below(horizon - height * share * (1 + 0.35 * canvas.line_noise(2.5)).clip(0.1), colour, horizon + 0.01)


def _tree(canvas: Canvas, colours: list[Colour], x: float, y: float, height: float, girth: float) -> None:
    """`girth` is the crown's width against its height: 0.2 makes a poplar."""
    _, _, light, _, green, dark = colours
    canvas.ellipse(x + height * 0.12, y, height * (girth * 0.5 + 0.1), dark, 0.4, 9)
    rise = np.linspace(0, 0.6, 6)
    trunk = (canvas.between(-0.2, 0.2) * rise**2 - 1j * rise) * height
    canvas.ribbon(x, y, trunk, height * girth * (0.09 - rise * 0.08), dark)
    count = int(110 + girth**2 * 220)
    tufts = np.sqrt(canvas.rng.random(count)) * np.exp(2j * np.pi * canvas.rng.random(count))
    tall = 0.44 - girth * 0.22
    for tuft in tufts.tolist():
        lit = min(max(0.4 - 0.45 * tuft.real - 0.3 * tuft.imag + canvas.between(-0.2, 0.2), 0), 1.2)
        colour = mix(dark, green, lit * 1.25) if lit < 0.8 else mix(green, light, lit - 0.7)
        across = tuft.real * girth * height * 0.45 * (1 + 0.35 * tuft.imag) / canvas.aspect
        up = height * (1 - tall - tuft.imag * tall)
        radius = height * canvas.between(0.018, 0.035 + girth * 0.03)
        canvas.ellipse(x + across, y - up, radius, colour, 0.9, 0.5 + girth)


def lakeside(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """One broad tree, a row of poplars, or high hills."""
    high, _, light, _, green, dark = colours
    horizon, sun = canvas.between(0.48, 0.6), canvas.between(0.3, 0.7)
    sky(canvas, colours, horizon, (sun, horizon - 0.25), -0.3)
    _hills(canvas, colours, horizon, (0.12, 0.08, 0.24)[subject])
    if subject == 1:
        for x in np.linspace(0, 0.5, 6) + canvas.between(0.05, 0.45):
            _tree(canvas, colours, x + canvas.between(-0.02, 0.02), horizon, canvas.between(0.3, 0.44), 0.17)
    canvas.reflect(horizon, high, 0.35)
    glitter(canvas, sun, horizon, light, 0.08, 50)
    side = 0.2 if sun > 0.5 else 0.8
    bank = 0.76 + 0.3 * abs(canvas.x[0] - side) ** 1.4 + canvas.line_noise(3) * 0.012
    for drop, colour in (0, mix(light, green, 0.55)), (0.025, green), (0.13, mix(green, dark, 0.5)):
        canvas.below(bank + drop + canvas.line_noise(4) * drop * 0.15, colour)
    if subject == 0:
        _tree(canvas, colours, side, 0.86, canvas.between(0.62, 0.76), 0.7)
    if subject == 2:
        for step in range(3):
            _tree(canvas, colours, side + (step - 1) * 0.07, 0.82 + step * 0.02, canvas.between(0.35, 0.6), 0.16)


def fields(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Wheat, poppies, or lavender."""
    _, low, light, far, green, dark = colours
    horizon = canvas.between(0.38, 0.52)
    sky(canvas, colours, horizon, (canvas.between(0.1, 0.4), horizon * 0.5), 0.4)
    _hills(canvas, colours, horizon, 0.09)
    gold = mix(np.array([232.0, 180, 62]), low, 0.15)
    crop = (gold, mix(green, gold, 0.25), mix(green, gold, 0.5))[subject]
    for depth in 0, 0.04, 0.1, 0.18, 0.3:
        edge = horizon + depth * 0.6 + canvas.line_noise(1.5, 2) * (0.006 + depth * 0.08)
        colour = crop if depth == 0.3 else mix(canvas.pick([green, gold, mix(gold, light, 0.5)], 8), far, 0.3 - depth)
        canvas.below(edge, colour)
        hedge = canvas.rng.normal(canvas.rng.random(), 0.06, 36 if depth < 0.3 else 0)
        for x in hedge:
            y = float(np.interp(x, canvas.x[0], edge))
            bush = mix(mix(dark, green, canvas.between(0.2, 0.7)), far, 0.4 - depth * 2)
            canvas.ellipse(x, y - 0.002, canvas.between(0.01, 0.02 + depth * 0.08), bush, 0.8, 1.6)
    front = horizon + 0.2
    canvas.wash(mix(crop, dark, 0.55), ramp(canvas.y, front, 1.1) * ramp(canvas.noise(5, 9), -1, 1.5))
    x = canvas.between(0.12, 0.28) + canvas.rng.integers(2) * 0.52
    _tree(canvas, colours, x, front + 0.03, canvas.between(0.38, 0.5), (0.2, 0.85, 0.2)[subject])
    _tree(canvas, colours, x + 0.09, front + 0.04, canvas.between(0.22, 0.3), (0.22, 0.8, 0.22)[subject])
    bloom = (mix(gold, light, 0.3), np.array([214.0, 48, 34]), np.array([128.0, 100, 196]))[subject]
    for across, depth in canvas.rng.random((24, 2)):
        for x, near in canvas.rng.normal((across, depth), (0.08, 0.07), (22, 2)).clip(0).tolist():
            y = front + 0.05 + near * (0.97 - front)
            radius = (0.004 + near * 0.009) * (0.45, 1, 0.7)[subject]
            canvas.ellipse(x, y, radius, bloom + canvas.between(-30, 26), 0.9, (0.16, 1.3, 0.35)[subject])


def birches(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """In leaf, in autumn, or in snow."""
    _, low, light, far, green, dark = colours
    floor = canvas.between(0.42, 0.6)
    leaves = (mix(green, np.array([190.0, 205, 80]), 0.5), np.array([222.0, 136, 40]), mix(WHITE, far, 0.1))[subject]
    ground = ramp(canvas.y + canvas.noise(3, 1) * 0.015, floor - 0.02, floor + 0.02)
    canvas.glaze(
        (mix(far, dark, 0.55), 1),
        (low, np.exp(-canvas.distance(canvas.between(0.3, 0.7), floor - 0.2, 0.6) * 3) * 1.2),
        (leaves, ground),
        (mix(leaves, (dark, dark, far)[subject], 0.65), ground * ramp(canvas.noise(3, 16), -0.4, 1.2)),
    )
    rise = np.linspace(0, 1.05, 12)
    for depth in np.linspace(0, 1, 30) ** 2.6:
        x, y, width = canvas.rng.random(), floor + 0.02 + depth * (0.95 - floor), 0.007 + depth * 0.042
        spine = rise * canvas.between(-0.06, 0.06) + canvas.line_noise(2, 1, 12) * 0.006 - 1j * rise
        bark = mix(mix(far, low, 0.4), mix(WHITE, low, 0.35), min(0.15 + depth * 1.5, 0.95))
        canvas.ribbon(x, y, spine, width * (1.1 - rise * 0.4), mix(bark, mix(far, dark, 0.4), 0.55))
        canvas.ribbon(x, y, spine - width * 0.16, width * (0.72 - rise * 0.3), bark)
        for up in canvas.rng.random(int(depth**0.5 * 20)):
            across = np.interp(up, rise, spine.real) + canvas.between(-0.25, 0.25) * width
            radius = width * canvas.between(0.15, 0.36)
            canvas.ellipse(x + across / canvas.aspect, y - up, radius, mix(dark, BLACK, 0.5), 0.85, 2.4)
    for centre in canvas.rng.random((0 if subject == 2 else 14, 2)) * (1, 0.24):
        colour = mix(leaves, canvas.pick([light, leaves, green]), 0.35)
        for x, y in canvas.rng.normal(centre, (0.06, 0.045), (32, 2)).tolist():
            canvas.ellipse(x, y, 0.009, colour + canvas.between(-25, 25), 0.9)


def mountains(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """With the sun, many pines, or birds."""
    paper, ink, red = colours
    canvas.fill(paper)
    if subject == 0:
        canvas.ellipse(canvas.between(0.25, 0.75), canvas.between(0.15, 0.24), 0.055, red, 0.85)
    width, height = canvas.image.size
    x, y = np.linspace(0, 1, width // 2, dtype=np.float32), np.linspace(0, 1, height // 2, dtype=np.float32)[:, None]
    folds = canvas.noise(18 * canvas.aspect, 6, 4, (len(x), len(y)))
    density = np.zeros_like(folds)
    for depth in np.linspace(0, 1, 5).tolist():
        ridge = 0.46 + depth * 0.5 + canvas.line_noise(11 * canvas.aspect, 5, len(x)) * 0.014
        for peak in canvas.rng.uniform(0.1, 0.9, round((1.5 + canvas.aspect * 2) * (1 - depth * 0.6))).tolist():
            spread = canvas.between(0.08, 0.17) / canvas.aspect
            ridge -= np.exp(-(abs((x - peak) / spread) ** 1.7)) * canvas.between(0.08, 0.2) * ridge.clip(0, 0.5) * 2
        under = y - ridge
        crags = np.roll(folds, int(depth * 150), axis=0)
        tone = np.exp(-under.clip(0) * 8) * (0.22 + depth**1.5 * 0.75) * (1 + 0.3 * (0.7 - abs(crags)))
        density += (tone - density) * (under * len(y) * 0.8).clip(0, 1)
    canvas.wash(ink, density)
    for place in canvas.rng.normal(ridge.argmin(), len(y) * 0.09, (5, 12, 4)[subject]).astype(int).clip(0, len(x) - 1):
        _pine(canvas, float(x[place]), ridge[place] + 0.012, canvas.between(0.05, 0.12), ink)
    flock = canvas.between(0.25, 0.75), 0.14
    for across, down in canvas.rng.normal(flock, (0.09, 0.03), (9 if subject == 2 else 0, 2)):
        wings = np.array([-1 - 0.3j, -0.45 - 0.4j, 0, 0.45 - 0.5j, 1 - 0.5j]) * canvas.between(0.008, 0.015)
        canvas.ribbon(across, down, wings, np.array([0, 2, 3, 2, 0]) * 0.0008, ink, 0.8)


def _pine(canvas: Canvas, x: float, y: float, height: float, ink: Colour) -> None:
    canvas.line([x, x], [y, y - height], 0.002, ink)
    for up in np.linspace(0.25, 0.97, 11):
        reach = height * 0.26 * (1.08 - up) * canvas.between(0.6, 1.3)
        bough = np.array([-1 + 0.35j, -0.4j, 1 + 0.3j, 0.1j]) * reach
        canvas.outline(x, y - up * height, bough, ink, 0.85)
