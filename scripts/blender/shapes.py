"""Geometry for the game's pieces: outlines, and the solids lofted from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import atan2, copysign, cos, pi, sin, tan, tau

from mathutils import Matrix, Vector

UP = Vector((0, 0, 1))
# Points anticlockwise, each with the direction in which the surface faces there.
Outline = list[tuple[Vector, Vector]]
# Rings from the bottom up: distance in from the outline, height, tilt of the normal, colour.
Profile = list[tuple[float, float, float, str]]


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


def skin(rings: Sequence[Sequence[tuple[Vector, Vector, str]]], closed: bool = True) -> Solid:
    """Joins each ring to the next, and caps the last if the rings are closed."""
    solid = Solid()
    for point, normal, colour in (vertex for ring in rings for vertex in ring):
        solid.points.append(point)
        solid.normals.append(normal)
        solid.colours.append(colour)
    count = len(rings[0])
    for below in range(0, len(solid.points) - count, count):
        for at in range(count if closed else count - 1):
            after = (at + 1) % count
            solid.faces.append(
                [below + at, below + after, below + count + after, below + count + at]
            )
    if closed:
        solid.faces.append(list(range(len(solid.points) - count, len(solid.points))))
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


def loft(outline: Outline, profile: Profile) -> Solid:
    return skin(
        [
            [
                (at - out * inset + UP * z, out * cos(tilt) + UP * sin(tilt), colour)
                for at, out in outline
            ]
            for inset, z, tilt, colour in profile
        ]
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
        ]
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
