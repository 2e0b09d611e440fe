fn height_for_shadows(z: f32, top: f32, normal: vec3f) -> f32 {
    return z;
}

fn backdrop(uv: vec2f) -> vec3f {
    return globals.backdrop;
}

// The square root spreads the low heights, where most of a board is.
fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    return select(globals.backdrop, vec3f(sqrt(scene.a)), scene.a > 0.0);
}
