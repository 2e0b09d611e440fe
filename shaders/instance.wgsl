// A mesh and its place on the board. The game finds each input by its name.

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
    @location(7) camera: vec4f,
    @location(8) tint: vec3f,
    // The tint's change along the board's x.
    @location(9) tint_slope: vec3f,
    // Brightness, as a plane over the board: per x, per y, and at the origin.
    @location(10) fade: vec3f,
    @location(11) gloss: f32,
    @location(12) kind: u32,
    // The z of its highest point before `shape`: on the board, and in the mesh.
    @location(13) top: vec2f,
}

fn on_board(instance: Instance, local: vec3f) -> vec3f {
    return mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis) * local + instance.translation;
}

fn shaped(instance: Instance, position: vec3f) -> vec3f {
    return shape(Piece(instance.kind, instance.translation), position);
}

const GAME_SHAPE_REACH: f32 = SHAPE_REACH;

// Where a point ends up that `shape` has taken from `position` to `local`. The game draws no
// further out than the reach.
fn on_board_within_reach(instance: Instance, position: vec3f, local: vec3f) -> vec3f {
    let moved = on_board(instance, local);
    if GAME_SHAPE_REACH >= UNLIMITED_REACH {
        return moved;
    }
    let at_rest = on_board(instance, position);
    return clamp(moved, at_rest - GAME_SHAPE_REACH, at_rest + GAME_SHAPE_REACH);
}
