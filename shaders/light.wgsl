// Gives a pixel of a piece its sRGB colour. Cast shadows are multiplied over it afterwards.
//
//   surface.kind       ROBOT, STAR, GOAL, GOOP, WALL, FLOOR, PATH, RIM or MARK
//   surface.color      its paint
//   surface.normal     of length 1, in board space
//   surface.position   on the board; surface.local is in the mesh's own space
//   surface.pixel      in the window, like globals.robot and globals.pointer
//   surface.gloss      0 to 1
//   TO_SUN, TO_VIEWER  directions of length 1
fn light(surface: Surface) -> vec3f {
    // Try: return surface.normal * 0.5 + 0.5;
    return pastel(surface);
}

const SUNLIGHT = vec3f(0.24, 0.245, 0.19);
const SKYLIGHT = vec3f(0.785, 0.78, 0.83);
// How far sunlight reaches around a shape: 0 stops at its equator.
const WRAP = 0.65;

// Multiplying by a reciprocal, here and below, spares software drivers a division.
fn daylight(normal: vec3f) -> vec3f {
    let sun = max((dot(normal, TO_SUN) + WRAP) * (1.0 / (1.0 + WRAP)), 0.0);
    return SUNLIGHT * sun + SKYLIGHT * (0.984 + 0.016 * normal.z);
}

fn pastel(surface: Surface) -> vec3f {
    // A level surface shows exactly its paint. Shade deepens the paint's own hue, as light that
    // has bounced inside a soft toy would, so that it never turns grey.
    let lit = daylight(surface.normal) * (1.0 / daylight(vec3f(0.0, 0.0, 1.0)));
    let shade = max(1.0 - lit.g, 0.0);
    let color = surface.color * lit * mix(vec3f(1.0), surface.color, shade);

    // A broad sheen and a small glint: the 16th and 128th powers.
    var sheen = max(dot(surface.normal, normalize(TO_SUN + vec3f(0.0, -0.1, 0.35))), 0.0);
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    var glint = sheen * sheen;
    glint *= glint;
    glint *= glint;
    return mix(color, vec3f(1.0), surface.gloss * (0.3 * max(sheen - 0.25, 0.0) + 0.5 * glint));
}
