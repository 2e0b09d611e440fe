// Moves each vertex, in its mesh's own space: the piece stands on z = 0 and a tile is 1 wide.
// Normals and shadows follow by themselves.
//
//   piece.kind       ROBOT, STAR, GOAL, GOOP, WALL, FLOOR, PATH, RIM or MARK
//   piece.position   where it stands on the board
//   globals.time     seconds; reading it makes the game draw continuously
fn shape(piece: Piece, point: vec3f) -> vec3f {
    // Try: if piece.kind == STAR { return point * (1.0 + 0.15 * sin(4.0 * globals.time)); }
    return point;
}

// No vertex is moved further than this many tiles. With a limit, less of the window is drawn.
const SHAPE_REACH: f32 = UNLIMITED_REACH;
