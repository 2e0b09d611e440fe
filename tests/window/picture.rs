//! Pixels, from a window or from `--screenshot`.

use std::io::Cursor;

use crate::game::WINDOW;
use crate::home::Home;
use crate::process::output_of;

/// Drivers round differently, by less than this in a channel.
const ROUNDING: u8 = 12;

/// Red, green and blue, top row first.
pub struct Picture(pub Vec<[u8; 3]>);

impl Picture {
    /// What a window started with these arguments should come to show.
    pub fn expected(arguments: &str) -> Picture {
        let home = Home::new();
        output_of(&mut home.wobbot(&format!("{arguments} --window {WINDOW} --screenshot it.png")));
        let file = Cursor::new(std::fs::read(home.path("it.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let channels = reader.next_frame(&mut bytes).unwrap().color_type.samples();
        Picture(bytes.chunks(channels).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
    }

    /// Allows a few pixels on edges to differ: far fewer than the robot covers.
    pub fn looks_like(&self, other: &Picture) -> bool {
        let differs = |(ours, theirs): &(&[u8; 3], &[u8; 3])| {
            ours.iter().zip(*theirs).any(|(a, b)| a.abs_diff(*b) > ROUNDING)
        };
        let differing = self.0.iter().zip(&other.0).filter(differs).count();
        self.0.len() == other.0.len() && differing < self.0.len() / 1000
    }

    /// Whether a twentieth of it is a primary colour, which nothing in the pastel look is.
    pub fn is_painted(&self, primary: Primary) -> bool {
        let is_primary = |pixel: &&[u8; 3]| {
            let total: u32 = pixel.iter().copied().map(u32::from).sum();
            total > 100 && u32::from(pixel[primary as usize]) * 4 > total * 3
        };
        self.0.iter().filter(is_primary).count() > self.0.len() / 20
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Primary {
    Red,
    Green,
    Blue,
}

impl Primary {
    pub fn channels(self) -> [&'static str; 3] {
        std::array::from_fn(|channel| if channel == self as usize { "1.0" } else { "0.0" })
    }
}
