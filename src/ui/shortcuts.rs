//! Lays out a strip of key caps, each with what its key does.

use super::{Viewport, Widget};
use crate::scene::Rect;

/// In ems.
const CAP_HEIGHT: f32 = 1.64;
const ROW_HEIGHT: f32 = 1.85;
const MOST_ROWS: usize = 3;

/// Centres them in `strip`, on as many rows as lets their text be largest, up to `size`.
pub fn arrange_shortcuts<A>(
    mut shortcuts: Vec<Widget<A>>,
    strip: Rect,
    size: f32,
    viewport: &Viewport,
) -> Widget<A> {
    // A gamepad has a button for only some of them.
    shortcuts.retain(|shortcut| !shortcut.value.is_empty());
    let width = |shortcut: &Widget<A>| {
        cap_width(shortcut, viewport) + viewport.width_of(&shortcut.label, 1.0) + 1.6
    };
    let widths: Vec<f32> = shortcuts.iter().map(width).collect();
    let in_a_row = |rows: usize| widths.len().div_ceil(rows).max(1);
    let size_for = |rows: usize| {
        let widest = widths.chunks(in_a_row(rows)).map(|row| row.iter().sum()).fold(1.0, f32::max);
        size.min(strip.width() / widest).min(strip.height() / (ROW_HEIGHT * rows as f32))
    };
    // Of equals, the last wins.
    let rows =
        (1..=MOST_ROWS).rev().max_by(|&a, &b| size_for(a).total_cmp(&size_for(b))).unwrap_or(1);
    let size = size_for(rows).floor().max(1.0);

    let pitch = (strip.height() / rows as f32).min(size * ROW_HEIGHT * 1.35);
    let mut y = strip.center().y - (pitch * (rows - 1) as f32 + CAP_HEIGHT * size) / 2.0;
    for (row, widths) in shortcuts.chunks_mut(in_a_row(rows)).zip(widths.chunks(in_a_row(rows))) {
        let mut x = strip.center().x - widths.iter().sum::<f32>() * size / 2.0;
        for (shortcut, width) in row.iter_mut().zip(widths) {
            shortcut.rect = Rect::new(x, y, width * size, CAP_HEIGHT * size);
            shortcut.text_size = size;
            x += width * size;
        }
        y += pitch;
    }
    Widget::group("shortcuts", strip, shortcuts)
}

/// In ems.
pub(super) fn cap_width<A>(shortcut: &Widget<A>, viewport: &Viewport) -> f32 {
    (viewport.width_of(&shortcut.value, 0.88) + 0.9).max(CAP_HEIGHT)
}
