// Draws the finished frame on surfaces that take no plain copy.

@group(1) @binding(0) var frame: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return clip_position(corner(vec4f(vec2f(0.0), globals.size), index), 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(textureLoad(frame, vec2i(position.xy), 0).rgb, 1.0);
}

// Our colours are sRGB already, so for a surface that encodes them they are decoded first.
@fragment
fn fragment_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(frame, vec2i(position.xy), 0).rgb;
    let curved = pow((color + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, color / 12.92, color <= vec3f(0.04045)), 1.0);
}
