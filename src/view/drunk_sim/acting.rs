//! How Drunk Sim's robot hops, sways and falls, and the star that it is after.

use glam::{Quat, Vec3};

use super::HOP_SECONDS;
use super::ribbon::Wave;
use crate::rules::drunk_sim::{Board, DrunkSim};
use crate::rules::{Dir, Game, Outcome, Pos};
use crate::scene::Kind;
use crate::view::diorama::{Diorama, Part, heading, placed};
use crate::view::event_times::Travel;
use crate::view::motion::{arc, ease_out, progress, wobble};
use crate::view::robot::{Mood, Pose};
use crate::view::stickochet::pieces::STAR_OFFSET;
use crate::view::{GameMoment, GameView};

const STAR: Part = Part::new("Goal", Kind::Star, 0.5);
/// The robot's size against Stickochet's.
const BUILD: f32 = 0.76;
const DECK: f32 = DrunkSim::DECK;

pub fn draw(diorama: &mut Diorama, moment: &GameMoment<DrunkSim>, wave: &Wave) {
    let travel = moment.times.travel.as_ref();
    if let Some(goal) = DrunkSim::goal(moment.board()) {
        // It hops clear of the robot that comes for it, and the score takes it over from there.
        let taking = travel.filter(|_| goal == moment.robot());
        let t = taking.map_or(0.0, |travel| progress(moment.age(travel.at), 0.0, HOP_SECONDS));
        let point = diorama.place.point(goal);
        let lift = match travel {
            // It also dodges one that falls towards it across a gap.
            Some(&Travel { at, step: Some((dir, Outcome::Fell)), .. })
                if moment.robot().step(dir) == goal =>
            {
                arc(progress(moment.age(at), 0.0, 0.6))
            }
            _ => ease_out(progress(t, 0.0, 0.3)),
        };
        let height = DECK * wave.highest(point) + DrunkSim::CLEARANCE * lift;
        let size = if t < 1.0 { wave.at(point) } else { 0.0 };
        let transform = placed(point + STAR_OFFSET + Vec3::Z * height, 0.0, Vec3::splat(size));
        diorama.put(STAR, transform, diorama.tints.star);
    }

    // The robot comes and goes with its own row.
    let point = diorama.place.point(moment.robot());
    let presence = moment.presence_in_wave(wave.back(point), 1.0 - wave.back(point));
    let mut pose = Pose::standing(point + Vec3::Z * DECK * presence.max(wave.highest(point)));
    pose.scale *= presence;
    pose.mood = if moment.session.is_practice_shown() { Mood::Dizzy } else { Mood::Calm };
    if let Some(&Travel { at, from, step: Some((dir, outcome)) }) = travel {
        let age = moment.age(at);
        pose.glance(dir, moment.since(at));
        match outcome {
            Outcome::Blocked => {
                pose.lean(heading(dir) * 0.6 * wobble(progress(age, 0.0, 0.35), 1.25))
            }
            Outcome::Fell => fall(&mut pose, dir, age),
            _ => {
                // It staggers to each side in turn.
                let side = if moment.times.steps.is_multiple_of(2) { 1.0 } else { -1.0 };
                let from = diorama.place.point(from).with_z(pose.at.z);
                hop(&mut pose, from, dir, side, age);
            }
        }
        if outcome == Outcome::Won {
            pose.mood = Mood::Pleased;
            pose.at.z += 0.7 * arc(progress(age, HOP_SECONDS, 0.4));
        }
    }
    pose.draw(diorama, BUILD);
}

pub fn draw_still(diorama: &mut Diorama, board: &Board, at: Pos) {
    let on_deck = |diorama: &Diorama, tile| diorama.place.point(tile) + Vec3::Z * DECK;
    let mut pose = Pose::standing(on_deck(diorama, at));
    match DrunkSim::goal(board).filter(|&goal| goal != at) {
        Some(goal) => {
            let transform = placed(on_deck(diorama, goal) + STAR_OFFSET, 0.0, Vec3::ONE);
            diorama.put(STAR, transform, diorama.tints.star);
        }
        None => pose.mood = Mood::Pleased,
    }
    pose.draw(diorama, BUILD);
}

fn hop(pose: &mut Pose, from: Vec3, dir: Dir, side: f32, age: f32) {
    let t = progress(age, 0.0, HOP_SECONDS);
    pose.at = from.lerp(pose.at, ease_out(t) * 0.5 + t * 0.5) + Vec3::Z * 0.3 * arc(t);
    let squash = wobble(progress(age, HOP_SECONDS, 0.22), 1.0);
    pose.scale *= 1.0 + Vec3::new(0.2, 0.2, -0.35) * squash + Vec3::Z * 0.15 * arc(t);
    let sway = wobble(progress(age, 0.0, 0.7), 1.75) * side;
    pose.lean(Vec3::X * 0.34 * sway + heading(dir) * 0.2 * arc(t));
    pose.sway.x = -0.7 * sway;
}

fn fall(pose: &mut Pose, dir: Dir, age: f32) {
    let (out, down) = (progress(age, 0.0, 0.26), progress(age, 0.16, 0.55));
    // It shrinks in time to fit between two stretches of ribbon.
    pose.at += heading(dir) * 0.5 * ease_out(out);
    pose.at.z += 0.25 * arc(out) - (DECK - 0.12) * down * down;
    pose.scale *= 1.0 - down;
    pose.brightness = 1.0 - down.powi(3);
    pose.lean(heading(dir) * 1.1 * down);
    pose.rotation = Quat::from_rotation_z(7.0 * down * down) * pose.rotation;
    pose.mood = if age < 0.2 { Mood::Worried } else { Mood::Dizzy };
}
