"""Writes the open .blend file's meshes to the OBJ file named last. Run by scripts/export-obj."""

import sys

import bmesh
import bpy


def keep_colour_edges(mesh: bpy.types.Mesh) -> None:
    """OBJ has one colour a vertex, so faces painted differently must not share vertices."""
    editable = bmesh.new()
    editable.from_mesh(mesh)
    paint = editable.loops.layers.color.active
    if paint is not None:

        def colours_at(vertex: bmesh.types.BMVert) -> set[tuple[float, ...]]:
            return {tuple(loop[paint]) for loop in vertex.link_loops}

        seams = [
            edge for edge in editable.edges if any(len(colours_at(end)) > 1 for end in edge.verts)
        ]
        bmesh.ops.split_edges(editable, edges=seams)
        editable.to_mesh(mesh)
    editable.free()


if __name__ == "__main__":
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for each in bpy.data.meshes:
        keep_colour_edges(each)
    unpainted = [each for each in bpy.data.meshes if not each.color_attributes]
    needs_materials = any(each.materials for each in unpainted)
    bpy.ops.wm.obj_export(
        filepath=sys.argv[-1],
        export_colors=True,
        export_uv=needs_materials,
        export_materials=needs_materials,
    )
