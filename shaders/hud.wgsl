// Text and rounded panels, blended over the frame.

@group(1) @binding(0) var glyphs: texture_2d<f32>;

struct Quad {
    // Left, top, right and bottom, in pixels.
    @location(0) rect: vec4f,
    // A glyph's top left in the atlas, or -1 for a panel.
    @location(1) atlas_corner: vec2f,
    @location(2) radius: f32,
    @location(3) border_width: f32,
    @location(4) fill: vec4f,
    @location(5) border: vec4f,
    // Pixels to the right for each pixel down, around its middle.
    @location(6) slant: f32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) corner_radius_and_width: vec4f,
    @location(2) @interpolate(flat, either) fill: vec4f,
    @location(3) @interpolate(flat, either) border: vec4f,
    @location(4) @interpolate(flat, either) slant: f32,
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

// The distance from a rounded box at the origin; negative inside.
fn box_distance(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half_size + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let lean = vec2f(abs(quad.slant) * (quad.rect.w - quad.rect.y) * 0.5, 0.0);
    let is_far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let corner = select(quad.rect.xy - lean, quad.rect.zw + lean, is_far);
    return Fragment(
        clip_position(corner, 0.0),
        quad.rect,
        vec4f(quad.atlas_corner, quad.radius, quad.border_width),
        premultiplied(quad.fill),
        premultiplied(quad.border),
        quad.slant,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let inside = in.pixel.xy - in.rect.xy;
    let atlas_corner = in.corner_radius_and_width.xy;
    let ink = textureLoad(glyphs, vec2i(max(atlas_corner, vec2f(0.0)) + inside), 0).r;

    let half_size = (in.rect.zw - in.rect.xy) * 0.5;
    let from_middle = inside - half_size;
    let upright = from_middle - vec2f(in.slant * from_middle.y, 0.0);
    let outside = box_distance(upright, half_size, in.corner_radius_and_width.z);
    let border_width = in.corner_radius_and_width.w;
    let is_border = saturate(outside + border_width + 0.5) * saturate(border_width);
    let panel = mix(in.fill, in.border, is_border) * saturate(0.5 - outside);

    return select(in.fill * ink, panel, atlas_corner.x < 0.0);
}
