"""Models every piece and saves assets/stickochet.blend and assets/drunk_sim.blend.

    blender --background --python-exit-code 1 --python scripts/blender/model.py

One tile is one unit, Z is up, and colours are painted on the vertices. Pieces that the game
colours itself are white.
"""

import sys
from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, exp, pi, radians, sin, tau
from pathlib import Path

import bmesh
import bpy
from mathutils import Matrix, Vector

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))

from shapes import (
    UP,
    Solid,
    dome,
    edge,
    ellipse,
    flat,
    loft,
    pillow,
    rectangle,
    rounded,
    skin,
    stroke,
)

WHITE, INK, BLUE, PINK, GOOP = "FFFFFF", "2F3358", "7FC4F5", "FF8FA3", "86DDB0"
# The robot leans back, since the board is seen from almost straight above.
LEAN = radians(-27)
GROUND = -0.22
# Neighbouring pieces of the path overlap a little, so that no crack opens between them.
HALF_TILE = 0.503


def floor() -> Solid:
    """One sheet with no overlap, like `pit`, which lets the game draw it with nothing under it."""
    steps, depth = 3, -0.04
    outline = rectangle(0.489, 0.487, 0.07, steps)
    profile = [(0, depth, 0.45, "EFE9F2"), (0.034, 0, pi / 2, WHITE)]
    hole = [at + UP * depth for at, _ in outline]
    return loft(outline, profile) + surround(hole, "A9A0D8")


def surround(hole: Sequence[Vector], colour: str) -> Solid:
    """The rest of a tile, around a level outline that has equally many points at each corner."""
    corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    points = [*hole, *(Vector((x, y, hole[0].z)) for x, y in corners)]
    per_corner = len(hole) // 4
    faces = []
    for side in range(4):
        corner, next_corner = len(hole) + side, len(hole) + (side + 1) % 4
        first, last = side * per_corner, (side + 1) * per_corner - 1
        faces += [[corner, at + 1, at] for at in range(first, last)]
        faces.append([corner, next_corner, (last + 1) % len(hole), last])
    return Solid(points, [UP] * len(points), [colour] * len(points), faces)


def pit() -> Solid:
    """A black tile with a line along two sides. Thin faces cost far more than their area."""
    across, up = [-0.5, 0.476, 0.5], [-0.5, -0.476, 0.5]
    solid = Solid()
    for (left, right), (low, high) in product(pairwise(across), pairwise(up)):
        colour = "000000" if (left, high) == (-0.5, 0.5) else "3A3660"
        corners = [(left, low), (right, low), (right, high), (left, high)]
        solid += skin([[(Vector((x, y, 0)), UP, colour) for x, y in corners]])
    return solid


def wall() -> Solid:
    colour = "A79EE6"
    return loft(
        rectangle(0.462, 0.455, 0.15, 5), [(0, -0.05, 0, colour), *edge(0.13, 0.36, 3, colour)]
    )


def rim(width: float, top: float, colour: str) -> dict[str, Solid]:
    """A straight rim one unit long, and its corner, which turns from +X to +Y around the origin."""
    rounding = edge(width * 0.42, top, 4 if width > 0.2 else 2, colour)
    outer = [(0.0, GROUND, 0.0, colour), *rounding]
    inner = [(width - inset, z, pi - tilt, colour) for inset, z, tilt, _ in reversed(rounding)]
    section = [*outer, *inner, (width, -0.06, pi, colour)]

    def swept(stations: Sequence[tuple[Vector, Vector]]) -> Solid:
        rings = [
            [
                (at + out * (width - inset) + UP * z, out * cos(t) + UP * sin(t), colour)
                for at, out in stations
            ]
            for inset, z, t, _ in section
        ]
        return skin(rings, closed=False)

    north = Vector((0, 1, 0))
    turns = [Vector((cos(pi / 14 * step), sin(pi / 14 * step), 0)) for step in range(-1, 9)]
    return {
        "Rim": swept([(Vector((0.5, 0, 0)), north), (Vector((-0.5, 0, 0)), north)]),
        "Rim-Corner": swept([(Vector(), out) for out in turns[1:-1]]),
    }


