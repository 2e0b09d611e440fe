// Night: a sky with one star in some of the squares of a grid.

// Three numbers from 0 to 1.
fn random(square: vec2f) -> vec3f {
    var bits = u32(square.x) * 0x51D7348Du + u32(square.y) * 0x2B9F61C7u + 0x6A3Du;
    bits = (bits ^ (bits >> 15u)) * 0x7C41E5B3u;
    bits = (bits ^ (bits >> 13u)) * 0x3D58A96Fu;
    return vec3f((vec3u(bits) >> vec3u(8u, 16u, 24u)) & vec3u(255u)) / 255.0;
}

fn backdrop(uv: vec2f) -> vec3f {
    let sky = globals.backdrop + vec3f(0.1, 0.05, 0.15) * uv.y * uv.y;
    let at = uv * globals.size / globals.size.y * 20.0;
    let star = random(floor(at));
    let away = distance(fract(at), 0.15 + 0.7 * star.xy);
    return sky + vec3f(0.8, 0.8, 1.0) * saturate(1.0 - away * 22.0) * saturate(star.z * 2.2 - 1.0);
}
