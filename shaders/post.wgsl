// Filters the finished scene. Text goes on top afterwards.
//
//   picture(uv)          the scene's colour
//   picture_height(uv)   in tiles above the backdrop or Drunk Sim's path; a side in shade has
//                        the height of its piece's top
//   globals.streak       the run's streak
fn post(uv: vec2f) -> vec3f {
    // Try: return picture(uv) * (1.1 - 0.6 * distance(uv, vec2f(0.5)));
    return picture(uv);
}

// The scene is read no further than this many tiles away. With a limit, only what moved is filtered.
const POST_REACH: f32 = UNLIMITED_REACH;
