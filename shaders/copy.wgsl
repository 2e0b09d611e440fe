// Lays a patch of actors over the frame, and draws the frame on surfaces that take no plain copy.

@group(1) @binding(0) var source: texture_2d<f32>;

struct Copied {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) origin: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) rect: vec4f) -> Copied {
    return Copied(clip_position(corner(rect, index), 0.0), rect.xy);
}

fn source_pixel(in: Copied) -> vec4f {
    return textureLoad(source, vec2i(in.position.xy - in.origin), 0);
}

@fragment
fn fragment(in: Copied) -> @location(0) vec4f {
    return source_pixel(in);
}

@fragment
fn fragment_opaque(in: Copied) -> @location(0) vec4f {
    return vec4f(source_pixel(in).rgb, 1.0);
}

// Our colours are sRGB already, so for a surface that encodes them they are decoded first.
@fragment
fn fragment_linear(in: Copied) -> @location(0) vec4f {
    let color = source_pixel(in).rgb;
    let curved = pow((color + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, color / 12.92, color <= vec3f(0.04045)), 1.0);
}
