//! Scene items as the shaders take them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wgpu::{VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::Area;
use crate::assets::Vertex;
use crate::scene::{Camera, Color, Model, Panel, Rect, SHADOW_SLOPE, SHEAR, Shadow};

/// The heights that the board's alpha channel can tell apart.
pub const HEIGHTS: [f32; 2] = [-0.3, 1.2];
/// The width of a penumbra at no height, and for each unit of height.
const SOFTNESS: Vec2 = Vec2::new(0.06, 0.3);

const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &[VertexAttribute],
) -> VertexBufferLayout<'_> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

pub const VERTEX_LAYOUT: VertexBufferLayout = layout::<Vertex>(
    VertexStepMode::Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
);

/// resolve.wgsl takes only the corners of a rectangle.
pub const PATCH_LAYOUT: VertexBufferLayout =
    layout::<[f32; 4]>(VertexStepMode::Instance, &vertex_attr_array![0 => Float32x4]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    shear: Vec3,
    padding: f32,
    size: Vec2,
    shadow_slope: Vec2,
    heights: [f32; 2],
    end_padding: [f32; 2],
}

impl Globals {
    pub fn new(size: Vec2) -> Globals {
        Globals {
            shear: SHEAR,
            size,
            shadow_slope: SHADOW_SLOPE,
            heights: HEIGHTS,
            ..Zeroable::zeroed()
        }
    }
}

fn camera(camera: Camera) -> Vec3 {
    camera.origin.extend(camera.scale)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshInstance {
    transform: [f32; 12],
    camera: Vec3,
    tint: Vec3,
    tint_slope: Vec3,
    gloss: f32,
    least_alpha: f32,
}

impl MeshInstance {
    pub const LAYOUT: VertexBufferLayout<'static> = layout::<Self>(
        VertexStepMode::Instance,
        &vertex_attr_array![
            3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3,
            7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Float32x2
        ],
    );

    pub fn new(model: &Model, is_actor: bool) -> MeshInstance {
        let Model { tint, tint_slope, gloss, .. } = *model;
        let transform = model.transform.to_cols_array();
        MeshInstance {
            transform,
            camera: camera(model.camera),
            tint,
            tint_slope,
            gloss,
            least_alpha: f32::from(is_actor),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ShadowInstance {
    rect: [f32; 4],
    camera: Vec3,
    radius: f32,
    center: Vec2,
    half_size: Vec2,
    floor_bottom_top_strength: [f32; 4],
    softness: Vec2,
}

impl ShadowInstance {
    pub const LAYOUT: VertexBufferLayout<'static> = layout::<Self>(
        VertexStepMode::Instance,
        &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x2],
    );

    /// The instance, and the pixels that it can darken.
    pub fn new(shadow: &Shadow) -> (ShadowInstance, Area) {
        let Shadow { center, half_size, radius, floor, bottom, top, strength, .. } = *shadow;
        let footprint = |center: Vec3, margin: f32| {
            let half = half_size + margin;
            Area::covering(
                shadow.camera.bounds(center, [Vec3::X * half.x, Vec3::Y * half.y, Vec3::ZERO]),
            )
        };
        let penumbra = SOFTNESS.x + SOFTNESS.y * (top - floor);
        let fallen = SHADOW_SLOPE * ((top - floor) * 0.7 + (bottom - floor).max(0.0) * 0.3);
        let area = footprint(center.extend(floor), penumbra)
            .union(footprint((center + fallen).extend(floor), penumbra))
            .union(footprint(center.extend(top), SOFTNESS.x));
        let instance = ShadowInstance {
            rect: area.corners(),
            camera: camera(shadow.camera),
            radius,
            center,
            half_size,
            floor_bottom_top_strength: [floor, bottom, top, strength],
            softness: SOFTNESS,
        };
        (instance, area)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    rect: [Vec2; 2],
    atlas_corner: Vec2,
    radius: f32,
    border_width: f32,
    fill: [u8; 4],
    border: [u8; 4],
}

impl Quad {
    pub const LAYOUT: VertexBufferLayout<'static> = layout::<Self>(
        VertexStepMode::Instance,
        &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Unorm8x4],
    );

    /// Edges go to whole pixels, to be crisp.
    pub fn panel(panel: &Panel) -> Quad {
        let (min, max) = (panel.rect.min.round(), panel.rect.max.round());
        Quad {
            rect: [min, max],
            atlas_corner: Vec2::NEG_ONE,
            radius: panel.radius.min((max - min).min_element() / 2.0),
            border_width: panel.border_width,
            fill: panel.fill.0,
            border: panel.border.0,
        }
    }

    pub fn glyph(rect: Rect, atlas_corner: Vec2, color: Color) -> Quad {
        Quad { rect: [rect.min, rect.max], atlas_corner, fill: color.0, ..Zeroable::zeroed() }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn globals_lie_where_the_shaders_are_checked_to_have_them() {
        let in_rust = [
            ("shear", offset_of!(Globals, shear)),
            ("size", offset_of!(Globals, size)),
            ("shadow_slope", offset_of!(Globals, shadow_slope)),
            ("heights", offset_of!(Globals, heights)),
        ];
        assert_eq!(
            in_rust.map(|(name, offset)| (name, offset as u32)),
            crate::render::wgsl::GLOBALS
        );
    }
}
