// The driver's own resolve would take a pass of its own, and always the whole window.

@group(1) @binding(0) var scene_samples: texture_multisampled_2d<f32>;

const SAMPLES = 4u;

// Written out, since software drivers do not unroll a loop.
fn scene_at(pixel: vec2i) -> vec4f {
    return (textureLoad(scene_samples, pixel, 0) + textureLoad(scene_samples, pixel, 1)
        + textureLoad(scene_samples, pixel, 2) + textureLoad(scene_samples, pixel, 3)) / f32(SAMPLES);
}
