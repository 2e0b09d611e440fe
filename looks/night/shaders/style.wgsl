// Night: light text on a dark sky.

const BACKDROP_COLOR = vec3f(0x11, 0x12, 0x2B) / 255.0;
const DRUNK_BACKDROP_COLOR = BACKDROP_COLOR;
const TEXT_COLOR = DRUNK_TEXT_COLOR;
const LABEL_COLOR = DRUNK_LABEL_COLOR;
const WALL_COLOR = vec3f(0x8C, 0x80, 0xD6) / 255.0;
const MARK_COLOR = vec3f(0xFF, 0xFF, 0xFF) / 255.0;
