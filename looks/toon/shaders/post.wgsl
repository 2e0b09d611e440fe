// Toon: an ink line around the tray, and around whatever stands on it.

// The scene is read no further than this many tiles away. Delete it to read anywhere.
const POST_REACH = 0.05;

const INK = vec3f(0.15, 0.12, 0.3);

// A whole number on the backdrop, on the floor, and on anything higher.
fn storey(height: f32) -> f32 {
    return smoothstep(0.0, 0.14, height) + smoothstep(0.222, 0.27, height);
}

fn edge(uv: vec2f, reach: vec2f) -> f32 {
    let one = picture_height(uv + reach);
    let other = picture_height(uv - reach);
    // The rim is low, and the robot and the walls stand out against it too.
    let over_rim = smoothstep(0.09, 0.2, abs(one - other)) * step(min(one, other), 0.47);
    return max(abs(storey(one) - storey(other)), over_rim);
}

fn post(uv: vec2f) -> vec3f {
    let reach = max(globals.tile * 0.011, 0.8) / globals.size;
    let ink = max(edge(uv, reach), edge(uv, vec2f(reach.x, -reach.y)));
    return mix(picture(uv), INK, smoothstep(0.3, 0.95, ink));
}
