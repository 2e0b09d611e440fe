// Runs post.wgsl over the composed scene. A look with no `post` of its own skips this pass.

@group(1) @binding(0) var composed: texture_2d<f32>;

fn picture(uv: vec2f) -> vec3f {
    return textureSampleLevel(composed, smooth_sampler, uv, 0.0).rgb;
}

fn picture_height(uv: vec2f) -> f32 {
    return textureSampleLevel(composed, smooth_sampler, uv, 0.0).a * HIGHEST;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return whole_target(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(post(pixel.xy / globals.size), 1.0);
}