def star_outline() -> list[tuple[Vector, Vector]]:
    corners = []
    for point in range(10):
        reach, radius = [(0.43, 0.048), (0.185, 0.045)][point % 2]
        corners.append(
            (-sin(tau * point / 10) * reach, cos(tau * point / 10) * reach - 0.02, radius)
        )
    return rounded(corners, 3)


def star() -> Solid:
    rings = [(0.9, 0.07, 0), (1, 0.13, 0), (0.9, 0.19, 0), (0.55, 0.26, 0.05), (0.15, 0.3, 0.4)]
    return pillow([at for at, _ in star_outline()], rings, "FFD45E")


def heart() -> Solid:
    lobe = [
        Vector((0.135 + 0.17 * cos(a), 0.09 + 0.17 * sin(a), 0))
        for a in map(radians, range(-40, 125, 20))
    ]
    tip = [Vector((0.035, -0.262, 0)), Vector((0.1, -0.2, 0)), Vector((0.19, -0.108, 0))]
    right = [*tip, *lobe, Vector((0.016, 0.208, 0))]
    left = [Vector((-at.x, at.y, 0)) for at in reversed(right)]
    points = [Vector((0, -0.278, 0)), *right, *left]
    rings = [
        (0.9, 0.08, 0),
        (1, 0.15, 0),
        (0.93, 0.22, 0),
        (0.72, 0.28, 0.1),
        (0.42, 0.32, 0.4),
        (0.1, 0.335, 1),
    ]
    return pillow(points, rings, PINK)


def goop() -> Solid:
    def reach(angle: float) -> float:
        lobes = [(0.1, 0.15), (1.35, 0.07), (2.45, 0.14), (3.6, 0.08), (4.85, 0.13)]
        return 0.25 + sum(size * exp(9 * (cos(angle - at) - 1)) for at, size in lobes)

    angles = [tau * step / 45 for step in range(45)]
    points = [Vector((cos(angle), sin(angle), 0)) * reach(angle) for angle in angles]
    rings = [
        (1, 0.0, 0),
        (0.97, 0.045, 0),
        (0.86, 0.085, 0.05),
        (0.62, 0.11, 0.4),
        (0.25, 0.118, 1),
    ]
    bubbles = [(0.075, (0.08, 0.06, 0.1), "A6EAC6"), (0.045, (-0.13, -0.07, 0.1), "A6EAC6")]
    bubbles.append((0.052, (0.29, -0.27, 0.005), GOOP))
    return sum(
        (dome(r, 12, 0, 2, c).moved(*at) for r, at, c in bubbles), pillow(points, rings, GOOP)
    )


def goop_grip() -> Solid:
    """The collar that goop closes around the robot. It reaches past the treads, to be seen."""
    angles = [tau * step / 48 for step in range(48)]

    def reach(angle: float) -> float:
        boxy: float = (abs(cos(angle)) ** 3 + abs(sin(angle)) ** 3) ** (-1 / 3)
        return boxy * (0.455 + 0.024 * cos(7 * angle + 0.6) + 0.012 * cos(3 * angle))

    points = [Vector((cos(angle), sin(angle), 0)) * reach(angle) for angle in angles]
    rings = [(1, 0.0, 0), (0.975, 0.05, 0), (0.89, 0.105, 0), (0.7, 0.135, 0.2)]
    return pillow(points, rings, GOOP)


def goop_drips() -> Solid:
    """The drops that have run off goop that melts."""
    drops = [(0.72, 0.36, 0.075), (0.78, 0.5, 0.04), (1.95, 0.37, 0.06), (3.0, 0.36, 0.07)]
    drops += [(4.1, 0.38, 0.065), (3.98, 0.51, 0.036), (5.5, 0.5, 0.045), (2.4, 0.5, 0.04)]
    domes = (dome(r, 10, 0, 2, GOOP).moved(cos(a) * far, sin(a) * far, 0) for a, far, r in drops)
    return sum(domes, Solid())


