// The game adds the pieces up, with no depth test.
fn light(surface: Surface) -> vec3f {
    return vec3f(1.0 / 15.0);
}

fn backdrop(uv: vec2f) -> vec3f {
    return globals.backdrop;
}

@fragment
fn at_no_height() -> @location(0) vec4f {
    return vec4f(0.0);
}

// One layer is blue, two green, three yellow, four red, and eight or more white.
fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    let layers = scene.r * 15.0;
    var color = mix(globals.backdrop, vec3f(0.15, 0.25, 0.7), saturate(layers));
    color = mix(color, vec3f(0.2, 0.7, 0.35), saturate(layers - 1.0));
    color = mix(color, vec3f(0.95, 0.85, 0.2), saturate(layers - 2.0));
    color = mix(color, vec3f(0.9, 0.2, 0.15), saturate(layers - 3.0));
    return mix(color, vec3f(1.0), saturate((layers - 4.0) / 4.0));
}
