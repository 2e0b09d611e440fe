// What every shader can use. The game checks `Globals` against what it fills in, and reads the
// constants from here.

const ROBOT = 0u;
const STAR = 1u;
const GOAL = 2u;
const GOOP = 3u;
const WALL = 4u;
const FLOOR = 5u;
const PATH = 6u;
const RIM = 7u;
// Arrows, cursors and confetti.
const MARK = 8u;

const NO_GAME = 0u;
const STICKOCHET = 1u;
const DRUNK_SIM = 2u;

// For SHAPE_REACH and POST_REACH.
const UNLIMITED_REACH = 1e6f;

struct Globals {
    // The palette's backdrop for this screen.
    backdrop: vec3f,
    // In seconds.
    time: f32,
    // SHEAR, which the projection reads from here so that changing it compiles nothing.
    shear: vec3f,
    // The width of a tile of the largest board, in pixels.
    tile: f32,
    // The window, and two places in it, in pixels from the top left.
    size: vec2f,
    pointer: vec2f,
    robot: vec2f,
    // SHADOW_STEP, for the same reason as SHEAR.
    shadow_step: vec2f,
    streak: f32,
    game: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var smooth_sampler: sampler;

struct Piece {
    kind: u32,
    position: vec3f,
}

struct Surface {
    kind: u32,
    color: vec3f,
    normal: vec3f,
    position: vec3f,
    local: vec3f,
    gloss: f32,
    pixel: vec2f,
}
