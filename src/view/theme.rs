//! The colours of everything that is not a mesh.

use crate::scene::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub backdrop: Color,
    pub text: Color,
    pub label: Color,
    /// Key caps and buttons.
    pub key: Color,
    pub card: Color,
    /// The focused button, with `on_accent` for its text.
    pub accent: Color,
    pub on_accent: Color,
    /// Behind `text` in good and in bad news.
    pub praise: Color,
    pub alarm: Color,
}

impl Theme {
    const DAY: Theme = Theme {
        backdrop: Color::hex(0xEFEAF8),
        text: Color::hex(0x35305E),
        label: Color::hex(0x5F5890),
        key: Color::hex(0xDDD6F7),
        card: Color::hex(0xFCFAFF),
        accent: Color::hex(0x6356BE),
        on_accent: Color::WHITE,
        praise: Color::hex(0xFFE08A),
        alarm: Color::hex(0xFFD3DA),
    };

    const NIGHT: Theme = Theme {
        backdrop: Color::hex(0x1D1B2E),
        text: Color::hex(0xF3EFFF),
        label: Color::hex(0xB3ABE0),
        key: Color::hex(0x3A3660),
        card: Color::hex(0x292640),
        accent: Color::hex(0xA8E6CF),
        on_accent: Color::hex(0x1D1B2E),
        praise: Color::hex(0x2C6152),
        alarm: Color::hex(0x77344F),
    };

    pub fn new(is_night: bool, high_contrast: bool) -> Theme {
        let (theme, ink, paper) = match is_night {
            true => (Theme::NIGHT, Color::WHITE, Color::BLACK),
            false => (Theme::DAY, Color::BLACK, Color::WHITE),
        };
        if !high_contrast {
            return theme;
        }
        let accent = theme.accent.mix(ink, 0.5);
        Theme { backdrop: paper, text: ink, label: ink, accent, on_accent: paper, ..theme }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG 2 defines it.
    fn contrast(a: Color, b: Color) -> f32 {
        let linear =
            |v: f32| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) };
        let light =
            |color: Color| color.rgb().map(linear).dot([0.2126, 0.7152, 0.0722].into()) + 0.05;
        light(a).max(light(b)) / light(a).min(light(b))
    }

    #[test]
    fn text_has_enough_contrast_on_everything_that_it_is_put_on() {
        for (night, high) in [(false, false), (false, true), (true, false), (true, true)] {
            let t = Theme::new(night, high);
            let text =
                [t.backdrop, t.key, t.card, t.praise, t.alarm].map(|ground| (t.text, ground));
            let labels = [t.backdrop, t.key, t.card].map(|ground| (t.label, ground));
            for (ink, ground) in text.into_iter().chain(labels).chain([(t.on_accent, t.accent)]) {
                assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
    }
}
