fn backdrop(uv: vec2f) -> vec3f {
    return vec3f(1.0);
}

fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    return vec3f(1.0 - darkness);
}
