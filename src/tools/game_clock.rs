//! The time that the game and its shaders are given, which can be frozen, stepped and slowed.

const STEP: f64 = 1.0 / 60.0;
/// Slow motion goes round these.
const SPEEDS: [f64; 3] = [1.0, 0.25, 0.05];

#[derive(Default)]
pub struct GameClock {
    is_frozen: bool,
    speed: usize,
    /// Seconds from steps that have not been taken yet.
    stepped: f64,
}

impl GameClock {
    pub fn toggle_frozen(&mut self) {
        self.is_frozen.toggle();
    }

    /// Freezes time, or lets one frame of frozen time pass.
    pub fn step(&mut self) {
        if self.is_frozen {
            self.stepped += STEP * self.speed();
        }
        self.is_frozen = true;
    }

    pub fn next_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }

    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn is_real(&self) -> bool {
        !self.is_frozen && self.speed == 0
    }

    /// The seconds that pass in `real` ones.
    pub fn advance(&mut self, real: f64) -> f64 {
        let running = if self.is_frozen { 0.0 } else { real * self.speed() };
        running + std::mem::take(&mut self.stepped)
    }
}
