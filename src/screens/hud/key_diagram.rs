//! What the player may know of a scramble, and four caps that show it.

use glam::{Vec2, vec2};

use super::GameWords;
use crate::rules::{Difficulty, Dir, Grade};
use crate::scene::Rect;
use crate::screens::{Context, Widget, words};
use crate::session::Phase;
use crate::ui::{Align, Role};
use crate::view::GameMoment;

/// Where each of [`Dir::ALL`] lies among a keyboard's arrow keys.
const SLOTS: [Vec2; 4] = [vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0), vec2(2.0, 1.0)];

pub struct KeyDiagram<'a, G: GameWords> {
    moment: &'a GameMoment<'a, G>,
    is_kept_in_play: bool,
}

impl<'a, G: GameWords> KeyDiagram<'a, G> {
    pub fn new(moment: &'a GameMoment<'a, G>, context: &Context) -> Self {
        KeyDiagram { moment, is_kept_in_play: context.settings().key_diagram }
    }

    fn is_scrambled(&self) -> bool {
        self.moment.session.in_play().keys.is_scrambled()
    }

    /// Whether the round itself tells every key, whatever the settings say.
    fn is_told(&self) -> bool {
        let (session, round) = (self.moment.session, self.moment.session.round());
        let is_easy = G::EASY_SHOWS_KEYS && round.deal.difficulty == Some(Difficulty::Easy);
        round.grade == Some(Grade::Fell) || (is_easy && !session.is_practice_shown())
    }

    fn is_shown(&self) -> bool {
        self.is_scrambled()
            && (self.moment.session.is_practice_shown() || self.is_kept_in_play || self.is_told())
    }

    pub fn is_a_help(&self) -> bool {
        self.moment.session.phase() == Phase::Play && self.is_shown() && !self.is_told()
    }

    /// Where `key` goes, unless showing that would give the scramble away.
    pub fn known_direction(&self, key: Dir) -> Option<Dir> {
        let is_found =
            self.is_shown() && (self.is_told() || self.moment.times.discovered[key as usize]);
        (is_found || !self.is_scrambled())
            .then(|| self.moment.session.in_play().keys.direction(key))
    }

    pub fn widget(&self, room: Rect, unit: f32) -> Option<Widget> {
        if !self.is_shown() {
            return None;
        }
        let mut rest = room;
        let line = rest.cut_top((24.0 * unit).min(room.height() * 0.24));
        let heading = Widget::new("keys-go", Role::Caption, "KEYS GO").aligned(Align::Left);
        let mut widgets = vec![heading.at(line, line.height() * 0.75)];
        let side = (rest.size() / vec2(3.0, 2.0)).min_element().min(66.0 * unit);
        for (key, slot) in Dir::ALL.into_iter().zip(SLOTS) {
            let corner = rest.min + slot * side + vec2(0.0, side * 0.06);
            let rect = Rect::new(corner.x, corner.y, side * 0.92, side * 0.92);
            let face = self.known_direction(key).map_or("?", words::arrow);
            let cap = Widget::new(format!("{}-goes", key.name()), Role::KeyCap, key.name())
                .with_value(face);
            widgets
                .push(cap.selected(self.moment.times.last_key == Some(key)).at(rect, side * 0.56));
        }
        let diagram = Widget::new("key-diagram", Role::Diagram, "").called(self.in_words());
        Some(Widget { children: widgets, ..diagram.at(room, 0.0) })
    }

    /// In practice each key is told as it is tried.
    fn in_words(&self) -> String {
        if self.moment.session.is_practice_shown() {
            return String::new();
        }
        let goes =
            |key: Dir| Some(format!("{} goes {}", key.name(), self.known_direction(key)?.name()));
        Dir::ALL.into_iter().filter_map(goes).collect::<Vec<_>>().join(", ")
    }
}
