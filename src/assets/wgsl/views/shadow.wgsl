fn backdrop(uv: vec2f) -> vec3f {
    return globals.backdrop;
}

fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    return select(globals.backdrop, vec3f(1.0), scene.a > 0.0) * (1.0 - darkness);
}
