//! Every shortest solution at once, by a breadth-first search that moves 64 states in one step.
//!
//! Stars do not change where the robot can go. So the places that it can rest are mapped once, and
//! the search carries between them one word, with a bit for each set of stars that may be in hand.

use std::ops::Range;

use super::course::{Course, State};
use crate::rules::Dir;

/// Bit `n` stands for having taken exactly the stars whose bits are in `n`.
type StarSets = u64;

/// The sets of six stars fill a word. Any further stars are kept in the place, like melted goop.
const CARRIED_COUNT: u32 = 6;
const CARRIED_STARS: u8 = (1 << CARRIED_COUNT) - 1;

const ONLY_NO_STARS: StarSets = 1;

/// For each carried star, the sets that hold it.
const SETS_WITH_STAR: [StarSets; CARRIED_COUNT as usize] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// A state but for its carried stars.
#[derive(Clone, Copy)]
struct Place {
    state: State,
    /// Where each key leads. One that does nothing leads back here.
    next: [u32; 4],
    /// The bit of the carried star on this tile, or 0.
    star: u8,
    sets_with_star: StarSets,
    /// The set that clears the level here, if any does.
    clearing: StarSets,
}

impl Place {
    fn new(course: &Course, state: State, index: u32) -> Place {
        let star = course.star_bit(state.tile) & CARRIED_STARS;
        let sets_with_star = SETS_WITH_STAR.get(star.trailing_zeros() as usize).map_or(!0, |&s| s);
        let carried = course.all_stars() & CARRIED_STARS;
        let clears = course.is_cleared(State { stars: state.stars | carried, ..state });
        let clearing = StarSets::from(clears) << carried;
        Place { state, next: [index; 4], star, sets_with_star, clearing }
    }

    /// What `sets` become on resting here. Adding a star to a set adds its bit to the set's number.
    fn after_resting(&self, sets: StarSets) -> StarSets {
        (sets & self.sets_with_star) | (sets & !self.sets_with_star) << self.star
    }

    /// The sets that resting here turns into one of `sets`.
    fn before_resting(&self, sets: StarSets) -> StarSets {
        let with_star = sets & self.sets_with_star;
        with_star | with_star >> self.star
    }
}

/// The sets with which one number of moves, and no fewer, reaches a place.
#[derive(Clone, Copy)]
struct Arrival {
    place: u32,
    sets: StarSets,
}

/// The states that shortest solutions pass.
pub(super) struct Routes {
    /// Each state that a move is made from, with its distance: furthest first, then sorted.
    pub stops: Vec<(State, u32)>,
    /// The fewest moves to any star, whether or not they keep par.
    pub nearest_star: Option<u32>,
}

/// Holds the search's memory, so that sweeping many levels allocates once.
#[derive(Default)]
pub(super) struct Sweep {
    places: Vec<Place>,
    /// By the course's number for a place: one more than its index in `places`, or 0.
    mapped: Vec<u32>,
    arrivals: Vec<Arrival>,
    /// Where in `arrivals` each number of moves begins.
    layer_starts: Vec<usize>,
    /// By place: the sets reached so far, and those that the current move brings.
    seen: Vec<StarSets>,
    incoming: Vec<StarSets>,
    effort: usize,
}

impl Sweep {
    pub fn par(&mut self, course: &Course) -> Option<u32> {
        self.map(course, true);
        self.spread(course)
    }

    /// What par would be if resting on the goal early did not end the round.
    pub fn par_past_goal(&mut self, course: &Course) -> Option<u32> {
        self.map(course, false);
        self.spread(course)
    }

    /// A measure of the work done so far that does not depend on the clock.
    pub fn effort(&self) -> usize {
        self.effort
    }

    fn map(&mut self, course: &Course, goal_ends_round: bool) {
        let place_count = course.state_count() >> (course.all_stars() & CARRIED_STARS).count_ones();
        if self.mapped.len() < place_count {
            self.mapped = vec![0; place_count];
        }
        self.places.clear();
        self.place(course, course.start());
        let mut index = 0;
        while let Some(&Place { state: from, .. }) = self.places.get(index) {
            if !(goal_ends_round && course.is_on_goal(from)) {
                for dir in Dir::ALL {
                    if let Some(to) = course.slide(from, dir) {
                        self.places[index].next[dir as usize] = self.place(course, to);
                    }
                }
            }
            index += 1;
        }
        for place in &self.places {
            self.mapped[course.number_but_for_stars(place.state, CARRIED_COUNT)] = 0;
        }
        self.effort += 2 * self.places.len();
    }

