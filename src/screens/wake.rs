//! What time alone will bring.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wake {
    /// Something is moving.
    NextFrame,
    /// Nothing changes for this many seconds.
    After(f64),
    Never,
}

impl Wake {
    pub fn sooner(self, other: Wake) -> Wake {
        match (self, other) {
            (Wake::After(a), Wake::After(b)) => Wake::After(a.min(b)),
            (Wake::NextFrame, _) | (_, Wake::Never) => self,
            _ => other,
        }
    }

    /// Where time runs `speed` times as fast.
    pub fn at_speed(self, speed: f64) -> Wake {
        match self {
            Wake::After(seconds) => Wake::After(seconds / speed),
            Wake::NextFrame | Wake::Never => self,
        }
    }
}
