// Toon: an ink line wherever the height jumps.

const INK = vec3f(0.15, 0.12, 0.3);

fn post(uv: vec2f) -> vec3f {
    let reach = max(globals.tile * 0.014, 1.0) / globals.size;
    let across = picture_height(uv + reach) - picture_height(uv - reach);
    let other = vec2f(reach.x, -reach.y);
    let along = picture_height(uv + other) - picture_height(uv - other);
    let jump = length(vec2f(across, along));
    return mix(picture(uv), INK, smoothstep(0.085, 0.13, jump));
}
