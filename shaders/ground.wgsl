// Paints the backdrop: into the scene, where alpha is height, and far from any piece straight into
// the frame.

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return whole_target(index);
}

@fragment
fn at_no_height(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(backdrop(pixel.xy / globals.size), 0.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(backdrop(pixel.xy / globals.size), 1.0);
}

// Wipes the casters' picture.
@fragment
fn no_caster() -> @location(0) vec4f {
    return vec4f(0.0);
}
