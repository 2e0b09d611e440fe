//! The title screen, around two live boards.

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY};
use super::{Action, Canvas, Page};
use crate::rules::Mode;
use crate::scene::Rect;

pub struct Title {
    /// What Continue would resume.
    pub resumable: Option<String>,
    /// By game: the options chosen, and the best score with them.
    pub captions: [String; Mode::ALL.len()],
    /// By game: whether today's challenge has been played.
    pub dailies_done: [bool; Mode::ALL.len()],
}

impl Title {
    /// Draws all but the boards, and tells where each game's goes.
    pub fn draw(&self, canvas: &mut Canvas) -> [Rect; Mode::ALL.len()] {
        let (window, is_wide) = (canvas.window(), canvas.is_wide());
        let unit = canvas
            .unit
            .min(window.height() / if is_wide { 560.0 } else { 900.0 })
            .min(window.width() / if is_wide { 860.0 } else { 640.0 });
        let width = window.width().min(1120.0 * unit) - 32.0 * unit;
        let mut rest = Rect::around(window.center(), vec2(width, window.height() - 28.0 * unit));
        let gap = Vec2::splat(4.0 * unit);
        canvas.text(
            "Wobbot",
            rest.cut_top(88.0 * unit),
            76.0 * unit,
            canvas.theme.text,
            Align::Center,
        );

        let links = [
            ("How to play", Action::Open(Page::HowToPlay(Mode::Stickochet))),
            ("Editor", Action::OpenEditor),
            ("Records", Action::Open(Page::Records(0))),
            ("Settings", Action::Open(Page::Settings)),
            ("Quit", Action::Quit),
        ];
        let footer = rest.cut_bottom(48.0 * unit);
        let footer =
            Rect::around(footer.center(), vec2(footer.width().min(800.0 * unit), footer.height()));
        rest.cut_bottom(16.0 * unit);

        if let Some(run) = &self.resumable {
            let line = rest.cut_top(54.0 * unit);
            let rect =
                Rect::around(line.center(), vec2(line.width().min(480.0 * unit), line.height()));
            canvas.button(
                &format!("Continue {run}"),
                rect.inset(gap),
                BODY * unit,
                Action::Continue,
            );
        }
        let share = rest.height() / Mode::ALL.len() as f32;
        let boards = Mode::ALL.map(|mode| {
            let card = if is_wide {
                rest.column(mode as usize, Mode::ALL.len())
            } else {
                rest.cut_top(share)
            };
            self.draw_game(canvas, mode, card.inset(gap * vec2(3.0, 1.5)), unit)
        });
        for (index, (label, action)) in links.into_iter().enumerate() {
            canvas.button(label, footer.column(index, links.len()).inset(gap), BODY * unit, action);
        }
        boards
    }

    fn draw_game(&self, canvas: &mut Canvas, mode: Mode, mut card: Rect, unit: f32) -> Rect {
        let line = card.cut_bottom(54.0 * unit);
        let mut line =
            Rect::around(line.center(), vec2(line.width().min(470.0 * unit), line.height()));
        let gap = Vec2::splat(4.0 * unit);
        let play = line.cut_left(line.width() * 0.46).inset(gap);
        canvas.button(&format!("Play {}", mode.title()), play, BODY * unit, Action::Play(mode));
        let (label, action) = match self.dailies_done[mode as usize] {
            true => ("Daily ✓", Action::Open(Page::Daily(mode))),
            false => ("Daily", Action::Daily(mode)),
        };
        canvas.button(label, line.column(0, 2).inset(gap), BODY * unit, action);
        canvas.button(
            "Options",
            line.column(1, 2).inset(gap),
            BODY * unit,
            Action::Open(Page::Options(mode)),
        );

        let caption = card.cut_bottom(36.0 * unit);
        canvas.text(
            &self.captions[mode as usize],
            caption,
            BODY * unit,
            canvas.theme.label,
            Align::Center,
        );
        // The board is a button too, but not a stop for the keyboard: the first hotspot of an action is.
        canvas.hotspot(card, Action::Play(mode));
        card.inset(gap * 2.0)
    }
}
