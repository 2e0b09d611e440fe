// Averages the scene's samples and multiplies the shadows over it. The game supplies `scene_at`,
// which differs between backends.

// Blurred, so each channel of casters.wgsl is weighted by the first.
@group(1) @binding(1) var shadows: texture_2d<f32>;

// From 0 in the sun to 1 in full shadow.
fn darkness(pixel: vec2f, height: f32) -> f32 {
    // A software driver can divide while the scene's samples load, and then only multiplies.
    let uv = shadow_pixel(pixel, height) * (1.0 / globals.size);
    let over = textureSampleLevel(shadows, smooth_sampler, uv, 0.0);
    // The mean height of the casters above this surface, and the mean of its square.
    let rise = over.g - over.r * height;
    let squared = max(over.b - height * (over.g + rise) - 0.003, 1e-4);
    // Blurring keeps a plane and lowers a bump, so neither shades itself.
    let by_rise = (rise * HIGHEST - over.r * LOWEST_CASTER) * 7.0;
    // As in a variance shadow map: the edge of a high caster is soft on other casters too.
    let to_highest = squared / max(rise, 1e-3);
    // On the ground the lowest caster counts, so that a high one makes no hole in the tray's shadow.
    let to_lowest = max(1.0 - over.a / max(over.r, 1e-3), 1e-3);
    let distance = mix(to_lowest, to_highest, saturate(height * 40.0));
    let covered = clamp(min(by_rise, 1.5 * rise / distance), 0.0, over.r);
    // It is darkest where things meet, and paler under what is high above.
    return covered * (0.45 + 0.55 * saturate(1.3 - distance * HIGHEST * 1.2));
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

// Both again, for where no shadow can fall.
@fragment
fn sunlit(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(shaded(scene_at(vec2i(pixel.xy)), 0.0), 1.0);
}

@fragment
fn sunlit_before_post(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let scene = scene_at(vec2i(pixel.xy));
    return vec4f(shaded(scene, 0.0), scene.a);
}
