//! A finished round set beside a shortest solution.

use super::{Attempt, Deal};
use crate::rules::{Dir, Game, Outcome};

pub struct Review<G: Game> {
    pub deal: Deal<G>,
    pub board: G::Board,
    pub played: Route<G>,
    /// It follows the played route for as long as that kept par. `None` for a level with no par.
    pub shortest: Option<Route<G>>,
    /// The move that lost par, from 0. There is none if the route is, or begins, a shortest one.
    pub slip: Option<usize>,
}

pub struct Route<G: Game> {
    pub moves: Vec<Dir>,
    /// The start, and then one for each move.
    pub states: Vec<G::State>,
    pub ends_in_fall: bool,
}

impl<G: Game> Route<G> {
    /// As far as the moves can be made.
    fn follow(board: &G::Board, moves: impl IntoIterator<Item = Dir>) -> Route<G> {
        let mut route =
            Route { moves: Vec::new(), states: vec![G::start(board)], ends_in_fall: false };
        for dir in moves {
            let (state, outcome) = G::step(board, route.states[route.moves.len()], dir);
            if outcome != Outcome::Blocked {
                route.moves.push(dir);
                route.states.push(state);
            }
            route.ends_in_fall = outcome == Outcome::Fell;
            if outcome != Outcome::Moved {
                break;
            }
        }
        route
    }

    /// After `step` moves, or after the last.
    pub fn state_at(&self, step: usize) -> G::State {
        self.states[step.min(self.moves.len())]
    }
}

impl<G: Game> Review<G> {
    /// `deal` is what the attempt's code holds.
    pub fn new(deal: Deal<G>, attempt: &Attempt) -> Review<G> {
        let board = G::board(&deal.level);
        let played = Route::<G>::follow(&board, attempt.route.chars().filter_map(Dir::from_letter));
        let Some(par) = G::par(&board) else {
            return Review { deal, board, played, shortest: None, slip: None };
        };
        // The rest of a shortest solution that begins with the first `count` played moves.
        let rest_after = |count: usize| {
            let state = played.states[count];
            if Some(G::robot(&board, state)) == G::goal(&board) {
                let has_all = G::stars(&board, state) == G::all_stars(&board);
                return (has_all && count == par as usize).then(Vec::new);
            }
            G::solve(&board, state).filter(|rest| count + rest.len() == par as usize)
        };
        // Par once lost stays lost, so a few searches find where that was.
        let counts: Vec<usize> = (1..=played.moves.len().min(par as usize)).collect();
        let kept = counts.partition_point(|&count| rest_after(count).is_some());
        let moves =
            played.moves[..kept].iter().copied().chain(rest_after(kept).unwrap_or_default());
        let shortest = Some(Route::follow(&board, moves));
        let slip = (kept < played.moves.len()).then_some(kept);
        Review { deal, board, played, shortest, slip }
    }
}
