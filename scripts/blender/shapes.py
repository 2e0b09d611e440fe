"""Geometry for the game's pieces: outlines, and the solids lofted from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import atan2, copysign, cos, pi, sin, tan, tau

from mathutils import Matrix, Vector

UP = Vector((0, 0, 1))
# Points anticlockwise, each with the direction in which the surface faces there.
Outline = list[tuple[Vector, Vector]]
# Rings from the bottom up: distance in from the outline, height, tilt of the normal, colour.
Profile = list[tuple[float, float, float, str]]
# Points with their normals and colours.
Ring = Sequence[tuple[Vector, Vector, str]]
# How far a ring may stray from its points: one that can be seen as an outline, and one that cannot.
OUTLINE_SLACK, INNER_SLACK = 0.0015, 0.009


@dataclass
class Solid:
    """Vertices with an sRGB hex colour, and a normal where smoothing would not find it."""

    points: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    colours: list[str] = field(default_factory=list)
    faces: list[list[int]] = field(default_factory=list)

    def __add__(self, other: Solid) -> Solid:
        moved = [[index + len(self.points) for index in face] for face in other.faces]
        return Solid(
            self.points + other.points,
            self.normals + other.normals,
            self.colours + other.colours,
            self.faces + moved,
        )

    def transformed(self, matrix: Matrix) -> Solid:
        turn = matrix.to_3x3().inverted().transposed()
        normals = [(turn @ normal).normalized() for normal in self.normals]
        return Solid([matrix @ point for point in self.points], normals, self.colours, self.faces)

    def moved(self, x: float, y: float, z: float) -> Solid:
        return self.transformed(Matrix.Translation((x, y, z)))

    def turned(self, axis: str, angle: float) -> Solid:
        return self.transformed(Matrix.Rotation(angle, 4, axis))

    def scaled(self, factor: float) -> Solid:
        return self.transformed(Matrix.Scale(factor, 4))


def needed_points(ring: Ring, slack: float) -> list[int]:
    """The points of a closed ring that are left once those within `slack` of a chord are gone."""

    def stray(before: int, after: int) -> float:
        start, chord = ring[before][0], (ring[after][0] - ring[before][0]).normalized()
        between = range(before + 1, after if after > before else after + len(ring))
        return float(max((ring[at % len(ring)][0] - start).cross(chord).length for at in between))

    kept = list(range(len(ring)))
    while len(kept) > 4:
        error, at = min(
            (stray(kept[at - 1], kept[(at + 1) % len(kept)]), at) for at in range(len(kept))
        )
        if error >= slack:
            break
        del kept[at]
    return kept


def band(lower: Sequence[tuple[int, int]], upper: Sequence[tuple[int, int]]) -> list[list[int]]:
    """Triangles between two rows of (place along the ring, vertex)."""
    faces, low, high = [], 0, 0
    while low + 1 < len(lower) or high + 1 < len(upper):
        # Of the two edges that could come next, the one that runs less along the ring.
        is_lower_next = high + 1 == len(upper) or (
            low + 1 < len(lower)
            and abs(lower[low + 1][0] - upper[high][0]) <= abs(upper[high + 1][0] - lower[low][0])
        )
        if is_lower_next:
            faces.append([lower[low][1], lower[low + 1][1], upper[high][1]])
            low += 1
        else:
            faces.append([lower[low][1], upper[high + 1][1], upper[high][1]])
            high += 1
    return faces


def skin(rings: Sequence[Ring], closed: bool = True, slacks: Sequence[float] = ()) -> Solid:
    """Joins each ring to the next, and caps the last if the rings are closed."""
    solid, rows = Solid(), []
    for number, ring in enumerate(rings):
        places = needed_points(ring, slacks[number]) if slacks else list(range(len(ring)))
        row = [(place, len(solid.points) + at) for at, place in enumerate(places)]
        for point, normal, colour in (ring[place] for place in places):
            solid.points.append(point)
            solid.normals.append(normal)
            solid.colours.append(colour)
        rows.append([*row, (row[0][0] + len(ring), row[0][1])] if closed else row)
    for lower, upper in pairwise(rows):
        solid.faces += band(lower, upper)
    if closed:
        solid.faces.append([vertex for _, vertex in rows[-1][:-1]])
    return solid


def rounded(corners: Sequence[tuple[float, float, float]], steps: int) -> Outline:
    """A polygon of (x, y, radius) corners. With no radius, a corner faces along its longer edge."""
    outline: Outline = []
    points = [Vector((x, y, 0)) for x, y, _ in corners]
    for index, (point, (_, _, radius)) in enumerate(zip(points, corners, strict=True)):
        arriving = (point - points[index - 1]).normalized()
        leaving = (points[(index + 1) % len(points)] - point).normalized()
        if radius == 0:
            along = max(arriving, leaving, key=lambda edge: abs(edge.dot(point)))
            outline.append((point, along.cross(UP)))
            continue
        turn = atan2(arriving.cross(leaving).z, arriving.dot(leaving))
        bend = copysign(radius, turn)
        centre = point - arriving * radius * tan(abs(turn) / 2) - arriving.cross(UP) * bend
        for step in range(steps + 1):
            normal = Matrix.Rotation(turn * step / steps, 3, "Z") @ arriving.cross(UP)
            outline.append((centre + normal * bend, normal))
    return outline


def rectangle(half_x: float, half_y: float, radius: float, steps: int) -> Outline:
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return rounded([(x * half_x, y * half_y, radius) for x, y in signs], steps)


def ellipse(half_x: float, half_y: float, steps: int) -> Outline:
    normals = [
        Vector((cos(tau * step / steps), sin(tau * step / steps), 0)) for step in range(steps)
    ]
    return [(Vector((normal.x * half_x, normal.y * half_y, 0)), normal) for normal in normals]


def edge(radius: float, top: float, steps: int, colour: str) -> Profile:
    """A quarter round, from a vertical side to a level top."""
    tilts = [pi / 2 * step / steps for step in range(steps + 1)]
    return [(radius * (1 - cos(t)), top - radius * (1 - sin(t)), t, colour) for t in tilts]


def loft(outline: Outline, profile: Profile, inner_slack: float = INNER_SLACK) -> Solid:
    # A ring that faces mostly upwards is no outline, unless the solid starts with it.
    inner = [inner_slack if tilt > 0.7 else OUTLINE_SLACK for _, _, tilt, _ in profile[1:]]
    return skin(
        [
            [
                (at - out * inset + UP * z, out * cos(tilt) + UP * sin(tilt), colour)
                for at, out in outline
            ]
            for inset, z, tilt, colour in profile
        ],
        slacks=[0.0, *inner],
    )


def flat(outline: Outline, z: float, colour: str) -> Solid:
    return loft(outline, [(0, z, pi / 2, colour)])


def pillow(
    points: Sequence[Vector], rings: Sequence[tuple[float, float, float]], colour: str
) -> Solid:
    """Shrinks an outline towards the origin: each ring has a scale, a height and a roundness."""
    mean = sum(point.length for point in points) / len(points)
    return skin(
        [
            [
                (at.lerp(at.normalized() * mean, even) * scale + UP * z, Vector(), colour)
                for at in points
            ]
            for scale, z, even in rings
        ],
        slacks=[OUTLINE_SLACK if scale > 0.88 else INNER_SLACK for scale, _, _ in rings],
    )


def dome(radius: float, around: int, lowest: float, rings: int, colour: str) -> Solid:
    """A sphere from latitude `lowest` up."""
    tilts = [lowest + (pi * 0.44 - lowest) * ring / rings for ring in range(rings + 1)]
    profile = [(radius * (1 - cos(tilt)), radius * sin(tilt), tilt, colour) for tilt in tilts]
    return loft(ellipse(radius, radius, around), profile)


def stroke(path: Sequence[tuple[float, float]], width: float, colour: str) -> Solid:
    """A flat line with round ends."""
    points = [Vector((x, y, 0)) for x, y in path]
    left, right = [], []
    for index, point in enumerate(points):
        along = points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]
        side = along.normalized().cross(UP) * width / 2
        left.append((point - side, UP, colour))
        right.append((point + side, UP, colour))
    end = flat(ellipse(width / 2, width / 2, 10), 0, colour)
    return skin([right, left], closed=False) + end.moved(*points[0]) + end.moved(*points[-1])
