// Runs post.wgsl over the composed scene. A look with no `post` of its own skips this pass.

@group(1) @binding(0) var composed: texture_2d<f32>;

const GAME_POST_REACH: f32 = POST_REACH;
// It stays negative under a look's own `fragment`, which is then free to read anywhere.
var<private> uv_being_filtered = vec2f(-1.0);

// The game filters no further from a change than the reach.
fn composed_within_reach(uv: vec2f) -> vec4f {
    var within = uv;
    if GAME_POST_REACH < UNLIMITED_REACH && uv_being_filtered.x >= 0.0 {
        let reach = (GAME_POST_REACH * globals.tile + 1.0) / globals.size;
        within = clamp(uv, uv_being_filtered - reach, uv_being_filtered + reach);
    }
    return textureSampleLevel(composed, smooth_sampler, within, 0.0);
}

fn picture(uv: vec2f) -> vec3f {
    return composed_within_reach(uv).rgb;
}

fn picture_height(uv: vec2f) -> f32 {
    return composed_within_reach(uv).a * HIGHEST;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return whole_target(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    uv_being_filtered = pixel.xy / globals.size;
    return vec4f(post(uv_being_filtered), 1.0);
}
