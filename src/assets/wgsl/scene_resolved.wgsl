// On GL wgpu lets no shader read samples, so the driver has averaged them.

@group(1) @binding(0) var scene_resolved: texture_2d<f32>;

fn scene_at(pixel: vec2i) -> vec4f {
    return textureLoad(scene_resolved, pixel, 0);
}
