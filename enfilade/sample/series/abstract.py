"""Colour fields, grids, discs, cut-outs and ribbons."""

from itertools import pairwise, product

import numpy as np

from enfilade.sample.canvas import Array, Canvas, Colour, mix, ramp

# Across, down and radius.
CAROUSEL = ((0.3, 0.3, 0.5), (0.78, 0.7, 0.38), (0.25, 0.8, 0.28), (0.78, 0.2, 0.2), (0.5, 0.52, 0.15))


def colour_field(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Two fields, three, or two with a narrow band between."""
    light, dark, lead, *others = colours
    inks = [others[0], canvas.pick([dark, dark, others[1]]), canvas.pick([light, others[2]])]
    cuts = ([canvas.between(0.52, 0.66)], [canvas.between(0.3, 0.42), canvas.between(0.56, 0.7)], [0.66, 0.76])[subject]
    layers: list[tuple[Colour, Array | float]] = [(lead, 1), (mix(lead, dark, 0.4), 0.3 + canvas.noise(3, 3) * 0.18)]
    shuffled = canvas.rng.permutation(inks[: len(cuts) + 1])
    from_sides = (0.445 - abs(canvas.x - 0.5)) * canvas.aspect
    for (top, bottom), ink in zip(pairwise([0.035, *cuts, 0.965]), shuffled, strict=True):
        inside = np.minimum(from_sides, np.minimum(canvas.y - top, bottom - canvas.y) - 0.014)
        inside = inside + canvas.noise(3, 4, 2) * 0.003 + canvas.noise(50, 60, 2) * 0.0018
        layers += [
            (mix(ink, lead, 0.4), ramp(inside, -0.02, 0.012) * 0.6),
            (ink, ramp(inside, -0.004, 0.02) * (0.86 + canvas.noise(5, 2, 5) * 0.07)),
            (mix(ink, light, 0.3), ramp(inside, 0, 0.16) * ramp(canvas.noise(2, 2), -1, 2) * 0.5),
        ]
    canvas.glaze(*layers)


def grid(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Glowing, tiled, or with roofs."""
    light, dark, *inks = colours
    rows = int(canvas.rng.integers(8, 13))
    columns = round(rows * canvas.aspect)
    x, y = (np.cumsum([0, *canvas.rng.uniform(0.6, 1.4, count)]) for count in (columns, rows))
    x, y = (0.03 + 0.94 * line for line in np.meshgrid(x / x[-1], y / y[-1]))
    x, y = x + canvas.rng.normal(0, 0.003, x.shape), y + canvas.rng.normal(0, 0.004, y.shape)
    canvas.fill(dark if subject == 0 else light)
    for row, column in product(range(rows), range(columns)):
        corners = [row, row, row + 1, row + 1], [column, column + 1, column + 1, column]
        across, down = x[corners], y[corners]
        colour = mix(canvas.pick([inks[0], *inks], 7), light, canvas.rng.random() ** 3 * 0.8)
        if subject == 0:
            colour = mix(colour, dark, min(np.hypot(across[0] - 0.46, down[0] - 0.46) ** 1.5 * 2.3, 0.85))
        if subject == 1:
            across, down = mix(across, across.mean(), 0.09), mix(down, down.mean(), 0.09)
        canvas.shape(across, down, colour)
        if subject == 2 and (luck := canvas.rng.random()) < 0.45:
            roof = [across[3], across[:2].mean(), across[2]], [down[3], down[0], down[2]]
            if luck < 0.3:
                canvas.shape(*roof, canvas.pick([dark, light, *inks], 6))
            else:
                radius = min(np.ptp(across) * canvas.aspect, np.ptp(down)) * 0.33
                canvas.ellipse(across.mean(), down.mean(), radius, canvas.pick([dark, light]))


def discs(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """One disc, five scattered, or three in line."""
    light, _, lead, *_ = colours
    canvas.fill(lead)
    slant, quarter = np.exp(1j * canvas.between(-0.6, 0.6)), np.exp(1j * np.linspace(0, np.pi / 2, 28))
    for turn in range(4):
        canvas.outline(0.5, 0.5, np.append(quarter, 0) * 2 * slant * 1j**turn, mix(colours[2 + turn], light, 0.25))
    scattered = [(x + canvas.between(-0.1, 0.1), y + canvas.between(-0.1, 0.1), radius) for x, y, radius in CAROUSEL]
    column = [
        (0.5 - step * 0.3 * slant.imag / canvas.aspect, 0.5 + step * 0.3 * slant.real, size)
        for step, size in ((-1, 0.36), (1, 0.36), (0, 0.24))
    ]
    for x, y, radius in ([(0.5, 0.5, 0.46 * min(canvas.aspect, 1))], scattered, column)[subject]:
        rings = int(4 + radius * 8)
        for ring in range(rings, 0, -1):
            inks = canvas.rng.permutation(colours)
            for turn in range(4):
                ink = canvas.vary(inks[turn if subject < 2 else turn // 2], 4)
                canvas.outline(x, y, np.append(quarter, 0) * radius * ring / rings * slant * 1j**turn, ink)


def cut_outs(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """One frond, two rows, or one row."""
    light, dark, *inks = colours
    canvas.fill(light)
    rows = (1, 2, 1)[subject]
    columns = max(round((0, 2.4, 2.2)[subject] * canvas.aspect), 1)
    for row, column in product(range(rows), range(columns)):
        x, y = 0.04 + 0.92 * (column + 0.5) / columns, 0.04 + 0.92 * (row + 0.5) / rows
        half = complex(0.45 * canvas.aspect / columns, 0.45 / rows)
        panel = np.array([-half, half.conjugate(), half, -half.conjugate()])
        ground = (row * 2 + column) % 4
        canvas.outline(x, y, panel + canvas.rng.normal(0, 0.006, 8).view(complex), inks[ground])
        ink = light if inks[ground].mean() < 135 else canvas.pick([dark, inks[0] if ground else dark])
        if subject == 0:
            centres = np.array([(0.26, 0.24), (0.74, 0.42), (0.28, 0.74)])
            for across, down in centres + canvas.rng.uniform(-0.05, 0.05, (3, 2)):
                canvas.ellipse(across, down, canvas.between(0.07, 0.13), canvas.pick(inks[1:]))
        _frond(canvas, x, y + half.imag * 0.88, half.imag * 1.5, half.real * 0.8, ink)


def _frond(canvas: Canvas, x: float, y: float, height: float, reach: float, ink: Colour) -> None:
    along = np.linspace(0, 1, 22)
    stem = height * (np.sin(along * 4 + canvas.between(0, 6)) * 0.04 - 1j * along)
    canvas.ribbon(x, y, stem, height * (0.035 + 0.02 * np.sin(along * 3)), ink)
    finger = 0.4 + 0.75 * np.sin(along * 1.75) ** 3
    spacing = int(canvas.rng.integers(3, 6))
    for joint, side in [*product(range(2, 20, spacing), (-1, 1)), (19, 0)]:
        span = min(reach, height * 0.5) * np.sin(0.8 + joint / 11)
        length = span * canvas.between(0.85, 1.15) if side else height * 0.2
        heading = -np.pi / 2 + side * (1.75 - joint / 26 - along * canvas.between(0.6, 0.75)) + np.sin(along * 6) * 0.2
        spine = stem[joint] + np.cumsum(np.exp(1j * heading)) * length / 22
        widths = finger * min(height * 0.024 * spacing, reach * 0.36)
        canvas.ribbon(x, y, spine, widths, ink)
        canvas.ellipse(x + spine[-1].real / canvas.aspect, y + spine[-1].imag, widths[-1] / 2, ink)


def currents(canvas: Canvas, colours: list[Colour], subject: int) -> None:
    """Across, in rings, or downwards."""
    light, dark, *inks = colours
    canvas.fill(dark if subject == 1 else light)
    along = np.linspace(0, 1, 160)
    swell, turn = canvas.line_noise(2, 1, 160), canvas.line_noise(2, 1, 160)
    edges = np.cumsum(canvas.rng.choice([1, 1, 2, 4], 44)).astype(float)
    edges /= edges[-1]
    eye = complex(canvas.between(-0.2, 0.2), canvas.between(-0.15, 0.15))
    for first, last in pairwise(edges.tolist()):
        lane = np.array([[first + 0.0015], [last - 0.0015]])
        if subject == 1:
            sides = eye + lane * 1.1 * np.exp(2j * np.pi * along) * (1 + 0.07 * np.sin(along * 6 * np.pi + lane * 7))
        else:
            waves = 0.12 * (swell * np.cos(lane * 5) + turn * np.sin(lane * 5))
            sides = ((along - 0.5) * 2 + 1j * (lane * 2 - 1 + waves)) * (1j if subject else 1)
        stops = np.unique([0, 159, *canvas.rng.integers(0, 160, int(0.12 / (last - first)) + 2)])
        for start, stop in pairwise(stops.tolist()):
            piece = sides[:, start : stop + 1]
            colour = canvas.pick([inks[0], inks[0], inks[1], *colours], 4)
            canvas.outline(0.5, 0.5, np.concatenate([piece[0], piece[1, ::-1]]), colour)
