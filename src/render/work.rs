//! The passes of a frame, and the count of what one frame took.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Casters,
    Blur,
    Pieces,
    /// With the HUD, unless a post pass follows.
    Compose,
    /// Only for a look with a filter.
    Post,
    /// Only where the frame is drawn, not copied, to the window.
    Window,
}

impl Pass {
    pub const ALL: [Pass; 6] =
        [Pass::Casters, Pass::Blur, Pass::Pieces, Pass::Compose, Pass::Post, Pass::Window];

    pub fn name(self) -> &'static str {
        match self {
            Pass::Casters => "shadow casters",
            Pass::Blur => "shadow blur",
            Pass::Pieces => "pieces",
            Pass::Compose => "compose",
            Pass::Post => "post",
            Pass::Window => "window",
        }
    }
}

/// Frames of different kinds cost too differently to share a figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrameKind {
    /// Only the pieces that changed were drawn.
    #[default]
    Partial,
    /// Every piece was drawn anew, though perhaps not all of the backdrop.
    Whole,
    /// Nothing had changed, and all of it was drawn just to be timed.
    Still,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub passes: u32,
    /// Between textures, and from the CPU.
    pub copies: u32,
    pub draw_calls: u32,
    pub triangles: u64,
    /// The share of the window's pixels, from 0 to 1.
    pub repainted: f32,
    pub kind: FrameKind,
}
