//! Wording that several screens share.

use crate::rules::{Difficulty, Dir, Mode, Options};

pub fn arrow(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "↑",
        Dir::Down => "↓",
        Dir::Left => "←",
        Dir::Right => "→",
    }
}

pub fn other_game(mode: Mode) -> Mode {
    Mode::ALL[(mode as usize + 1) % Mode::ALL.len()]
}

pub fn difficulty(options: Options) -> &'static str {
    options.difficulty.map_or("ramp", Difficulty::name)
}

pub fn board_size(options: Options) -> String {
    format!("{0}×{0}", options.size)
}

/// For example `hard 5×5 melting`, with a space as `between`.
pub fn options(options: Options, between: &str) -> String {
    let size = board_size(options);
    let mut words = vec![difficulty(options), &size];
    if options.melting_goop {
        words.push("melting");
    }
    if options.scrambled {
        words.push("scrambled");
    }
    words.join(between)
}
