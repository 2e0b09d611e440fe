//! Wording that several screens share.

use crate::rules::{Difficulty, Dir, Grade, Mode, Options};
use crate::session::{RoundResult, seconds};
use crate::ui::Table;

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

pub fn results_table(results: &[RoundResult]) -> Table {
    let row = |(number, result): (u64, &RoundResult)| {
        let grade = match result.grade {
            Grade::Perfect => "perfect ★",
            Grade::Cleared if result.hinted => "cleared with a hint",
            Grade::Cleared => "cleared",
            Grade::Partial => "stars left behind",
            Grade::GaveUp => "gave up",
            Grade::Fell => "fell",
        };
        let marks = result.marks.phrase().map(|phrase| format!(", {phrase}")).unwrap_or_default();
        let par = result.par.map_or("–".to_owned(), |par| par.to_string());
        let time = format!("{:.1} s", seconds(result.ticks));
        vec![format!("{number}   {grade}{marks}"), result.moves.to_string(), par, time]
    };
    Table::new(&["Round", "Moves", "Par", "Time"], (1..).zip(results).map(row).collect())
}