    /// The index of the place of `state`, which is added if it is new.
    #[inline]
    fn place(&mut self, course: &Course, state: State) -> u32 {
        let state = State { stars: state.stars & !CARRIED_STARS, ..state };
        let mapped = &mut self.mapped[course.number_but_for_stars(state, CARRIED_COUNT)];
        if *mapped == 0 {
            self.places.push(Place::new(course, state, self.places.len() as u32));
            *mapped = self.places.len() as u32;
        }
        *mapped - 1
    }

    fn spread(&mut self, course: &Course) -> Option<u32> {
        // Many random levels fail here, before the costly part.
        let stars = self.places.iter().fold(0, |stars, place| stars | place.star);
        let has_end = self.places.iter().any(|place| place.clearing != 0);
        if stars != course.all_stars() & CARRIED_STARS || !has_end {
            return None;
        }
        for table in [&mut self.seen, &mut self.incoming] {
            table.clear();
            table.resize(self.places.len(), 0);
        }
        self.seen[0] = ONLY_NO_STARS;
        self.arrivals.clear();
        self.arrivals.push(Arrival { place: 0, sets: ONLY_NO_STARS });
        self.layer_starts.clear();
        self.layer_starts.push(0);
        let mut layer = 0..1;
        while !layer.is_empty() {
            self.layer_starts.push(layer.end);
            if self.move_on(layer.clone()) {
                return Some(self.layer_starts.len() as u32 - 1);
            }
            layer = layer.end..self.arrivals.len();
        }
        None
    }

    /// Adds the arrivals one move on from `layer`, and says whether one of them clears the level.
    fn move_on(&mut self, layer: Range<usize>) -> bool {
        // Places are mapped nearest first, so the first moves reach only the first few.
        let mut reach = 0;
        for arrival in &self.arrivals[layer.clone()] {
            for to in self.places[arrival.place as usize].next {
                self.incoming[to as usize] |= arrival.sets;
                reach = reach.max(to as usize + 1);
            }
        }
        self.effort += layer.len() + reach / 4;
        let mut is_cleared = false;
        let tables = self.incoming.iter_mut().zip(&mut self.seen);
        for (index, (place, (incoming, seen))) in
            self.places[..reach].iter().zip(tables).enumerate()
        {
            let sets = place.after_resting(std::mem::take(incoming)) & !*seen;
            if sets != 0 {
                *seen |= sets;
                is_cleared |= sets & place.clearing != 0;
                self.arrivals.push(Arrival { place: index as u32, sets });
            }
        }
        is_cleared
    }

    /// The routes of the last search, which must have found a par. Works back from the goal.
    pub fn routes(&mut self) -> Routes {
        // By place: the sets with which a move to it keeps par.
        let wanted = &mut self.seen;
        for (wanted, place) in wanted.iter_mut().zip(&self.places) {
            *wanted = place.before_resting(place.clearing);
        }
        let mut routes = Routes { stops: Vec::with_capacity(32), nearest_star: None };
        for (moves, bounds) in self.layer_starts.windows(2).enumerate().rev() {
            let layer = &mut self.arrivals[bounds[0]..bounds[1]];
            self.effort += layer.len();
            for arrival in layer.iter_mut() {
                let place = &self.places[arrival.place as usize];
                if arrival.sets != ONLY_NO_STARS || place.state.stars != 0 {
                    routes.nearest_star = Some(moves as u32);
                }
                arrival.sets &= place.next.iter().fold(0, |sets, &to| sets | wanted[to as usize]);
            }
            let first = routes.stops.len();
            for &Arrival { place: index, mut sets } in layer.iter().filter(|a| a.sets != 0) {
                let place = &self.places[index as usize];
                wanted[index as usize] |= place.before_resting(sets);
                while sets != 0 {
                    let stars = place.state.stars | sets.trailing_zeros() as u8;
                    routes.stops.push((State { stars, ..place.state }, moves as u32));
                    sets &= sets - 1;
                }
            }
            routes.stops[first..].sort_unstable();
        }
        routes
    }
}

impl Routes {
    /// The solution that the solver gives, which tries keys in order: its states from start to goal.
    pub fn first(&self, course: &Course) -> Vec<State> {
        let moves = |from| Dir::ALL.into_iter().filter_map(move |dir| course.slide(from, dir));
        let mut route = Vec::with_capacity(self.stops.len() + 1);
        route.push(course.start());
        for layer in self.layers().rev().skip(1) {
            let is_stop = |next: &State| layer.iter().any(|(state, _)| state == next);
            route.extend(moves(route[route.len() - 1]).find(is_stop));
        }
        route.extend(moves(route[route.len() - 1]).find(|&next| course.is_cleared(next)));
        route
    }

    /// The stops at each distance, furthest first.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &[(State, u32)]> {
        self.stops.chunk_by(|a, b| a.1 == b.1)
    }
}
