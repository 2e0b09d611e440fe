// Instanced meshes in soft pastel light. On the board, alpha carries each pixel's height to
// shadow.wgsl; for actors it is 1, and becomes their coverage.

const SUN = vec3f(-0.47, 0.33, 0.82);
const SUNLIGHT = vec3f(0.46, 0.46, 0.36);
const SKYLIGHT = vec3f(0.62, 0.60, 0.70);
// How far sunlight reaches around a shape: 0 stops at its equator.
const WRAP = 0.55;
// Halfway between the sun and the viewer.
const HIGHLIGHT = vec3f(-0.36, 0.17, 0.917);
// The lowest and the highest that anything is drawn.
const DEPTH_RANGE = vec2f(-1.0, 4.0);

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

struct Instance {
    @location(3) x_axis: vec3f,
    @location(4) y_axis: vec3f,
    @location(5) z_axis: vec3f,
    @location(6) translation: vec3f,
    @location(7) camera: vec3f,
    @location(8) tint: vec3f,
    @location(9) tint_slope: vec3f,
    @location(10) gloss_and_least_alpha: vec2f,
}

struct Surface {
    @builtin(position) position: vec4f,
    @location(0) normal_and_alpha: vec4f,
    @location(1) color_and_gloss: vec4f,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Surface {
    let x = instance.x_axis;
    let y = instance.y_axis;
    let z = instance.z_axis;
    let point = mat3x3f(x, y, z) * vertex.position + instance.translation;
    // The cofactors keep normals right when a piece is squashed. Light comes before the shear.
    let normal = normalize(mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * vertex.normal);
    let color = vertex.color * (instance.tint + instance.tint_slope * point.x);

    // Snapping makes a triangle cover the same samples in whichever patch it is drawn.
    let pixel = round(project(instance.camera, point) * 16.0) / 16.0;
    // Along a line of sight, higher is nearer.
    let depth = (DEPTH_RANGE.y - point.z) / (DEPTH_RANGE.y - DEPTH_RANGE.x);
    let height = (point.z - globals.heights.x) / (globals.heights.y - globals.heights.x);
    let finish = instance.gloss_and_least_alpha;
    return Surface(clip_position(pixel, depth), vec4f(normal, max(height, finish.y)), vec4f(color, finish.x));
}

fn light(normal: vec3f) -> vec3f {
    let sun = max((dot(normal, SUN) + WRAP) / (1.0 + WRAP), 0.0);
    return SUNLIGHT * sun + SKYLIGHT * (0.92 + 0.08 * normal.z);
}

@fragment
fn fragment(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(surface.normal_and_alpha.xyz);
    let paint = surface.color_and_gloss.rgb;

    // A level surface shows exactly its paint. Shade deepens the paint's own hue, as light that
    // has bounced inside a soft toy would, so that it never turns grey.
    let lit = light(normal) / light(vec3f(0.0, 0.0, 1.0));
    let shade = max(1.0 - lit.g, 0.0);
    let color = paint * sqrt(lit) * mix(vec3f(1.0), paint, shade * 0.55);

    // A broad sheen and a small glint: the 16th and 128th powers.
    var sheen = max(dot(normal, HIGHLIGHT), 0.0);
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    sheen *= sheen;
    var glint = sheen * sheen;
    glint *= glint;
    glint *= glint;
    let shine = surface.color_and_gloss.a * (0.3 * max(sheen - 0.25, 0.0) + 0.5 * glint);

    return vec4f(mix(color, vec3f(1.0), shine) + dither(surface.position.xy), surface.normal_and_alpha.w);
}
