// Stands in for resolve.wgsl on GL, where wgpu lets no shader read samples: the driver has
// averaged them, and this puts the result in its place.

@group(1) @binding(0) var resolved: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) rect: vec4f) -> Placed {
    return placed(rect, index);
}

@fragment
fn fragment(in: Placed) -> @location(0) vec4f {
    return textureLoad(resolved, vec2i(in.position.xy - in.origin), 0);
}
