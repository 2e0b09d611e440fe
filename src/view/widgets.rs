//! Buttons, key hints, figures and the message line.

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, LINE_HEIGHT};
use super::{Action, Canvas};
use crate::scene::{Color, Rect};

/// In pixels. A code too small to read can still be copied.
const LEAST_CODE_SIZE: f32 = 7.0;

/// A key cap with what the key does. It can be clicked too.
#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub key: String,
    pub label: String,
    pub action: Option<Action>,
    /// Singled out as a way forward.
    pub is_offered: bool,
}

impl Chip {
    pub fn new(key: &str, label: &str, action: impl Into<Option<Action>>) -> Chip {
        Chip {
            key: key.to_owned(),
            label: label.to_owned(),
            action: action.into(),
            is_offered: false,
        }
    }
}

/// A large figure under a small heading.
pub struct Stat {
    pub heading: &'static str,
    pub figure: String,
    pub note: String,
}

impl Stat {
    pub fn new(heading: &'static str, figure: impl ToString, note: impl ToString) -> Stat {
        Stat { heading, figure: figure.to_string(), note: note.to_string() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Quiet,
    Helpful,
    Praise,
    Alarm,
}

pub type Message = (Tone, String);

impl Canvas<'_> {
    /// A button's ground. Gives the colour for its text.
    pub fn button_ground(&mut self, rect: Rect, action: Action) -> Color {
        let (is_focused, theme) = (self.hotspot(rect, action), self.theme);
        self.panel(rect, rect.height() * 0.3, if is_focused { theme.accent } else { theme.key });
        if is_focused { theme.on_accent } else { theme.text }
    }

    pub fn button(&mut self, label: &str, rect: Rect, size: f32, action: Action) {
        let ink = self.button_ground(rect, action);
        let room = rect.inset(vec2(0.2, 0.14) * rect.height());
        self.text(label, room, size, ink, Align::Center);
    }

    /// Chips centred in `strip`, on two lines where that lets them be larger.
    pub fn chips(&mut self, chips: &[Chip], strip: Rect) {
        let size_for = |rows: usize| {
            let widths =
                chips.chunks(chips.len().div_ceil(rows).max(1)).map(|row| self.row_width(row));
            let widest = widths.fold(1.0, f32::max);
            (BODY * self.unit)
                .min(strip.width() / widest)
                .min(strip.height() / (1.85 * rows as f32))
        };
        let rows = if size_for(2) > size_for(1) { 2 } else { 1 };
        let size = size_for(rows).floor().max(1.0);
        let mut y = strip.center().y - size * 0.925 * (rows - 1) as f32;
        for row in chips.chunks(chips.len().div_ceil(rows).max(1)) {
            let mut x = strip.center().x - self.row_width(row) * size / 2.0;
            for chip in row {
                let width = self.chip_widths(chip).element_sum() * size;
                self.chip(chip, Rect::new(x, y - size * 0.82, width, size * 1.64), size);
                x += width;
            }
            y += size * 1.85;
        }
    }

    /// The cap, and the label with the margins, in ems.
    fn chip_widths(&self, chip: &Chip) -> Vec2 {
        vec2(
            (self.width_of(&chip.key, 0.88) + 0.9).max(1.64),
            self.width_of(&chip.label, 1.0) + 1.6,
        )
    }

    fn row_width(&self, row: &[Chip]) -> f32 {
        row.iter().map(|chip| self.chip_widths(chip).element_sum()).sum()
    }

    fn chip(&mut self, chip: &Chip, rect: Rect, size: f32) {
        let is_focused = chip.action.is_some_and(|action| self.hotspot(rect, action));
        let theme = self.theme;
        let (ground, ink) = match is_focused || chip.is_offered {
            true => (theme.accent, theme.on_accent),
            false => (theme.key, theme.text),
        };
        let mut rest = rect.inset(vec2(0.55 * size, 0.0));
        let cap = rest.cut_left(self.chip_widths(chip).x * size);
        self.panel(cap, size * 0.48, ground);
        self.text(&chip.key, cap, size * 0.88, ink, Align::Center);
        rest.cut_left(0.42 * size);
        self.text(&chip.label, rest, size, theme.text, Align::Left);
    }

    pub fn stat(&mut self, stat: &Stat, mut cell: Rect) {
        let unit = self.unit.min(cell.height() / 100.0);
        let heading_size = (18.0 * self.unit).min(cell.height() * 0.26);
        let heading = cell.cut_top(heading_size * 1.35);
        self.text(stat.heading, heading, heading_size, self.theme.label, Align::Left);

        // A note that cannot keep a legible size beside the figure goes under it.
        let (full, note_size) = (58.0 * unit, (22.0 * unit).max(heading_size).floor().max(1.0));
        let note_width = self.width_of(&stat.note, note_size) + note_size * 0.5;
        let beside = cell.width() - if stat.note.is_empty() { 0.0 } else { note_width };
        let is_beside = self.size_to_fit(&stat.figure, vec2(beside, full), full) >= full * 0.65;
        let room = match is_beside || stat.note.is_empty() {
            true => vec2(beside, full),
            false => vec2(cell.width(), cell.height() - note_size * 1.3),
        };
        let size = self.size_to_fit(&stat.figure, room, full);
        let baseline = vec2(cell.min.x, cell.min.y + size * 0.9);
        let width = self.text_at(&stat.figure, baseline, size, self.theme.text);
        if stat.note.is_empty() {
        } else if is_beside {
            self.text_at(
                &stat.note,
                baseline + vec2(width + note_size * 0.5, 0.0),
                note_size,
                self.theme.label,
            );
        } else {
            cell.cut_top(size * 1.04);
            self.text(
                &stat.note,
                cell.cut_top(note_size * 1.15),
                note_size,
                self.theme.label,
                Align::Left,
            );
        }
    }

    pub fn message(&mut self, (tone, text): &Message, strip: Rect) {
        if self.has_notice {
            return;
        }
        let theme = self.theme;
        let (ground, ink, size) = match tone {
            Tone::Quiet => (None, theme.label, 20.0),
            Tone::Helpful => (Some(theme.key), theme.text, 20.0),
            Tone::Praise => (Some(theme.praise), theme.text, 27.0),
            Tone::Alarm => (Some(theme.alarm), theme.text, 21.0),
        };
        let padding = vec2(18.0, 7.0) * self.unit.min(strip.height() / 76.0);
        let (lines, size) = self.wrap_to_fit(text, strip.size() - padding * 2.0, size * self.unit);
        let widest = lines.iter().map(|line| self.width_of(line, size)).fold(0.0, f32::max);
        let block = Rect::around(
            strip.center(),
            vec2(widest + 1.0, lines.len() as f32 * size * LINE_HEIGHT),
        );
        if let Some(ground) = ground {
            self.panel(block.inset(-padding), size * 0.8, ground);
        }
        self.lines(&lines, block, size, ink, Align::Center);
    }

    /// A share code that copies itself when clicked.
    pub fn code(&mut self, code: &str, mut cell: Rect) {
        let size = (16.0 * self.unit).min(cell.height() / 2.8);
        let heading = cell.cut_top(size * LINE_HEIGHT);
        let (mut lines, code_size) = self.wrap_to_fit(code, cell.size(), size);
        lines.retain(|_| code_size >= LEAST_CODE_SIZE);
        let block = cell.cut_top(lines.len() as f32 * code_size * LINE_HEIGHT);
        let is_focused = self.hotspot(Rect { min: heading.min, max: block.max }, Action::CopyCode);
        let words = if is_focused || lines.is_empty() { "COPY CODE" } else { "LEVEL CODE" };
        let ink = if is_focused { self.theme.text } else { self.theme.label };
        self.text(words, heading, size * 0.9, ink, Align::Left);
        self.lines(&lines, block, code_size, ink, Align::Left);
    }
}