def robot() -> dict[str, Solid]:
    """The body, and the parts that move on it or stand in for each other."""

    def on_face(part: Solid, out: float) -> Solid:
        return part.turned("X", pi / 2).moved(0, -0.25 - out, 0.3)

    def eyes(right: Solid, left: Solid | None = None) -> Solid:
        return on_face(right.moved(0.092, 0, 0) + (left or right).moved(-0.092, 0, 0), 0.035)

    chin = [(0.04, 0.035, -0.7, BLUE), (0, 0.12, 0, BLUE)]
    # Leaning brings its top into the outline.
    body = loft(rectangle(0.305, 0.25, 0.15, 4), [*chin, *edge(0.145, 0.64, 4, BLUE)], 0.003)
    visor = loft(
        rectangle(0.225, 0.145, 0.095, 4), [(0, -0.01, 0.3, INK), (0.02, 0.02, pi / 2, INK)]
    )
    tread = loft(
        rectangle(0.068, 0.27, 0.066, 3), [(0, 0, 0, "585C9E"), *edge(0.06, 0.24, 2, "585C9E")]
    )
    stalk = loft(ellipse(0.018, 0.018, 6), [(0, 0.62, 0, INK), (0, 0.84, 0, INK)])
    arch = [(0.05 * cos(a), 0.06 * sin(a) - 0.025) for a in map(radians, range(0, 181, 30))]
    spiral = [(0.0046 * n * cos(n * 0.62), 0.0046 * n * sin(n * 0.62)) for n in range(2, 16)]
    small = flat(ellipse(0.036, 0.042, 12), 0, WHITE).moved(0, -0.035, 0)
    brows = [
        stroke([(-0.04 * side, 0.078), (0.052 * side, 0.036)], 0.026, WHITE) for side in (1, -1)
    ]
    leaning = {
        "Player": body + on_face(visor, 0),
        "Player-Antenna": stalk + dome(0.064, 12, -0.9, 4, PINK).turned("X", 0.9).moved(0, 0, 0.87),
        "Player-Eyes": eyes(flat(ellipse(0.047, 0.07, 14), 0, WHITE)),
        "Player-Pleased": eyes(stroke(arch, 0.036, WHITE)),
        "Player-Dizzy": eyes(stroke(spiral, 0.024, WHITE)),
        "Player-Worried": eyes(small + brows[0], small + brows[1]),
    }
    parts = {name: part.turned("X", LEAN).moved(0, -0.17, 0.06) for name, part in leaning.items()}
    parts["Player"] += tread.moved(0.325, -0.04, 0) + tread.moved(-0.325, -0.04, 0)
    return parts


def ribbon(arms: str) -> Solid:
    """A piece of Drunk Sim's path with arms to some of south, east, north and west."""
    half = 0.215
    corners: list[tuple[float, float, float]] = []
    for index, side in enumerate("SENW"):
        has_next = "SENW"[(index + 1) % 4] in arms
        points = [(-half, -HALF_TILE, 0.0), (half, -HALF_TILE, 0.0)] if side in arms else []
        if (side in arms) == has_next:
            points.append((half, -half, 0.03 if has_next else 0.11))
        turn = Matrix.Rotation(index * pi / 2, 2)
        for x, y, radius in points:
            turned = turn @ Vector((x, y))
            corners.append((turned.x, turned.y, radius))
    solid = loft(rounded(corners, 3), [(0, 0, 0, "C4C4D6"), *edge(0.06, 0.5, 1, WHITE)])

    def is_in_neighbour(face: list[int]) -> bool:
        points = [solid.points[at] for at in face]
        return any(
            all(side * point[axis] > 0.5 for point in points) for axis in (0, 1) for side in (1, -1)
        )

    solid.faces = [face for face in solid.faces if not is_in_neighbour(face)]
    return solid


