// From the board to the window. Picking and layout follow SHEAR, but not edits made here.

const TO_SUN: vec3f = normalize(SUN);
// Points along this line are seen at one pixel.
const TO_VIEWER: vec3f = normalize(vec3f(SHEAR.x * SHEAR.z / SHEAR.y, -SHEAR.z / SHEAR.y, 1.0));

// How far a shadow falls for each unit of height. A sun too low would cast it out of sight.
const SHADOW_SLOPE: vec2f = -TO_SUN.xy / max(TO_SUN.z, 0.25);
// On the screen, in tiles: from a point 1 above the ground to its shadow there.
const SHADOW_STEP: vec2f =
    vec2f(SHADOW_SLOPE.x + SHEAR.x * SHADOW_SLOPE.y, SHEAR.z - SHEAR.y * SHADOW_SLOPE.y);
// Pictures keep heights above the ground as a share of this many tiles.
const HIGHEST = 1.8f;
// What rises less than this many tiles above a surface casts no shadow on it.
const LOWEST_CASTER = 0.035f;
// How many texels of the casters' picture the blur reaches each way.
const BLUR_REACH = 5.0f;

// A camera is the pixel of its board's origin, the pixels to a tile, and its ground: the lowest z
// on which shadows can be seen.
fn project(camera: vec4f, point: vec3f) -> vec2f {
    let right = point.x + globals.shear.x * point.y;
    let up = globals.shear.y * point.y + globals.shear.z * point.z;
    return camera.xy + vec2f(right, -up) * camera.z;
}

// Along a line of sight, higher is nearer. Far heights are squeezed in, so that none is clipped.
fn depth_of(point: vec3f) -> f32 {
    let usual = clamp(point.z, -4.0, 4.0);
    let beyond = point.z - usual;
    return 0.5 - 0.1 * usual - 0.09 * beyond / (1.0 + abs(beyond));
}

// Boards of any scale share one measure of height, so that one picture holds all their shadows.
fn stored_height(camera: vec4f, z: f32) -> f32 {
    return (z - camera.w) * camera.z / (globals.tile * HIGHEST);
}

// Where on the ground the shadow of something seen at `pixel` falls.
fn shadow_pixel(pixel: vec2f, height: f32) -> vec2f {
    return pixel + globals.shadow_step * (height * HIGHEST * globals.tile);
}

fn clip_position(pixel: vec2f, depth: f32) -> vec4f {
    return vec4f(pixel / globals.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), depth, 1.0);
}

// A corner of a triangle that covers the whole target, behind everything.
fn whole_target(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 1.0, 1.0);
}
