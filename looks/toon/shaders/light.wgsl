// Toon: two flat tones, a hard glint, and a rim of light on the side away from the sun.

// A step at `edge` that is one pixel wide, so that it is crisp but not jagged.
fn crisp(edge: f32, value: f32) -> f32 {
    return saturate((value - edge) / max(fwidth(value), 1e-4) + 0.5);
}

fn light(surface: Surface) -> vec3f {
    let sun = dot(surface.normal, TO_SUN);
    let shade = surface.color * surface.color * vec3f(0.86, 0.82, 0.98);
    var color = mix(shade, surface.color, crisp(0.52, sun));

    let grazing = 1.0 - dot(surface.normal, TO_VIEWER);
    let rim = crisp(0.42, grazing) * (1.0 - crisp(0.3, sun));
    color = mix(color, mix(surface.color, vec3f(1.0), 0.6), rim * step(0.3, surface.gloss));

    let glint = crisp(0.985, dot(surface.normal, normalize(TO_SUN + vec3f(0.0, 0.0, 0.3))));
    return mix(color, vec3f(1.0), glint * step(0.45, surface.gloss) * 0.85);
}
