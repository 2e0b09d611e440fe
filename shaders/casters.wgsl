// Draws each mesh where its shadow would fall on the ground. Blending keeps the greatest of each
// channel: whether anything is there, the height of its top, the square of that, and how low it reaches.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) height: f32,
}

@vertex
fn vertex(@location(0) position: vec3f, instance: Instance) -> Fragment {
    let point = on_board_within_reach(instance, position, shaped(instance, position));
    let height = stored_height(instance.camera, point.z);
    let pixel = shadow_pixel(project(instance.camera, point), height);
    return Fragment(clip_position(pixel, 0.5), height);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let height = min(in.height, 1.0);
    return select(vec4f(0.0), vec4f(1.0, height, height * height, 1.0 - height), height > 1e-4);
}
