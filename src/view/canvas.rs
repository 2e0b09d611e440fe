//! Builds a scene, and notes where its buttons are.

use glam::{UVec2, Vec2, vec2};

use super::{Action, Theme};
use crate::scene::{Color, Flat, Label, Measure, Panel, Rect, Scene, Style};

/// The size of ordinary text, in units.
pub const BODY: f32 = 19.0;
pub const LINE_HEIGHT: f32 = 1.32;
/// Glyphs beyond this many pixels would crowd the atlas.
const LARGEST_TEXT: f32 = 360.0;

/// The settings that change the picture, and the look's style.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prefs {
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub key_diagram: bool,
    pub text_scale: f32,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hotspot {
    pub rect: Rect,
    pub action: Action,
    /// What has the focus while the pointer is here.
    pub focus: Action,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

pub struct Canvas<'a> {
    pub scene: Scene,
    pub hotspots: Vec<Hotspot>,
    pub theme: Theme,
    pub prefs: Prefs,
    pub focus: Option<Action>,
    /// A notice takes the place of the message line.
    pub has_notice: bool,
    /// Pixels to a unit of layout: 1 in a 1280×720 window with text at its usual size.
    pub unit: f32,
    font: &'a dyn Measure,
}

impl<'a> Canvas<'a> {
    pub fn new(
        size: UVec2,
        scale_factor: f32,
        is_night: bool,
        prefs: Prefs,
        font: &'a dyn Measure,
    ) -> Self {
        let inks = if is_night { prefs.style.drunk_inks } else { prefs.style.inks };
        let theme = Theme::new(inks, prefs.high_contrast);
        let window = size.as_vec2();
        let fitting = (window.min_element() / 720.0).min(window.element_product().sqrt() / 960.0);
        // In a small window text shrinks less than the board does, so that it stays legible.
        let legible = (0.55 * scale_factor).min(fitting * 1.9);
        Canvas {
            scene: Scene { size, backdrop: theme.backdrop, ..Scene::default() },
            hotspots: Vec::new(),
            focus: None,
            has_notice: false,
            unit: fitting.max(legible) * prefs.text_scale,
            theme,
            prefs,
            font,
        }
    }

    pub fn window(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.scene.size.as_vec2() }
    }

    pub fn is_wide(&self) -> bool {
        self.window().width() >= 1.2 * self.window().height()
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        self.font.width(text) * size
    }

    pub fn panel(&mut self, rect: Rect, radius: f32, fill: Color) {
        self.outlined(rect, radius, fill, Color::CLEAR, 0.0);
    }

    pub fn outlined(
        &mut self,
        rect: Rect,
        radius: f32,
        fill: Color,
        border: Color,
        border_width: f32,
    ) {
        self.scene.overlay.push(Flat::Panel(Panel { rect, radius, fill, border, border_width }));
    }

    /// Makes `rect` a button, and tells whether it has the focus.
    pub fn hotspot(&mut self, rect: Rect, action: Action) -> bool {
        self.hotspots.push(Hotspot { rect, action, focus: action });
        self.focus == Some(action)
    }

    /// The largest size, up to `size` pixels, at which a line fits `room`.
    pub fn size_to_fit(&self, text: &str, room: Vec2, size: f32) -> f32 {
        let widest = room.x / self.font.width(text).max(0.01);
        size.round().min(widest).min(room.y).floor().clamp(1.0, LARGEST_TEXT)
    }

    /// A line from the left end of its baseline. Gives its width.
    pub fn text_at(&mut self, text: &str, origin: Vec2, size: f32, color: Color) -> f32 {
        let label =
            Label { text: text.to_owned(), origin: origin.round(), size: size as u16, color };
        self.scene.overlay.push(Flat::Label(label));
        self.width_of(text, size)
    }

    /// A line halfway up `rect`, made smaller if it would not fit.
    pub fn text(&mut self, text: &str, rect: Rect, size: f32, color: Color, align: Align) {
        let size = self.size_to_fit(text, rect.size(), size);
        let spare = rect.width() - self.width_of(text, size);
        let x = rect.min.x + spare * f32::from(align as u8) / 2.0;
        self.text_at(text, vec2(x, rect.center().y + size * Label::CAP_HEIGHT / 2.0), size, color);
    }

    /// Breaks `text` after spaces and dashes, and within a word only where that is too long.
    pub fn wrap(&self, text: &str, width: f32, size: f32) -> Vec<String> {
        let fits = |line: &str| self.width_of(line.trim_end(), size) <= width;
        if fits(text) {
            return vec![text.to_owned()];
        }
        let mut lines = vec![String::new()];
        for word in text.split_inclusive([' ', '-', '/']) {
            let pieces: Vec<&str> =
                if fits(word) { vec![word] } else { word.split_inclusive(|_| true).collect() };
            for piece in pieces {
                match lines.last_mut() {
                    Some(line) if line.is_empty() || fits(&format!("{line}{piece}")) => {
                        line.push_str(piece)
                    }
                    _ => lines.push(piece.to_owned()),
                }
            }
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// The lines of `text` at the largest size, up to `size`, at which they fit `room`.
    pub fn wrap_to_fit(&self, text: &str, room: Vec2, size: f32) -> (Vec<String>, f32) {
        let mut size = size.round().clamp(1.0, LARGEST_TEXT);
        loop {
            let lines = self.wrap(text, room.x, size);
            if lines.len() as f32 * size * LINE_HEIGHT <= room.y || size <= 4.0 {
                return (lines, size);
            }
            size = (size * 0.92).floor();
        }
    }

    /// Lines from the top of `rect` down.
    pub fn lines(
        &mut self,
        lines: &[String],
        mut rect: Rect,
        size: f32,
        color: Color,
        align: Align,
    ) {
        for line in lines {
            self.text(line, rect.cut_top(size * LINE_HEIGHT), size, color, align);
        }
    }
}
