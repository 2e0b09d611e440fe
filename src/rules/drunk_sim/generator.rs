//! Paths and scrambles for each difficulty.

use std::ops::RangeInclusive;

use super::level::Level;
use crate::rules::{Dice, Difficulty, Dir, Keys, LevelRequest, Pos};

/// After this many paths of the wrong length, the nearest is taken.
const MOST_TRIES: usize = 200;

pub fn generate(request: &LevelRequest, dice: &mut Dice) -> (Level, Keys) {
    let size = request.options.size;
    let (side, area) = (usize::from(size), usize::from(size).pow(2));
    let (lengths, allowed): (_, fn(Keys) -> bool) = match request.difficulty {
        Difficulty::Easy => (0..=area, Keys::is_turned_or_mirrored),
        Difficulty::Normal => (0..=area, |_| true),
        Difficulty::Hard => ((area * 7).div_ceil(10)..=area, Keys::changes_every_key),
        // Expert is walked from memory, so its paths are short enough to remember.
        Difficulty::Expert => (side + 4..=side + 7, Keys::changes_every_key),
    };
    let lengths = request.progress.map_or(lengths, |progress| {
        let length = grown_length(side, request.difficulty, progress);
        length..=length
    });
    let tiles = path_with_length(size, lengths, dice);
    let level = Level { size, tiles, dark: request.difficulty == Difficulty::Expert };
    (level, Keys::scramble(dice, request.previous_keys, allowed))
}

/// In a rising run a path grows from one side's length to most of the board, over normal and hard.
fn grown_length(side: usize, difficulty: Difficulty, progress: u8) -> usize {
    let grown = usize::from(progress) + if difficulty > Difficulty::Normal { 100 } else { 0 };
    side + 1 + (side * side - side - 1) * grown / 220
}

fn path_with_length(size: u8, lengths: RangeInclusive<usize>, dice: &mut Dice) -> Vec<Pos> {
    let mut longest = Vec::new();
    for _ in 0..MOST_TRIES {
        let path = depth_first_path(size, dice);
        if path.len() > longest.len() {
            longest = path;
        }
        if longest.len() >= *lengths.start() {
            break;
        }
    }
    longest.truncate(*lengths.end());
    longest
}

/// The stack of a random depth-first search from an edge tile, as it visits the last tile.
fn depth_first_path(size: u8, dice: &mut Dice) -> Vec<Pos> {
    let is_on_edge = |tile: &Pos| Dir::ALL.iter().any(|&dir| !tile.step(dir).is_within(size, size));
    let edge: Vec<Pos> = Pos::all(size, size).filter(is_on_edge).collect();
    let mut visited = vec![false; usize::from(size).pow(2)];
    let (mut stack, mut choices) = (Vec::new(), Vec::new());
    let (mut next, mut unvisited) = (dice.pick(&edge), visited.len());
    while unvisited > 0 {
        if let Some(tile) = next {
            visited[tile.index(size)] = true;
            unvisited -= 1;
            stack.push(tile);
        } else {
            stack.pop();
        }
        choices.clear();
        choices.extend(Dir::ALL.map(|dir| stack[stack.len() - 1].step(dir)));
        choices.retain(|tile| tile.is_within(size, size) && !visited[tile.index(size)]);
        next = dice.pick(&choices);
    }
    stack
}
