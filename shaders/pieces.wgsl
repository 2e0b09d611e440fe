// Draws meshes into the multisampled scene. Alpha keeps each pixel's height for compose.wgsl.

struct Fragment {
    // Floor tiles only just meet, so no compiler may reorder the sums that place them.
    @builtin(position) @invariant clip: vec4f,
    @location(0) normal_and_height: vec4f,
    @location(1) color_and_gloss: vec4f,
    @location(2) position: vec3f,
    @location(3) local: vec3f,
    @location(4) @interpolate(flat, either) kind: u32,
}

// Where `normal` points once the three axes have become `x`, `y` and `z`, mirrored or not.
fn carried_normal(x: vec3f, y: vec3f, z: vec3f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let carried = cofactors * normal * select(1.0, -1.0, dot(x, cofactors[0]) < 0.0);
    return carried * inverseSqrt(max(dot(carried, carried), 1e-20));
}

// A side that faces away from the sun is dark already, and its own piece's shadow would put a band
// across it. So it takes shadows as the top of its piece does.
fn height_for_shadows(z: f32, top: f32, normal: vec3f) -> f32 {
    return mix(z, max(z, top), saturate((0.3 - dot(normal, TO_SUN)) * 3.0));
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    let local = shaped(instance, vertex.position);
    let position = on_board_within_reach(instance, vertex.position, local);

    // Three small steps show how `shape` bends the surface here.
    const STEP = 1.0 / 128.0;
    let bent = carried_normal(
        shaped(instance, vertex.position + vec3f(STEP, 0.0, 0.0)) - local,
        shaped(instance, vertex.position + vec3f(0.0, STEP, 0.0)) - local,
        shaped(instance, vertex.position + vec3f(0.0, 0.0, STEP)) - local,
        vertex.normal,
    );
    let normal = carried_normal(instance.x_axis, instance.y_axis, instance.z_axis, bent);

    let summit = vec3f(vertex.position.xy, instance.top.y);
    let shaped_summit = on_board_within_reach(instance, summit, shaped(instance, summit));
    let raised = shaped_summit - on_board(instance, summit);
    let height = height_for_shadows(position.z, instance.top.x + raised.z, normal);

    let tint = instance.tint + instance.tint_slope * position.x;
    let brightness = saturate(dot(instance.fade, vec3f(position.xy, 1.0)));
    return Fragment(
        clip_position(project(instance.camera, position), depth_of(position)),
        vec4f(normal, stored_height(instance.camera, height)),
        vec4f(vertex.color * tint, instance.gloss) * brightness,
        position,
        local,
        instance.kind,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // With `normalize`, a software driver would divide three times.
    let blended = in.normal_and_height.xyz;
    let normal = blended * inverseSqrt(dot(blended, blended));
    let paint = in.color_and_gloss;
    let surface = Surface(in.kind, paint.rgb, normal, in.position, in.local, paint.a, in.clip.xy);
    return vec4f(light(surface), in.normal_and_height.w);
}
