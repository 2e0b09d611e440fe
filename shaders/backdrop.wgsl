// Paints behind the board. `uv` runs from 0 at the window's top left to 1 at its bottom right.
//
//   globals.backdrop   the palette's backdrop for this screen
//   globals.size       the window in pixels; globals.pointer and globals.robot are pixels too
//   globals.game       STICKOCHET, DRUNK_SIM or NO_GAME
fn backdrop(uv: vec2f) -> vec3f {
    // Try: return mix(globals.backdrop, vec3f(1.0, 0.8, 0.85), uv.y);
    return globals.backdrop;
}
