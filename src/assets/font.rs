//! Shapes and breaks lines of text. What Inter lacks comes from the system's fonts, which are looked
//! at only once such a letter turns up.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::fontdb::{Database, ID, Source};
use cosmic_text::{
    Align, Attrs, AttrsList, Family, FeatureTag, FontFeatures, FontSystem, Hinting, LayoutLine,
    ShapeLine, Shaping, Weight, Wrap,
};
use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;

use super::glyph_image::{self, GlyphImage, Pen};
use crate::scene::{Label, Measure};

static INTER: &[u8] = include_bytes!("../../assets/InterVariable.ttf");
/// A name that no font of the system has, not even its own copy of Inter.
const OWN_FAMILY: &str = "Wobbot Inter";
const WEIGHT: u16 = 200;
/// A single-storey a, and open digits.
const FEATURES: [&[u8; 4]; 2] = [b"cv11", b"ss01"];
/// Inter is light, and is made bold by its pen. Other fonts come at their usual weight.
const OWN_PEN: Pen = Pen { width: 0.088, weight: WEIGHT };
const SYSTEM_PEN: Pen = Pen { width: 0.025, weight: Weight::NORMAL.0 };
/// In ems, to make room for the pen.
const EXTRA_SPACING: f32 = 0.05;
const MOST_CACHED_LINES: usize = 1024;
/// A glyph starts at one of this many places within a pixel.
const PHASES: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    face: ID,
    id: u16,
    size: u16,
    phase: u8,
}

/// Text as it is shaped, and as one line with an em of 1.
struct Shaped {
    shape: ShapeLine,
    unbroken: Vec<LayoutLine>,
}

pub struct Font {
    system: RefCell<FontSystem>,
    own_face: ID,
    has_system_fonts: Cell<bool>,
    scaler: RefCell<ScaleContext>,
    shaped: RefCell<FxHashMap<String, Rc<Shaped>>>,
}

impl Default for Font {
    fn default() -> Font {
        let mut database = Database::new();
        let inter = Source::Binary(Arc::new(INTER));
        let loaded = database.load_font_source(inter)[0];
        let mut face = database.face(loaded).expect("it was just loaded").clone();
        database.remove_face(loaded);
        face.families.truncate(1);
        face.families[0].0 = OWN_FAMILY.to_owned();
        let own_face = database.push_face_info(face);
        Font {
            system: RefCell::new(FontSystem::new_with_locale_and_db(String::new(), database)),
            own_face,
            has_system_fonts: Cell::new(false),
            scaler: RefCell::default(),
            shaped: RefCell::default(),
        }
    }
}

impl Font {
    /// Each glyph of a label, with the whole pixel at which its pen is.
    pub fn glyphs(&self, label: &Label) -> Vec<(GlyphKey, Vec2)> {
        let (shaped, em) = (self.shaped(&label.text), f32::from(label.size));
        let mut placed = Vec::new();
        for glyph in shaped.unbroken.iter().flat_map(|line| &line.glyphs) {
            let offset =
                vec2(glyph.x + glyph.x_offset + EXTRA_SPACING / 2.0, glyph.y - glyph.y_offset);
            let pen = label.origin + offset * em;
            let phase = ((pen.x - pen.x.floor()) * PHASES) as u8;
            let key = GlyphKey { face: glyph.font_id, id: glyph.glyph_id, size: label.size, phase };
            placed.push((key, vec2(pen.x.floor(), pen.y.round())));
        }
        placed
    }

    /// `None` for a space.
    pub fn draw(&self, key: GlyphKey) -> Option<GlyphImage> {
        let pen = if key.face == self.own_face { OWN_PEN } else { SYSTEM_PEN };
        let mut system = self.system.borrow_mut();
        let index = system.db().face(key.face)?.index as usize;
        let font = system.get_font(key.face, Weight(pen.weight))?;
        let face = swash::FontRef::from_index(font.data(), index)?;
        let (size, shift) = (f32::from(key.size), f32::from(key.phase) / PHASES);
        glyph_image::draw(&mut self.scaler.borrow_mut(), face, key.id, size, shift, pen)
    }

    pub fn has_looked_at_system_fonts(&self) -> bool {
        self.has_system_fonts.get()
    }

    /// Whether some font has every letter of `text`.
    pub fn can_show(&self, text: &str) -> bool {
        self.shaped(text)
            .unbroken
            .iter()
            .flat_map(|line| &line.glyphs)
            .all(|glyph| glyph.glyph_id != 0)
    }

    fn shaped(&self, text: &str) -> Rc<Shaped> {
        let mut cache = self.shaped.borrow_mut();
        if let Some(shaped) = cache.get(text) {
            return shaped.clone();
        }
        if cache.len() >= MOST_CACHED_LINES {
            cache.clear();
        }
        cache.entry(text.to_owned()).or_insert(Rc::new(self.shape(text))).clone()
    }

    fn shape(&self, text: &str) -> Shaped {
        let text = &as_one_paragraph(text);
        let mut features = FontFeatures::new();
        for tag in FEATURES {
            features.enable(FeatureTag::new(tag));
        }
        let plain = Attrs::new().family(Family::SansSerif);
        let own = Attrs::new()
            .family(Family::Name(OWN_FAMILY))
            .weight(Weight(WEIGHT))
            .letter_spacing(EXTRA_SPACING)
            .font_features(features);
        let mut attributes = AttrsList::new(&own);

        // Spacing would part the letters of joined scripts, and few fonts have Inter's weight.
        let letters = swash::FontRef::from_index(INTER, 0);
        let letters = letters.expect("the built-in font is valid").charmap();
        let mut system = self.system.borrow_mut();
        for (at, missing) in text.match_indices(|letter: char| letters.map(letter) == 0) {
            attributes.add_span(at..at + missing.len(), &plain);
            if !self.has_system_fonts.replace(true) {
                system.db_mut().load_system_fonts();
            }
        }
        let shape = ShapeLine::new(&mut system, text, &attributes, Shaping::Advanced, 4);
        Shaped { unbroken: lay_out(&shape, None), shape }
    }
}

/// The shaper takes a single paragraph. Each byte keeps its place, for [`Measure::wrap`].
fn as_one_paragraph(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || letter == '\u{2029}' {
            line.push_str(&" ".repeat(letter.len_utf8()));
        } else {
            line.push(letter);
        }
    }
    line
}

fn lay_out(shape: &ShapeLine, width: Option<f32>) -> Vec<LayoutLine> {
    shape.layout(1.0, width, Wrap::WordOrGlyph, Some(Align::Left), None, Hinting::Disabled)
}

impl Measure for Font {
    fn width(&self, text: &str) -> f32 {
        self.shaped(text).unbroken.iter().map(|line| line.w).sum()
    }

    fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        if self.width(text) <= width {
            return vec![text.to_owned()];
        }
        // In right-to-left text the first glyph is not the first letter.
        let letters = |line: &LayoutLine| {
            let start = line.glyphs.iter().map(|glyph| glyph.start).min()?;
            let end = line.glyphs.iter().map(|glyph| glyph.end).max()?;
            Some(text[start..end].trim().to_owned())
        };
        lay_out(&self.shaped(text).shape, Some(width)).iter().filter_map(letters).collect()
    }
}
