// Toon: bright paints and sharp shadows.

const SHADOW_SOFTNESS = 0.09;
const BACKDROP_COLOR = vec3f(0xFF, 0xF1, 0xC4) / 255.0;
const RIM_COLOR = vec3f(0xFF, 0xA9, 0x8F) / 255.0;
const OTHER_FLOOR_COLOR = vec3f(0xFF, 0xE6, 0xC4) / 255.0;
const WALL_COLOR = vec3f(0xA5, 0x92, 0xF5) / 255.0;
const GOOP_COLOR = vec3f(0x7C, 0xE3, 0x8F) / 255.0;
const ROBOT_COLOR = vec3f(0x6C, 0xC6, 0xFF) / 255.0;
