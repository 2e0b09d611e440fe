// Put in front of every other shader.

struct Globals {
    // Screen x per board y, then screen height per board y and per board z.
    shear: vec3f,
    // The window, in pixels.
    size: vec2f,
    // How far a shadow falls for each unit of height.
    shadow_slope: vec2f,
    // The heights that alpha 0 and alpha 1 stand for on the board.
    heights: vec2f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The sheared orthographic projection. A camera is the pixel of the board's origin, and the
// pixels to a tile.
fn project(camera: vec3f, point: vec3f) -> vec2f {
    let right = point.x + globals.shear.x * point.y;
    let up = globals.shear.y * point.y + globals.shear.z * point.z;
    return camera.xy + vec2f(right, -up) * camera.z;
}

// The board position at `height` that is seen at `pixel`.
fn unproject(camera: vec3f, pixel: vec2f, height: f32) -> vec2f {
    let seen = (pixel - camera.xy) / camera.z;
    let y = (-seen.y - globals.shear.z * height) / globals.shear.y;
    return vec2f(seen.x - globals.shear.x * y, y);
}

fn clip_position(pixel: vec2f, depth: f32) -> vec4f {
    return vec4f(pixel / globals.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), depth, 1.0);
}

// A corner of the rectangle from `rect.xy` to `rect.zw`, drawn as a strip of four vertices.
fn corner(rect: vec4f, index: u32) -> vec2f {
    return select(rect.xy, rect.zw, vec2<bool>((index & 1u) != 0u, (index & 2u) != 0u));
}

// A patch on its way to the rectangle that starts at `origin`.
struct Placed {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) origin: vec2f,
}

fn placed(rect: vec4f, index: u32) -> Placed {
    return Placed(clip_position(corner(rect, index), 0.0), rect.xy);
}

// The distance from a rounded box at the origin; negative inside.
fn box_distance(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half_size + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// Less than half a step of 8-bit colour, to break up bands. The pattern repeats every 4 pixels
// and patches start on multiples of 4, so it is the same however a frame is repainted.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(floor(pixel), vec2f(0.5, 0.25))) - 0.375) / 255.0;
}
