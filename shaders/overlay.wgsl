// Text and rounded panels, blended over the board.

@group(1) @binding(0) var glyphs: texture_2d<f32>;

struct Quad {
    @location(0) rect: vec4f,
    // A glyph's top left in the atlas, or -1 for a panel; then a panel's radius and border width.
    @location(1) shape: vec4f,
    @location(2) fill: vec4f,
    @location(3) border: vec4f,
}

struct Covered {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) shape: vec4f,
    @location(2) @interpolate(flat, either) fill: vec4f,
    @location(3) @interpolate(flat, either) border: vec4f,
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Covered {
    let position = clip_position(corner(quad.rect, index), 0.0);
    return Covered(position, quad.rect, quad.shape, premultiplied(quad.fill), premultiplied(quad.border));
}

@fragment
fn fragment(in: Covered) -> @location(0) vec4f {
    let inside = in.position.xy - in.rect.xy;
    let ink = textureLoad(glyphs, vec2i(max(in.shape.xy, vec2f(0.0)) + inside), 0).r;

    let half_size = (in.rect.zw - in.rect.xy) * 0.5;
    let outside = box_distance(inside - half_size, half_size, in.shape.z);
    let is_border = saturate(outside + in.shape.w + 0.5) * saturate(in.shape.w);
    let panel = mix(in.fill, in.border, is_border) * saturate(0.5 - outside);

    return select(in.fill * ink, panel, in.shape.x < 0.0);
}
