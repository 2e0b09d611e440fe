fn light(surface: Surface) -> vec3f {
    return vec3f(1.0);
}

fn backdrop(uv: vec2f) -> vec3f {
    return globals.backdrop;
}

fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    return scene.rgb * (1.0 - darkness);
}
