//! The colours of everything that is not a mesh.

use crate::scene::{Color, Inks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub backdrop: Color,
    pub text: Color,
    pub label: Color,
    /// Key caps and buttons.
    pub key: Color,
    pub card: Color,
    /// Around a card.
    pub edge: Color,
    /// The focused button, with `on_accent` for its text.
    pub accent: Color,
    pub on_accent: Color,
    /// Behind `text` in good and in bad news.
    pub praise: Color,
    pub alarm: Color,
}

impl Theme {
    /// For dark text.
    fn day(Inks { backdrop, text, label }: Inks) -> Theme {
        Theme {
            backdrop,
            text,
            label,
            key: Color::hex(0xDDD6F7),
            card: Color::hex(0xFCFAFF),
            edge: Color::hex(0xDDD6F7),
            accent: Color::hex(0x6356BE),
            on_accent: Color::WHITE,
            praise: Color::hex(0xFFE08A),
            alarm: Color::hex(0xFFD3DA),
        }
    }

    /// For light text.
    fn night(Inks { backdrop, text, label }: Inks) -> Theme {
        Theme {
            backdrop,
            text,
            label,
            key: Color::hex(0x3A3660),
            card: Color::hex(0x292640),
            edge: Color::hex(0x3A3660),
            accent: Color::hex(0xA8E6CF),
            on_accent: Color::hex(0x14121F),
            praise: Color::hex(0x2C6152),
            alarm: Color::hex(0x77344F),
        }
    }

    pub fn new(inks: Inks, high_contrast: bool) -> Theme {
        let is_text_light = inks.text.rgb().element_sum() > 1.5;
        let (theme, ink, paper) = match is_text_light {
            true => (Theme::night(inks), Color::WHITE, Color::BLACK),
            false => (Theme::day(inks), Color::BLACK, Color::WHITE),
        };
        if !high_contrast {
            return theme;
        }
        let accent = theme.accent.mix(ink, 0.5);
        Theme {
            backdrop: paper,
            text: ink,
            label: ink,
            edge: ink,
            accent,
            on_accent: paper,
            ..theme
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::{DebugView, Look, Shaders};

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
        let styles = Look::built_in().map(|look| {
            Shaders::new(&look.read_shaders().unwrap().0, DebugView::Off).unwrap().constants.style
        });
        let all_inks = styles.flat_map(|style| [style.inks, style.drunk_inks]);
        for (inks, high) in all_inks.flat_map(|inks| [(inks, false), (inks, true)]) {
            let t = Theme::new(inks, high);
            let text =
                [t.backdrop, t.key, t.card, t.praise, t.alarm].map(|ground| (t.text, ground));
            let labels = [t.backdrop, t.key, t.card].map(|ground| (t.label, ground));
            for (ink, ground) in text.into_iter().chain(labels).chain([(t.on_accent, t.accent)]) {
                assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
    }
}
