// Constants that every shader can read. One that a look leaves out keeps its built-in value.
// The board's x runs right, y up the board and z out of it, and a tile is 1 wide.

// Screen x per board y, then screen height per board y and per board z.
const SHEAR = vec3f(-0.09, 0.88, 0.45);
// Towards the sun, at any length. Shadows fall the other way.
const SUN = vec3f(-0.47, 0.29, 0.83);
// The width of a shadow's edge, in tiles, from 0.05 to 1.
const SHADOW_SOFTNESS = 0.22f;

// Colours are sRGB. This one multiplies whatever lies in full shadow.
const SHADOW_COLOR = vec3f(0xB2, 0xA7, 0xCC) / 255.0;
const ROBOT_COLOR = vec3f(0x7F, 0xC4, 0xF5) / 255.0;
const STAR_COLOR = vec3f(0xFF, 0xD4, 0x5E) / 255.0;

// Stickochet, the editor and the title screen.
const BACKDROP_COLOR = vec3f(0xEF, 0xEA, 0xF8) / 255.0;
const TEXT_COLOR = vec3f(0x35, 0x30, 0x5E) / 255.0;
const LABEL_COLOR = vec3f(0x5F, 0x58, 0x90) / 255.0;
const RIM_COLOR = vec3f(0xC9, 0xC1, 0xF2) / 255.0;
const FLOOR_COLOR = vec3f(0xFF, 0xF7, 0xEA) / 255.0;
const OTHER_FLOOR_COLOR = vec3f(0xFC, 0xEB, 0xD7) / 255.0;
const WALL_COLOR = vec3f(0xA7, 0x9E, 0xE6) / 255.0;
const GOOP_COLOR = vec3f(0x86, 0xDD, 0xB0) / 255.0;
const MELTING_GOOP_COLOR = vec3f(0x8F, 0xE3, 0xE8) / 255.0;
const GOAL_COLOR = vec3f(0xFF, 0x8F, 0xA3) / 255.0;
// The hint's arrow and the editor's route.
const MARK_COLOR = vec3f(0x63, 0x56, 0xBE) / 255.0;

// Drunk Sim.
const DRUNK_BACKDROP_COLOR = vec3f(0x1D, 0x1B, 0x2E) / 255.0;
const DRUNK_TEXT_COLOR = vec3f(0xF3, 0xEF, 0xFF) / 255.0;
const DRUNK_LABEL_COLOR = vec3f(0xB3, 0xAB, 0xE0) / 255.0;
const DRUNK_RIM_COLOR = vec3f(0x3A, 0x36, 0x60) / 255.0;
const PATH_LEFT_COLOR = vec3f(0xA8, 0xE6, 0xCF) / 255.0;
const PATH_RIGHT_COLOR = vec3f(0xCD, 0xBD, 0xF5) / 255.0;
