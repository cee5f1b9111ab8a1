"""Seascapes, nocturnes and lily ponds."""

import numpy as np

from enfilade.sample.canvas import BLACK, WHITE, Canvas, Colour, mix, ramp


def sky(canvas: Canvas, colours: list[Colour], horizon: float, sun: tuple[float, float], cloud: float) -> None:
    high, low, light, far, *_ = colours
    banks = canvas.noise(2.5, 6, 5) + cloud - 1.2 * ramp(canvas.y, horizon * 0.6, horizon)
    lit = np.roll(banks, 5, axis=0) - banks
    lit[:5] = lit[5]
    glow = np.exp(-canvas.distance(*sun, 1.4) * 3.6)
    canvas.glaze(
        (high, 1),
        (low, ramp(canvas.y, -0.15, horizon)),
        (mix(far, low, 0.35), ramp(banks, 0, 1.2) * 0.8),
        (mix(light, low, 0.3), ramp(banks, -0.1, 0.6) * ramp(lit, 0.35, -0.8) * 0.9),
        (light, glow * 1.1),
    )


def seascape(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Boats, a headland, or surf."""
    high, low, light, far, green, dark = colours
    horizon, sun = canvas.between(0.55, 0.72), canvas.between(0.25, 0.75)
    sky(canvas, colours, horizon, (sun, horizon - canvas.between(0.08, 0.25)), canvas.between(0, 0.7))
    sea = mix(mix(high, green, 0.35), dark, 0.35)
    if subject == 1:
        for reach, height, tone in (0.75, 0.07, 0.1), (0.45, 0.2, 0.65):
            inland = canvas.x[0] if sun > 0.5 else 1 - canvas.x[0]
            cliff = (1 - ramp(inland, reach * 0.55, reach)) * height * (1 + 0.16 * canvas.line_noise(6) - inland)
            canvas.below(horizon - cliff, mix(far, dark, tone), horizon)
    canvas.reflect(horizon, sea, 0.62)
    canvas.wash(mix(sea, dark, 0.6), ramp(canvas.y, horizon, 1.15) * 0.9)
    for depth in np.sort(canvas.rng.random(260)) ** 1.7:
        ripple = canvas.pick([dark, sea, low, high, green])
        y = horizon + 0.006 + depth * (1 - horizon)
        canvas.ellipse(canvas.rng.random(), y, 0.03 + depth * 0.12, ripple, 0.3, 14)
    glitter(canvas, sun, horizon, light, 0.07)
    if subject == 2:
        _surf(canvas, horizon, mix(light, WHITE, 0.5), mix(sea, green, 0.4))
    for depth in np.sort(canvas.rng.random((4, 1, 0)[subject])) ** 2:
        _boat(canvas, canvas.between(0.12, 0.88), horizon + 0.015 + depth * 0.16, 0.06 + depth * 0.24, light, dark)


def glitter(canvas: Canvas, x: float, horizon: float, light: Colour, spread: float, count: int = 110) -> None:
    for depth in canvas.rng.random(count) ** 1.5:
        across = x + canvas.rng.normal(0, spread * (0.3 + depth * 0.7))
        length = spread * canvas.between(0.2, 0.6) * (0.6 + depth)
        canvas.ellipse(across, horizon + 0.004 + depth * (1 - horizon), length, light, 0.7 - depth * 0.45, spread * 150)


def _surf(canvas: Canvas, horizon: float, foam: Colour, water: Colour) -> None:
    for depth in 0.22, 0.48, 0.8:
        slope = (canvas.x[0] - 0.5) * 0.08 * depth
        crest = horizon + (1 - horizon) * depth + canvas.line_noise(6, 5) * 0.012 * depth + slope
        behind = (canvas.y - crest) / (0.1 * depth)
        broken = ramp(canvas.noise(22, 40, 3) * 0.5 + canvas.noise(5, 3, 2) * 0.5 + 1.3 - behind * 1.8, 0, 1.6)
        canvas.wash(water, np.exp(-((behind + 0.3) ** 2) * 9) * 0.6)
        canvas.wash(foam, ramp(behind, -0.1, 0.05) * broken * 0.9)


def _boat(canvas: Canvas, x: float, y: float, size: float, sail: Colour, hull: Colour) -> None:
    heel = size * np.exp(1j * canvas.between(-0.08, 0.08))
    main = np.array([-1j, 0.2 - 0.62j, 0.33 - 0.32j, 0.38 - 0.1j, -0.1j])
    jib = np.array([-0.02 - 0.88j, -0.04 - 0.1j, -0.34 - 0.09j, -0.22 - 0.45j])
    body = np.array([-0.38 - 0.08j, 0.42 - 0.06j, 0.34 + 0.03j, -0.26 + 0.03j])
    cloth = canvas.pick([sail, sail, np.array([176.0, 84, 54])])
    canvas.outline(x, y, np.conj(main * heel) * 0.7, cloth, 0.22)
    for part, colour in (main, cloth), (jib, mix(cloth, hull, 0.3)), (body, mix(hull, BLACK, 0.4)):
        canvas.outline(x, y, part * heel, colour)


def nocturne(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """A boat, a town, or a bridge."""
    high, low, light, far, water, dark = colours
    horizon, moon = canvas.between(0.5, 0.68), (canvas.between(0.2, 0.8), canvas.between(0.15, 0.3))
    halo = np.exp(-canvas.distance(*moon) * 6)
    veil = ramp(canvas.noise(2, 9, 5), 0, 1.6)
    canvas.glaze((high, 1), (low, ramp(canvas.y, -0.1, horizon)), (far, veil * 0.6), (light, halo * (0.4 + veil * 0.6)))
    canvas.below(horizon - 0.07 + canvas.line_noise(3) * 0.025, far, horizon, 0.8)
    canvas.below(horizon - 0.022 + canvas.line_noise(12) * 0.008, mix(far, dark, 0.6), horizon)
    if subject == 1:
        _town(canvas, horizon, mix(far, dark, 0.6))
    canvas.reflect(horizon, water, 0.55)
    canvas.ellipse(*moon, canvas.between(0.025, 0.04), light, 0.92)
    glitter(canvas, moon[0], horizon, light, 0.045)
    lamp = mix(light, np.array([255.0, 170, 60]), 0.6)
    for x in canvas.rng.random((3, 16, 7)[subject]):
        y = horizon - canvas.between(0.004, 0.025)
        canvas.ellipse(x, y, 0.011, lamp, 0.18)
        canvas.ellipse(x, y, 0.004, lamp)
        for drop in canvas.rng.random(9) ** 1.5 * 0.16:
            canvas.ellipse(x + canvas.rng.normal(0, 0.002), horizon + 0.01 + drop, 0.008, lamp, 0.5 - drop * 2.4, 3)
    if subject == 2:
        _bridge(canvas, horizon, dark, lamp)
    if subject == 0:
        _boat(canvas, 1 - moon[0], horizon + 0.14, 0.2, far, dark)


def _town(canvas: Canvas, horizon: float, stone: Colour) -> None:
    for x in canvas.rng.normal(canvas.between(0.3, 0.7), 0.2, 36):
        canvas.block(x - 0.018, horizon - canvas.between(0.03, 0.075), x + 0.018, horizon, stone)
        if canvas.rng.random() < 0.13:
            spire = np.array([-0.012, -0.012 - 0.1j, -0.17j, 0.012 - 0.1j, 0.012])
            canvas.outline(x, horizon, spire * canvas.between(0.7, 1.3), stone)
        elif canvas.rng.random() < 0.08:
            canvas.ellipse(x, horizon - 0.07, 0.035, stone)


def _bridge(canvas: Canvas, horizon: float, stone: Colour, lamp: Colour) -> None:
    arches, foot = int(canvas.rng.integers(3, 6)), horizon + 0.11
    x = np.linspace(0, 1, 400)
    deck = horizon - 0.03 - 0.04 * np.sin(x * np.pi)
    opening = np.sqrt(np.clip(1 - ((x * arches % 1 - 0.5) * 2.3) ** 2, 0, 1))
    under = foot - opening * (foot - deck - 0.03)
    edge = np.concatenate([deck, under[::-1]])
    canvas.shape([*x, *x[::-1]], 2 * foot - edge, stone, 0.4)
    canvas.shape([*x, *x[::-1]], edge, stone, 0.93)
    for post in np.linspace(0, 399, arches * 2 + 1).astype(int).tolist():
        canvas.line([x[post]] * 2, [deck[post], deck[post] - 0.03], 0.003, stone)
        canvas.ellipse(x[post], deck[post] - 0.032, 0.014, lamp, 0.2)
        canvas.ellipse(x[post], deck[post] - 0.032, 0.005, lamp)


def pond(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Many flowers, much sky, or a willow."""
    high, low, light, far, green, dark = colours
    canvas.glaze(
        (high, 1),
        (far, ramp(canvas.noise(3, 2), -0.5, 1)),
        (low, ramp(canvas.noise(2, 2), 0, 1.3) * (0.5, 1, 0.4)[subject]),
        (mix(green, dark, 0.4), ramp(canvas.noise(9, 0.5) + 0.6 - canvas.y, -0.2, 1.2) * 0.85),
        (dark, ramp(canvas.noise(6, 0.8) + abs(canvas.x - 0.5) * 2, 0.5, 2) * 0.8),
    )
    leaf = mix(green, np.array([120.0, 170, 110]), 0.6)
    start = canvas.rng.random()
    for y in np.linspace(0.08, 0.92, 11):
        centre, size = (start + y * 7.4 + canvas.between(0, 0.25)) % 1, 0.022 + 0.05 * y
        pads = canvas.rng.normal((centre, y), (0.07 + 0.06 * y, 0.012 + 0.022 * y), (15, 2))
        for across, down in pads[pads[:, 1].argsort()]:
            radius = size * canvas.between(0.7, 1.2)
            canvas.ellipse(across, down + size * 0.14, radius, dark, 0.55, 3.4)
            canvas.ellipse(across, down, radius, mix(leaf, canvas.pick([light, high, leaf, low], 12), 0.4), 1, 3.4)
        for across, down in pads[: (3, 2, 1)[subject]]:
            petal = canvas.pick([WHITE, np.array([240.0, 140, 165]), np.array([250.0, 205, 205])])
            for turn in np.linspace(-2.9, -0.25, 6):
                form = np.array([0, 0.5 + 0.25j, 1, 0.5 - 0.25j]) * np.exp(1j * turn) * size * 0.62
                canvas.outline(across, down, form, canvas.vary(petal, 9))
            canvas.ellipse(across, down - size * 0.08, size * 0.14, np.array([245.0, 195, 70]))
    if subject == 2:
        for x in np.abs(canvas.rng.normal(0, 0.2, 46)):
            fall = np.linspace(0, canvas.between(0.3, 0.8) * (1 - x), 9)
            spine = 1j * fall + 0.05 * fall**2 + canvas.rng.normal(0, 0.003, 9)
            canvas.ribbon(x, 0, spine, np.linspace(0.026, 0.006, 9), canvas.pick([dark, green, leaf, leaf], 8), 0.45)
