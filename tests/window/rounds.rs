//! Both games, round after round.

use crate::desktop::Desktop;
use crate::game::{Event, Game};

#[test]
fn stickochet_goes_on_from_where_the_robot_stands() {
    let desktop = Desktop::new();
    let (game, mut opening) = Game::playing(&desktop, "stickochet --seed 7");
    let mut stars = 0;
    for round in 1..=4 {
        stars += opening.level.as_ref().unwrap().matches('*').count() as u64;
        let won = game.win(&opening);
        assert_eq!((won.round, won.score, won.streak), (round, stars, round));
        assert_eq!(game.next_phase().phase, "regenerate");
        opening = game.next_phase();
        assert_eq!((opening.phase.as_str(), opening.at, opening.moves), ("play", won.at, 0));
    }
    assert_eq!(game.close().messages, "");
}

/// A direction in which the first step leaves the ribbon but not the board.
fn off_the_ribbon(opening: &Event) -> &'static str {
    let [column, row] = opening.at;
    let on_the_board = [("U", row > 0), ("D", row < 4), ("L", column > 0), ("R", column < 4)];
    let path = opening.path.as_ref().unwrap();
    on_the_board.into_iter().find(|&(to, fits)| fits && !path.starts_with(to)).unwrap().0
}

#[test]
fn drunk_sim_scores_goals_and_a_fall_costs_only_the_streak() {
    let desktop = Desktop::new();
    let (game, mut opening) = Game::playing(&desktop, "drunk-sim --seed 7");
    for (falls, score, streak) in [(false, 1, 1), (false, 2, 2), (true, 2, 0), (false, 3, 1)] {
        let last = if falls {
            game.answer_to(&opening.keys_for(off_the_ribbon(&opening)))
        } else {
            game.win(&opening)
        };
        assert_eq!((last.name == "fell", last.score, last.streak), (falls, score, streak));
        let next = game.reach_play();
        assert_eq!(next.round, opening.round + 1);
        assert_ne!(next.keys, opening.keys);
        opening = next;
    }
    assert_eq!(game.close().messages, "");
}

#[test]
fn one_key_on_the_title_screen_starts_a_game() {
    let journey = ("Return", "stickochet", "play");
    for (key, mode, phase) in
        [("1", "stickochet", "practice"), ("2", "drunk-sim", "practice"), journey]
    {
        let desktop = Desktop::new();
        let game = Game::start(&desktop, "");
        let opening = game.answer_to(key);
        assert_eq!((opening.mode.as_str(), opening.phase.as_str()), (mode, phase));
    }
}
