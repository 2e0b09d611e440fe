fn light(surface: Surface) -> vec3f {
    return surface.normal * 0.5 + 0.5;
}

fn shaded(scene: vec4f, darkness: f32) -> vec3f {
    return scene.rgb;
}
