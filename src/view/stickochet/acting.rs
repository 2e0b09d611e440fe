//! How Stickochet's robot and pieces move.

use glam::{Quat, Vec3};

use super::pieces::{PieceMotion, draw_arrow, draw_frame, draw_piece, draw_taken_star};
use crate::rules::stickochet::{Board, Cell, State, Stickochet};
use crate::rules::{Advice, Dir, Grade, Outcome, Pos};
use crate::view::diorama::{Diorama, heading};
use crate::view::event_times::Travel;
use crate::view::motion::{arc, drop_and_bounce, ease_out, overshoot, progress, smooth, wobble};
use crate::view::robot::{Mood, Pose};
use crate::view::{GameMoment, GameView};

/// A sliding robot touches a star when their middles are this near.
const TOUCHING: f32 = 0.9;
/// A star starts to hop when the robot is this near.
const STARTLING: f32 = 2.0;
/// Undo and reset carry the robot back in this long.
const CARRY_SECONDS: f32 = 0.13;

pub fn is_in_goop(board: &Board, state: State) -> bool {
    let tile = board.course.robot(state);
    board.level.cell(tile) == Cell::Goop && !board.course.is_gone(state, tile)
}

/// The last move, as it is being shown.
struct Slide {
    before: State,
    from: Pos,
    to: Pos,
    step: Option<(Dir, Outcome)>,
    age: f32,
    seconds: f32,
}

impl Slide {
    fn of(
        moment: &GameMoment<Stickochet>,
        &Travel { at, from, step }: &Travel<Stickochet>,
    ) -> Slide {
        let board = moment.board();
        let seconds =
            step.map_or(CARRY_SECONDS, |_| Stickochet::move_seconds(board, from, moment.state()));
        Slide {
            before: from,
            from: board.course.robot(from),
            to: moment.robot(),
            step,
            age: moment.age(at),
            seconds,
        }
    }

    /// Seconds since the robot passed over or came to `tile`, if that is on its way.
    fn since_reaching(&self, tile: Pos) -> Option<f32> {
        let (gone, length) = (self.from.distance(tile), self.from.distance(self.to));
        let is_on_way = self.step.is_some() && gone > 0 && gone + tile.distance(self.to) == length;
        is_on_way.then(|| self.age - self.seconds * f32::from(gone) / f32::from(length))
    }
}

pub fn draw(diorama: &mut Diorama, moment: &GameMoment<Stickochet>) {
    let slide = moment.times.travel.as_ref().map(|travel| Slide::of(moment, travel));
    let pose = pose(diorama, moment, slide.as_ref());
    for tile in moment.board().level.tiles() {
        draw_tile(diorama, moment, slide.as_ref(), &pose, tile);
    }
    pose.draw(diorama, 1.0);

    let Some((target, way)) = moment.hint() else { return };
    draw_frame(diorama, target, diorama.tints.mark);
    if let Some((at, dir)) = moment.times.hint_at.zip(way) {
        let bob = wobble(progress(moment.age(at), 0.0, 1.2), 2.0);
        let place = diorama.place.point(moment.robot()) + heading(dir) * (0.9 + 0.12 * bob);
        let size = 0.6 + 0.5 * overshoot(progress(moment.age(at), 0.0, 0.15));
        draw_arrow(diorama, place + Vec3::Z * 0.1, dir, size, diorama.tints.mark);
    }
}

fn draw_tile(
    diorama: &mut Diorama,
    moment: &GameMoment<Stickochet>,
    slide: Option<&Slide>,
    robot: &Pose,
    tile: Pos,
) {
    let (course, cell) = (&moment.board().course, moment.board().level.cell(tile));
    if cell == Cell::Floor {
        return;
    }
    let mut motion = PieceMotion { presence: moment.presence(tile), ..PieceMotion::REST };
    let is_gone = course.is_gone(moment.state(), tile);
    let changing = slide.filter(|slide| course.is_gone(slide.before, tile) != is_gone);
    let reached = slide.and_then(|slide| slide.since_reaching(tile));
    let shake = |seconds, cycles| {
        reached.map_or(0.0, |since| wobble(progress(since, 0.0, seconds), cycles))
    };

    if cell == Cell::Star && is_gone {
        draw_taken_star(diorama, tile, motion.presence.min(1.0));
    }
    motion.presence *= match (changing, is_gone) {
        (None, _) => f32::from(!is_gone),
        // It comes back once the robot has been lifted off its tile.
        (Some(slide), false) => overshoot(progress(slide.age, 0.5 * slide.seconds, 0.2)),
        (Some(slide), true) if cell == Cell::Goop => 1.0 - ease_out(progress(slide.age, 0.0, 0.4)),
        (Some(slide), true) if slide.step.is_none() => {
            1.0 - progress(slide.age, 0.0, 0.5 * slide.seconds)
        }
        // The score takes it over from here.
        (Some(slide), true) => f32::from(slide.age < slide.seconds),
    };
    match cell {
        Cell::Goop => {
            motion.squash = 0.36 * shake(0.55, 2.5);
            motion.turn = 0.2 * shake(0.55, 1.5);
            motion.grip = grip(moment, slide, tile);
        }
        Cell::Star | Cell::Goal => {
            motion.turn = 0.5 * shake(0.5, 2.0);
            motion.lift = slide.map_or(0.0, |slide| hop(slide, diorama, robot, tile));
        }
        Cell::Floor | Cell::Wall => {}
    }
    draw_piece(diorama, tile, cell, moment.board().level.melts(), motion);
}

