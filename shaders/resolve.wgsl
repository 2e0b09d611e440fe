// Averages a patch's samples into its place. The driver's own resolve would take a pass of its
// own, and would cover the patch's unused margin too.

@group(1) @binding(0) var samples: texture_multisampled_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) rect: vec4f) -> Placed {
    return placed(rect, index);
}

@fragment
fn fragment(in: Placed) -> @location(0) vec4f {
    let at = vec2i(in.position.xy - in.origin);
    let sum = textureLoad(samples, at, 0) + textureLoad(samples, at, 1)
        + textureLoad(samples, at, 2) + textureLoad(samples, at, 3);
    return sum * 0.25;
}
