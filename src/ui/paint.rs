//! How each role looks.

use glam::{Vec2, vec2};

use super::shortcuts::cap_width;
use super::{Align, Canvas, LINE_HEIGHT, Role, Theme, Urgency, Viewport, Widget};
use crate::scene::{Color, Flat, Rect};

/// In pixels. A code too small to read can still be copied.
const LEAST_CODE_SIZE: f32 = 7.0;

/// `focus` is the id of the widget to single out.
pub fn paint<A>(
    tree: &Widget<A>,
    focus: Option<&str>,
    theme: Theme,
    viewport: Viewport,
) -> Vec<Flat> {
    let mut painter = Painter { canvas: Canvas::new(viewport), viewport, theme };
    for widget in tree.all() {
        painter.widget(widget, widget.action.is_some() && Some(&*widget.id) == focus);
    }
    painter.canvas.take()
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    viewport: Viewport<'a>,
    theme: Theme,
}

impl Painter<'_> {
    fn widget<A>(&mut self, widget: &Widget<A>, has_focus: bool) {
        let (theme, rect, size) = (self.theme, widget.rect, widget.text_size);
        match widget.role {
            // A stepper paints its own arrows, in its own ink.
            Role::Group | Role::Diagram | Role::Board | Role::Table | Role::Cell | Role::Arrow => {}
            Role::Row if has_focus => {
                self.canvas.panel(rect.inset(vec2(-0.4 * size, 0.0)), 0.5 * size, theme.key)
            }
            Role::Tile if has_focus => {
                self.canvas.outlined(rect, size, Color::CLEAR, theme.accent, (0.18 * size).max(2.0))
            }
            Role::Row | Role::Tile => {}
            Role::Medal(metal) => {
                let ink = metal.mix(Color::BLACK, 0.62);
                self.canvas.outlined(
                    rect,
                    rect.height(),
                    metal,
                    metal.mix(ink, 0.4),
                    (0.1 * size).max(1.0),
                );
                self.canvas.text(&widget.value, rect, size, ink, Align::Center);
            }
            Role::Field => self.field(widget, has_focus),
            Role::Link if !has_focus => {
                self.canvas.text(&widget.label, label_room(rect), size, theme.label, Align::Center)
            }
            Role::Veil => self.canvas.panel(rect, 0.0, theme.backdrop.faded(0.8)),
            Role::Dialog => {
                self.canvas.outlined(
                    rect,
                    1.35 * size,
                    theme.card,
                    theme.edge,
                    (0.1 * size).max(1.0),
                );
            }
            Role::Heading | Role::Text => {
                self.canvas.text(&widget.label, rect, size, theme.text, widget.align)
            }
            Role::Caption => self.canvas.text(&widget.label, rect, size, theme.label, widget.align),
            Role::Paragraph => {
                let lines = self.viewport.wrap(&widget.label, rect.width(), size);
                self.canvas.lines(&lines, rect, size, theme.text, widget.align);
            }
            Role::ScrollBar => self.canvas.panel(rect, rect.width(), theme.label),
            Role::Figure => self.figure(widget),
            Role::Status(urgency) => self.status(widget, urgency),
            Role::Notice(urgency) => self.notice(widget, urgency),
            Role::Button | Role::Link | Role::Stepper => self.button(widget, has_focus),
            Role::Icon => {
                let ink = self.ground(rect, 0.3, has_focus);
                self.canvas.text(&widget.value, rect, size, ink, Align::Center);
            }
            Role::Shortcut => self.shortcut(widget, has_focus),
            Role::Choice => self.choice(widget, has_focus),
            Role::Code => self.code(widget, has_focus),
            Role::KeyCap => {
                let ink = self.ground(rect, 0.24, widget.is_selected);
                self.canvas.text(&widget.value, rect, size, ink, Align::Center);
            }
        }
    }

    /// A key or button, rounded by a share of its height. Gives the colour for its text.
    fn ground(&mut self, rect: Rect, rounding: f32, is_lit: bool) -> Color {
        let theme = self.theme;
        self.canvas.panel(
            rect,
            rect.height() * rounding,
            if is_lit { theme.accent } else { theme.key },
        );
        if is_lit { theme.on_accent } else { theme.text }
    }

    fn button<A>(&mut self, widget: &Widget<A>, has_focus: bool) {
        let (rect, size) = (widget.rect, widget.text_size);
        let ink = if widget.is_selected && !has_focus {
            self.canvas.panel(rect, rect.height() * 0.3, self.theme.praise);
            self.theme.text
        } else {
            self.ground(rect, 0.3, has_focus)
        };
        if widget.value.is_empty() {
            return self.canvas.text(&widget.label, label_room(rect), size, ink, Align::Center);
        }
        let mut rest = rect.inset(vec2(rect.height() * 0.4, 0.0));
        if let [back, on] = &widget.children[..] {
            for arrow in [back, on] {
                self.canvas.text(&arrow.value, arrow.rect, size * 1.3, ink, Align::Center);
            }
            let between = Rect {
                min: back.rect.min.with_x(back.rect.max.x),
                max: on.rect.max.with_x(on.rect.min.x),
            };
            self.canvas.text(&widget.value, between, size, ink, Align::Center);
            rest.max.x = back.rect.min.x;
        } else {
            self.canvas.text(
                &widget.value,
                rest.cut_right(rest.width() * 0.42),
                size,
                ink,
                Align::Right,
            );
        }
        self.canvas.text(&widget.label, rest, size, ink, Align::Left);
    }

    fn field<A>(&mut self, widget: &Widget<A>, has_focus: bool) {
        let (theme, rect, size) = (self.theme, widget.rect, widget.text_size);
        let edge = if has_focus { theme.accent } else { theme.edge };
        self.canvas.outlined(
            rect,
            rect.height() * 0.2,
            theme.backdrop,
            edge,
            (0.1 * size).max(1.0),
        );
        let room = rect.inset(vec2(0.7 * size, 0.0));
        // Of a long text, the end is shown.
        let mut ends = widget.value.char_indices().map(|(start, _)| &widget.value[start..]);
        let shown = ends
            .find(|end| self.viewport.width_of(end, size.round()) <= room.width())
            .unwrap_or("");
        self.canvas.text(shown, room, size, theme.text, Align::Left);
        let caret = room.min.x + self.viewport.width_of(shown, size.round()) + 0.1 * size;
        let caret = Rect::around(vec2(caret, room.center().y), vec2(0.1, 1.15) * size);
        self.canvas.panel(caret, 0.0, theme.accent);
    }

    fn shortcut<A>(&mut self, widget: &Widget<A>, has_focus: bool) {
        let size = widget.text_size;
        let mut rest = widget.rect.inset(vec2(0.55 * size, 0.0));
        let cap = rest.cut_left(cap_width(widget, &self.viewport) * size);
        let ink = self.ground(cap, 0.29, has_focus || widget.is_selected);
        self.canvas.text(&widget.value, cap, size * 0.88, ink, Align::Center);
        rest.cut_left(0.42 * size);
        self.canvas.text(&widget.label, rest, size, self.theme.text, Align::Left);
    }

    /// Its first child is where a picture of it goes.
    fn choice<A>(&mut self, widget: &Widget<A>, has_focus: bool) {
        let mut pill = widget.rect;
        match widget.children.first().map(|picture| picture.rect) {
            Some(picture) if picture.max.x < pill.center().x => pill.min.x = picture.max.x,
            Some(picture) => pill.min.y = picture.max.y,
            None => {}
        }
        let height = pill.height().min(widget.text_size * 2.3);
        let pill = Rect::around(pill.center(), vec2(pill.width() * 0.95, height));
        let is_on_ground = widget.is_selected || has_focus;
        let ink =
            if is_on_ground { self.ground(pill, 0.3, widget.is_selected) } else { self.theme.text };
        let room = pill.inset(vec2(pill.width() * 0.08, 0.0));
        self.canvas.text(&widget.label, room, widget.text_size, ink, widget.align);
    }

    fn figure<A>(&mut self, widget: &Widget<A>) {
        let Widget { label, value, note, .. } = widget;
        let (theme, viewport, mut cell) = (self.theme, self.viewport, widget.rect);
        let label_size = widget.text_size.min(cell.height() * 0.26);
        let full = (3.2 * widget.text_size).min(cell.height() * 0.58);
        let line = cell.cut_top(label_size * 1.35);
        if widget.is_selected {
            let width =
                viewport.width_of(label, viewport.size_to_fit(label, line.size(), label_size));
            let pill = Rect { max: line.max.with_x(line.min.x + width), ..line };
            self.canvas.panel(
                pill.inset(vec2(-0.4 * label_size, 0.0)),
                0.5 * label_size,
                theme.alarm,
            );
        }
        let ink = if widget.is_selected { theme.text } else { theme.label };
        self.canvas.text(label, line, label_size, ink, Align::Left);

        // In a narrow cell, or where the value would be too small beside it, the note goes under.
        let note_size = (0.38 * full).max(label_size).floor().max(1.0);
        let note_width = if note.is_empty() {
            0.0
        } else {
            viewport.width_of(note, note_size) + note_size * 0.5
        };
        let beside = vec2(cell.width() - note_width, full);
        let is_wide = widget.rect.width() > 1.3 * widget.rect.height();
        let is_beside = note.is_empty()
            || (is_wide && viewport.size_to_fit(value, beside, full) >= full * 0.65);
        let room =
            if is_beside { beside } else { vec2(cell.width(), cell.height() - note_size * 1.3) };
        let size = viewport.size_to_fit(value, room, full);
        let baseline = vec2(cell.min.x, cell.min.y + size * 0.9);
        let width = self.canvas.text_at(value, baseline, size, theme.text);
        if !is_beside {
            cell.cut_top(size * 1.04);
            self.canvas.text(
                note,
                cell.cut_top(note_size * 1.15),
                note_size,
                theme.label,
                Align::Left,
            );
        } else if !note.is_empty() {
            self.canvas.text_at(
                note,
                baseline + vec2(width + note_size * 0.5, 0.0),
                note_size,
                theme.label,
            );
        }
    }

    fn status<A>(&mut self, widget: &Widget<A>, urgency: Urgency) {
        let (theme, strip) = (self.theme, widget.rect);
        let (ground, ink, scale) = match urgency {
            Urgency::Quiet => (None, theme.label, 1.0),
            Urgency::Helpful => (Some(theme.key), theme.text, 1.0),
            Urgency::Praise => (Some(theme.praise), theme.text, 1.35),
            Urgency::Alarm => (Some(theme.alarm), theme.text, 1.05),
        };
        let padding = vec2(0.9, 0.35) * widget.text_size.min(strip.height() / 3.8);
        let room = strip.size() - padding * 2.0;
        let (lines, size) =
            self.viewport.wrap_to_fit(&widget.label, room, widget.text_size * scale);
        let block = Rect::around(strip.center(), self.viewport.block_size(&lines, size));
        if let Some(ground) = ground {
            self.canvas.panel(block.inset(-padding), size * 0.8, ground);
        }
        self.canvas.lines(&lines, block, size, ink, Align::Center);
    }

    /// Its one child is its text.
    fn notice<A>(&mut self, widget: &Widget<A>, urgency: Urgency) {
        let (theme, unit) = (self.theme, self.viewport.unit);
        let ground = if urgency == Urgency::Alarm { theme.alarm } else { theme.card };
        self.canvas.outlined(widget.rect, 16.0 * unit, ground, theme.label, (1.5 * unit).max(1.0));
    }

    /// The note takes the label's place under the pointer.
    fn code<A>(&mut self, widget: &Widget<A>, has_focus: bool) {
        let mut cell = widget.rect;
        let size = widget.text_size.min(cell.height() / 2.8);
        let heading = cell.cut_top(size * LINE_HEIGHT);
        // Slightly smaller letters are better than a line for the last of them.
        let on_one_line = (cell.width() / self.viewport.width_of(&widget.value, 1.0)).floor();
        let largest = if on_one_line >= size * 0.85 { size.min(on_one_line) } else { size };
        let (lines, code_size) =
            self.viewport.wrap_to_fit(&widget.value, cell.size().max(Vec2::ONE), largest);
        let is_legible = code_size >= LEAST_CODE_SIZE;
        let words = if has_focus || !is_legible { &widget.note } else { &widget.label };
        let ink = if has_focus { self.theme.text } else { self.theme.label };
        self.canvas.text(words, heading, size * 0.9, ink, Align::Left);
        if is_legible {
            self.canvas.lines(&lines, cell, code_size, ink, Align::Left);
        }
    }
}

fn label_room(button: Rect) -> Rect {
    button.inset(vec2(0.2, 0.14) * button.height())
}
