// Averages the scene's samples and multiplies the shadows over it. The game supplies `scene_at`,
// which differs between backends.

// Blurred, so each channel of casters.wgsl is weighted by the first.
@group(1) @binding(1) var shadows: texture_2d<f32>;

// From 0 in the sun to 1 in full shadow.
fn darkness(pixel: vec2f, height: f32) -> f32 {
    let uv = shadow_pixel(pixel, height) / globals.size;
    let over = textureSampleLevel(shadows, smooth_sampler, uv, 0.0);
    // Blurring keeps a plane and lowers a bump, so neither shades itself.
    let rise = (over.g - over.r * height) * HIGHEST - over.r * 0.035;
    let covered = clamp(rise * 7.0, 0.0, over.r);
    // It is darkest where things meet, and fades as the caster's underside leaves the surface.
    let gap = (1.0 - over.b / max(over.r, 0.01) - height) * HIGHEST;
    return covered * (0.45 + 0.55 * saturate(1.0 - gap * 3.0));
}

fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    return scene.rgb * mix(vec3f(1.0), SHADOW_COLOR, darkness);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return whole_target(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let scene = scene_at(vec2i(pixel.xy));
    return vec4f(shaded(scene, darkness(pixel.xy, scene.a)), 1.0);
}

// The same, with the height kept for post.wgsl.
@fragment
fn before_post(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let scene = scene_at(vec2i(pixel.xy));
    return vec4f(shaded(scene, darkness(pixel.xy, scene.a)), scene.a);
}
