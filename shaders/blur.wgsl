// Softens the casters' picture into one of half its size.

@group(1) @binding(0) var casters: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let clip = whole_target(index);
    return Fragment(clip, clip.xy * vec2f(0.5, -0.5) + 0.5);
}

// Each tap lies between four texels, and averages them.
fn row(center: vec2f, apart: vec2f) -> vec4f {
    let near = vec2f(apart.x, 0.0);
    return 0.28 * textureSampleLevel(casters, smooth_sampler, center, 0.0)
        + 0.23 * textureSampleLevel(casters, smooth_sampler, center - near, 0.0)
        + 0.23 * textureSampleLevel(casters, smooth_sampler, center + near, 0.0)
        + 0.13 * textureSampleLevel(casters, smooth_sampler, center - 2.0 * near, 0.0)
        + 0.13 * textureSampleLevel(casters, smooth_sampler, center + 2.0 * near, 0.0);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let center = in.uv;
    let apart = (BLUR_REACH - 1.0) / 2.0 / vec2f(textureDimensions(casters));
    let near = vec2f(0.0, apart.y);
    return 0.28 * row(center, apart)
        + 0.23 * (row(center - near, apart) + row(center + near, apart))
        + 0.13 * (row(center - 2.0 * near, apart) + row(center + 2.0 * near, apart));
}
