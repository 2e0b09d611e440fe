// Draws the frame and the cards on surfaces that take no plain copy. No look changes this.

@group(1) @binding(0) var picture: texture_2d<f32>;

struct Sheet {
    // Left, top, right and bottom, as shares of the window.
    @location(0) rect: vec4f,
    // The pixel of the picture's top left.
    @location(1) origin: vec2f,
    // Mixed in by its alpha, to mark what was repainted.
    @location(2) highlight: vec4f,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) origin: vec2f,
    @location(1) @interpolate(flat, either) highlight: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, sheet: Sheet) -> Fragment {
    let corner = select(sheet.rect.xy, sheet.rect.zw, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    let clip = vec4f(corner * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    return Fragment(clip, sheet.origin, sheet.highlight);
}

fn color(in: Fragment) -> vec3f {
    let own = textureLoad(picture, vec2i(in.pixel.xy - in.origin), 0).rgb;
    return mix(own, in.highlight.rgb, in.highlight.a);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(color(in), 1.0);
}

// Our colours are sRGB already, so for a surface that encodes them they are decoded first.
@fragment
fn fragment_linear(in: Fragment) -> @location(0) vec4f {
    let encoded = color(in);
    let curved = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, encoded / 12.92, encoded <= vec3f(0.04045)), 1.0);
}
