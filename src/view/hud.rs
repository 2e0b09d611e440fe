//! The figures, messages and key diagram that both games share.

use glam::{Vec2, vec2};

use super::canvas::Align;
use super::game::Trimmings;
use super::widgets::{Message, Stat, Tone};
use super::{Canvas, GameView, Shot};
use crate::rules::{Difficulty, Dir, Grade};
use crate::scene::Rect;
use crate::session::{Marks, Phase, Plan, Session, TICKS_PER_SECOND};

/// How long the verdict on a round stays up.
const VERDICT_SECONDS: f32 = 1.4;

pub fn arrow(dir: Dir) -> &'static str {
    ["↑", "↓", "←", "→"][dir as usize]
}

pub fn stats<G: GameView>(shot: &Shot<G>) -> [Stat; 3] {
    let mut stats = G::stats(shot);
    let session = shot.session;
    if let Phase::Practice { ticks: Some(all) } = session.board_phase() {
        let left = match session.phase() {
            Phase::Regenerate(_) if shot.memory.swap_at.is_some() => 0,
            Phase::Regenerate(_) => all.into(),
            _ => session.ticks_left().unwrap_or(0),
        };
        stats[0] = Stat::new("PRACTICE", left.div_ceil(TICKS_PER_SECOND.into()), "");
    }
    stats
}

pub fn round<G: GameView>(shot: &Shot<G>) -> Stat {
    let (run, difficulty) = (shot.session.run(), shot.session.round().deal.difficulty);
    let note = difficulty.map_or("", Difficulty::name);
    match (run.planned_rounds(), run.plan) {
        (Some(rounds), Plan::Daily(_)) => {
            Stat::new("DAILY", format!("{}/{rounds}", run.round), note)
        }
        (Some(rounds), _) => Stat::new("LEVEL", format!("{}/{rounds}", run.round), note),
        (None, _) => Stat::new("ROUND", run.round, note),
    }
}

/// How the last round ended, while that is news.
pub fn verdict<G: GameView>(shot: &Shot<G>) -> Option<Grade> {
    let (grade, at, _) = shot.memory.ending?;
    (0.0..VERDICT_SECONDS).contains(&shot.since(at)).then_some(grade)
}

pub fn message<G: GameView>(shot: &Shot<G>, trimmings: &Trimmings) -> Option<Message> {
    let is_practice = matches!(shot.session.board_phase(), Phase::Practice { ticks: Some(_) });
    if trimmings.is_paused && G::TIMED {
        return Some((Tone::Quiet, "Paused".to_owned()));
    }
    if let Some((key, dir)) = shot.memory.mistake {
        let next = if is_practice { " The keys are new now." } else { "" };
        return Some((
            Tone::Alarm,
            format!("You fell: the {} key went {}.{next}", arrow(key), dir.name()),
        ));
    }
    let practice = "Your arrow keys are scrambled. Try each one now, while nothing counts.";
    let practice = is_practice.then(|| (Tone::Helpful, practice.to_owned()));
    let caption = trimmings.caption.map(|caption| (Tone::Quiet, caption.to_owned()));
    let message = G::message(shot).or(practice).or(caption);
    let (run, round) = (shot.session.run(), shot.session.round());
    let marks: Marks = run.marks.iter().chain(round.marks.iter()).collect();
    let Some(phrase) = marks.phrase() else { return message };
    Some(match message {
        Some((tone, text)) => (tone, format!("{text}  ·  Played {phrase}")),
        None => (Tone::Quiet, format!("Played {phrase}")),
    })
}

/// Whether the round's difficulty includes the key diagram, whatever the settings say.
pub fn always_shows_keys<G: GameView>(session: &Session<G>) -> bool {
    G::EASY_SHOWS_KEYS && session.round().deal.difficulty == Some(Difficulty::Easy)
}

/// Four caps laid out like the arrow keys, each showing where it leads once that is known.
pub fn key_diagram<G: GameView>(canvas: &mut Canvas, shot: &Shot<G>, mut room: Rect) {
    let (session, keys) = (shot.session, shot.session.table().keys);
    let has_fallen = session.round().grade == Some(Grade::Fell);
    let is_told = has_fallen || (always_shows_keys(session) && !session.is_practice_shown());
    if !keys.is_scrambled() || !(session.is_practice_shown() || shot.prefs.key_diagram || is_told) {
        return;
    }
    let theme = canvas.theme;
    let heading = room.cut_top((24.0 * canvas.unit).min(room.height() * 0.24));
    canvas.text("KEYS GO", heading, heading.height() * 0.75, theme.label, Align::Left);
    let side = (room.size() / vec2(3.0, 2.0)).min_element().min(66.0 * canvas.unit);
    for (key, slot) in
        Dir::ALL.into_iter().zip([vec2(1.0, 0.0), Vec2::ONE, Vec2::Y, vec2(2.0, 1.0)])
    {
        let corner = room.min + slot * side + vec2(0.0, side * 0.06);
        let cap = Rect::new(corner.x, corner.y, side * 0.92, side * 0.92);
        let (ground, ink) = match shot.memory.last_key == Some(key) {
            true => (theme.accent, theme.on_accent),
            false => (theme.key, theme.text),
        };
        canvas.panel(cap, side * 0.22, ground);
        let is_known = is_told || shot.memory.discovered[key as usize];
        let face = if is_known { arrow(keys.direction(key)) } else { "?" };
        canvas.text(face, cap, side * 0.56, ink, Align::Center);
    }
}
