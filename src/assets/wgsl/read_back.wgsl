// The style as the game reads it. Each line names one constant of style.wgsl, and gives it a type.

const GAME_SHEAR: vec3f = SHEAR;
const GAME_SUN: vec3f = SUN;
const GAME_SHADOW_SOFTNESS: f32 = SHADOW_SOFTNESS;
const GAME_SHADOW: vec3f = SHADOW_COLOR;
const GAME_BACKDROP: vec3f = BACKDROP_COLOR;
const GAME_TEXT: vec3f = TEXT_COLOR;
const GAME_LABEL: vec3f = LABEL_COLOR;
const GAME_DRUNK_BACKDROP: vec3f = DRUNK_BACKDROP_COLOR;
const GAME_DRUNK_TEXT: vec3f = DRUNK_TEXT_COLOR;
const GAME_DRUNK_LABEL: vec3f = DRUNK_LABEL_COLOR;

// These meshes are modelled in white.
const FLOOR_TINT: vec3f = FLOOR_COLOR;
const OTHER_FLOOR_TINT: vec3f = OTHER_FLOOR_COLOR;
const MARK_TINT: vec3f = MARK_COLOR;
const PATH_LEFT_TINT: vec3f = PATH_LEFT_COLOR;
const PATH_RIGHT_TINT: vec3f = PATH_RIGHT_COLOR;

// These are painted, so the tint takes their main paint to the palette's and keeps their shades.
const ROBOT_TINT: vec3f = ROBOT_COLOR * 255.0 / vec3f(0x7F, 0xC4, 0xF5);
const STAR_TINT: vec3f = STAR_COLOR * 255.0 / vec3f(0xFF, 0xD4, 0x5E);
const RIM_TINT: vec3f = RIM_COLOR * 255.0 / vec3f(0xC9, 0xC1, 0xF2);
const WALL_TINT: vec3f = WALL_COLOR * 255.0 / vec3f(0xA7, 0x9E, 0xE6);
const GOOP_TINT: vec3f = GOOP_COLOR * 255.0 / vec3f(0x86, 0xDD, 0xB0);
const MELTING_GOOP_TINT: vec3f = MELTING_GOOP_COLOR * 255.0 / vec3f(0x86, 0xDD, 0xB0);
const GOAL_TINT: vec3f = GOAL_COLOR * 255.0 / vec3f(0xFF, 0x8F, 0xA3);
const DRUNK_RIM_TINT: vec3f = DRUNK_RIM_COLOR * 255.0 / vec3f(0x3A, 0x36, 0x60);