/// Goop closes around the robot that comes to it, and lets go of one that leaves.
fn grip(moment: &GameMoment<Stickochet>, slide: Option<&Slide>, tile: Pos) -> f32 {
    match slide.filter(|slide| slide.from != slide.to) {
        Some(slide) if tile == slide.to => {
            overshoot(progress(slide.age, 0.8 * slide.seconds, 0.14))
        }
        Some(slide) if tile == slide.from => 1.0 - progress(slide.age, 0.0, 0.12),
        _ if tile == moment.robot() => 1.0,
        _ => 0.0,
    }
}

/// How high a star or the heart is: it hops clear of a robot that slides under it.
fn hop(slide: &Slide, diorama: &Diorama, robot: &Pose, tile: Pos) -> f32 {
    let Some(since) = slide.since_reaching(tile) else { return 0.0 };
    let distance = diorama.place.point(tile).truncate().distance(robot.at.truncate());
    let first_distance = f32::from(slide.from.distance(tile)).min(STARTLING);
    if since < 0.0 {
        Stickochet::CLEARANCE
            * smooth(progress(first_distance - distance, 0.0, first_distance - TOUCHING))
    } else if tile == slide.to {
        Stickochet::CLEARANCE + robot.at.z
    } else {
        Stickochet::CLEARANCE * drop_and_bounce(progress(slide.age, slide.seconds, 0.32))
    }
}

fn pose(diorama: &Diorama, moment: &GameMoment<Stickochet>, slide: Option<&Slide>) -> Pose {
    let mut pose = Pose::standing(diorama.place.point(moment.robot()));
    match slide {
        Some(slide @ &Slide { step: Some((dir, outcome)), .. }) => {
            act_slide(&mut pose, diorama, moment, slide, dir, outcome)
        }
        Some(slide) => carry(
            &mut pose,
            diorama.place.point(slide.from),
            progress(slide.age, 0.0, slide.seconds),
        ),
        None => {
            let t = progress(moment.age(moment.times.shown_at), 0.0, 0.2);
            carry(&mut pose, diorama.place.point(moment.times.arrived_from), t);
        }
    }

    if let Some((grade, at, _)) =
        moment.times.ending.filter(|_| moment.times.steps == 0 || moment.times.swap_at.is_some())
    {
        let t = progress(moment.age(at), 0.0, 0.5);
        match grade {
            Grade::Perfect => {
                pose.at.z += 0.8 * arc(t);
                pose.rotation *= Quat::from_rotation_z(ease_out(t).fract() * std::f32::consts::TAU);
            }
            Grade::Cleared => pose.at.z += 0.4 * arc(progress(t, 0.0, 0.6)),
            Grade::GaveUp | Grade::OutOfMoves => {
                pose.rotation *= Quat::from_rotation_z(0.35 * wobble(t, 2.0))
            }
            _ => {}
        }
    }

    let has_just_scored =
        moment.times.flights.iter().any(|flight| (0.0..0.7).contains(&moment.since(flight.at)));
    pose.mood = match (moment.advice, moment.verdict()) {
        (Some(Advice::Stuck | Advice::StarLost(_)), _) => Mood::Worried,
        (_, Some(Grade::Cleared | Grade::Perfect)) => Mood::Pleased,
        _ if has_just_scored => Mood::Pleased,
        _ if moment.session.is_practice_shown() && moment.session.in_play().keys.is_scrambled() => {
            Mood::Dizzy
        }
        _ => Mood::Calm,
    };
    pose
}

fn act_slide(
    pose: &mut Pose,
    diorama: &Diorama,
    moment: &GameMoment<Stickochet>,
    slide: &Slide,
    dir: Dir,
    outcome: Outcome,
) {
    let way = heading(dir);
    pose.glance(
        dir,
        moment.times.travel.as_ref().map_or(f32::INFINITY, |travel| moment.since(travel.at)),
    );
    if outcome == Outcome::Blocked {
        let nudge = wobble(progress(slide.age, 0.0, 0.26), 1.25);
        pose.at += way * 0.12 * nudge;
        pose.stretch(dir, -0.16 * nudge);
        pose.sway = way.truncate() * 0.5 * nudge;
        return;
    }
    let t = progress(slide.age, 0.0, slide.seconds);
    pose.at = diorama.place.point(slide.from).lerp(pose.at, t * (0.7 + 0.3 * t));
    pose.stretch(dir, 0.3 * arc(t));
    pose.lean(way * -0.14 * arc(t));

    let rebound = wobble(progress(slide.age, slide.seconds, 0.3), 1.25);
    if is_in_goop(moment.board(), moment.state()) {
        pose.lean(way * 0.45 * rebound);
    } else {
        pose.at += way * 0.13 * rebound;
        pose.stretch(dir, -0.4 * rebound);
    }
    pose.sway = way.truncate()
        * (0.9 * wobble(progress(slide.age, slide.seconds, 0.55), 2.5) - 0.6 * arc(t));
}

/// Lifts the robot over whatever lies between `from` and its place.
fn carry(pose: &mut Pose, from: Vec3, t: f32) {
    let at = from.lerp(pose.at, ease_out(t));
    // It is over the walls before it has left its own tile's share of the floor.
    let from_either_end = at.distance(from).min(at.distance(pose.at));
    pose.at = at + Vec3::Z * 0.42 * ease_out(progress(from_either_end, 0.0, 0.14));
}