def marks() -> dict[str, Solid]:
    """Hints, routes and the editor's cursor."""
    shaft = [(-0.2, -0.075, 0.04), (0.0, -0.075, 0.01), (0.0, -0.25, 0.035), (0.27, 0, 0.05)]
    arrow = rounded([*shaft, *[(x, -y, radius) for x, y, radius in reversed(shaft[:-1])]], 3)
    around = rectangle(0.5, 0.5, 0.14, 4)
    cursor = skin([[(at - out * inset, UP, WHITE) for at, out in around] for inset in (0, 0.055)])
    cursor.faces.pop()
    bar = stroke([(-0.2, 0), (0.2, 0)], 0.09, WHITE)
    return {
        "Arrow": loft(arrow, [(0, 0, 0, WHITE), *edge(0.03, 0.09, 2, WHITE)]),
        "Dot": dome(0.5, 12, -0.5, 3, WHITE),
        "Frame": cursor,
        "Cross": bar.turned("Z", pi / 4) + bar.turned("Z", -pi / 4),
    }


def stickochet() -> dict[str, Solid]:
    pad = loft(ellipse(0.43, 0.43, 36), [(0, 0, 0.5, "FFD3DA"), (0.025, 0.018, pi / 2, "FFD3DA")])
    return {
        "Floor": floor(),
        "Wall": wall(),
        "Goop": goop(),
        "Goop-Grip": goop_grip(),
        "Goop-Drips": goop_drips(),
        "Checkpoint": star(),
        "CheckpointCollected": flat(star_outline(), 0.008, "F3DDB0").scaled(0.85),
        "Goal": heart(),
        "Goal-Pad": pad,
        **rim(0.3, 0.17, "C9C1F2"),
        **robot(),
        **marks(),
    }


def drunk_sim() -> dict[str, Solid]:
    pieces = {"+": "SENW", "T": "SEW", "L": "SE", "I": "SN", "End": "S"}
    return {
        "Floor": pit(),
        "Goal": star().scaled(0.92),
        **{name: ribbon(arms) for name, arms in pieces.items()},
        **rim(0.13, 0.06, "3A3660"),
        **{name: part.scaled(0.76) for name, part in robot().items()},
    }


def cut_caps(mesh: bpy.types.Mesh) -> None:
    """Cuts polygons into fat triangles. Slivers have far more edge, and edges are what costs."""
    editable = bmesh.new()
    editable.from_mesh(mesh)
    bmesh.ops.triangulate(editable, faces=editable.faces[:], ngon_method="BEAUTY")
    editable.to_mesh(mesh)
    editable.free()


def save(pieces: dict[str, Solid], path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.preferences.filepaths.save_version = 0
    places: dict[str, tuple[int, int, int]] = {}
    for name, solid in pieces.items():
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(solid.points, [], solid.faces)
        cut_caps(mesh)
        mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
        if hasattr(mesh, "use_auto_smooth"):  # Blender 4.1 dropped the switch.
            mesh.use_auto_smooth, mesh.auto_smooth_angle = True, pi
        mesh.normals_split_custom_set_from_vertices(solid.normals)
        paint = mesh.color_attributes.new("Col", "BYTE_COLOR", "POINT")
        for spot, colour in zip(paint.data, solid.colours, strict=True):
            spot.color_srgb = [channel / 255 for channel in bytes.fromhex(colour)] + [1]
        mesh.color_attributes.active_color = paint
        piece = bpy.data.objects.new(name, mesh)
        # A part, such as Player-Eyes, shares the tile of its whole.
        piece.location = places.setdefault(
            name.split("-")[0], (len(places) % 4 * 2, len(places) // 4 * 2, 0)
        )
        bpy.context.scene.collection.objects.link(piece)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True)


if __name__ == "__main__":
    assets = Path(__file__).resolve().parents[2] / "assets"
    save(stickochet(), assets / "stickochet.blend")
    save(drunk_sim(), assets / "drunk_sim.blend")
