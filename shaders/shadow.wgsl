// Soft shadows, multiplied over the board. Each caster is an upright rounded box, and
// each pixel finds its own place on the board from the height in the board's alpha.

// What full shadow multiplies a colour by.
const SHADE = vec3f(0.60, 0.55, 0.72);

@group(1) @binding(0) var heights: texture_2d<f32>;

struct Caster {
    // The pixels that the shadow can reach.
    @location(0) rect: vec4f,
    @location(1) camera_and_radius: vec4f,
    @location(2) center_and_half_size: vec4f,
    @location(3) floor_bottom_top_strength: vec4f,
    // The width of the penumbra at no height and for each unit of it.
    @location(4) softness: vec2f,
}

struct Shaded {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) camera_and_radius: vec4f,
    @location(1) @interpolate(flat, either) center_and_half_size: vec4f,
    @location(2) @interpolate(flat, either) floor_bottom_top_strength: vec4f,
    @location(3) @interpolate(flat, either) softness: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, caster: Caster) -> Shaded {
    return Shaded(
        clip_position(corner(caster.rect, index), 0.0),
        caster.camera_and_radius,
        caster.center_and_half_size,
        caster.floor_bottom_top_strength,
        caster.softness,
    );
}

// From 0 to 1 as `share` goes from 0 to 1, with level ends.
fn ease(share: f32) -> f32 {
    let t = saturate(share);
    return t * t * (3.0 - 2.0 * t);
}

@fragment
fn fragment(in: Shaded) -> @location(0) vec4f {
    let pixel = in.position.xy;
    let alpha = textureLoad(heights, vec2i(pixel), 0).a;
    let levels = in.floor_bottom_top_strength;
    let height = max(mix(globals.heights.x, globals.heights.y, alpha), levels.x);
    let point = unproject(in.camera_and_radius.xyz, pixel, height) - in.center_and_half_size.xy;
    let half_size = in.center_and_half_size.zw;
    let radius = in.camera_and_radius.w;

    let to_top = max(levels.z - height, 0.0);
    let to_bottom = levels.y - height;
    let penumbra = in.softness.x + in.softness.y * to_top;

    let fallen = globals.shadow_slope * (to_top * 0.7 + max(to_bottom, 0.0) * 0.3);
    let sun = ease(0.5 - 0.5 * box_distance(point - fallen, half_size, radius) / penumbra);

    // Where things meet, the sky is hidden too.
    let apart = box_distance(point, half_size, radius);
    let near = saturate(0.8 - 0.8 * apart / penumbra);
    let contact = near * near * saturate(1.0 - to_bottom * 4.0);

    // A piece's own sides are shaded by their normals already.
    let own_side = saturate(1.0 - apart * 25.0) * saturate(-to_bottom * 9.0);
    let weight = levels.w * ease(to_top * 4.0) * (1.0 - 0.9 * own_side);
    let darkness = weight * (0.64 * sun + 0.46 * contact);
    return vec4f(mix(vec3f(1.0), SHADE, darkness) + dither(pixel), 1.0);
}
