// Jelly: wet, deep in colour where it is thick, and glowing where light leaves it.

fn light(surface: Surface) -> vec3f {
    if surface.kind == FLOOR || surface.kind == MARK {
        return pastel(surface);
    }
    var wet = surface;
    wet.gloss = 1.0;
    let thickness = saturate(dot(surface.normal, TO_VIEWER));
    wet.color = mix(surface.color, surface.color * surface.color, 0.55 * thickness);
    let glow = saturate(-dot(surface.normal.xy, TO_SUN.xy) * 1.8) * thickness;
    let window = smoothstep(0.93, 0.97, dot(surface.normal, TO_SUN));
    return mix(pastel(wet) + surface.color * glow * 0.4, vec3f(1.0), window * 0.45);
}
