//! Declarations joined into one text for naga, and the way back from it to their files.

use std::collections::HashMap;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, Span};

use super::file::Declaration;
use super::{Library, Mistake, Place, explain};

pub struct Source<'a> {
    library: &'a Library,
    text: String,
    /// Each declaration, and where it starts in `text`.
    parts: Vec<(usize, Declaration<'a>)>,
}

impl<'a> Source<'a> {
    pub fn new(library: &'a Library, files: impl Iterator<Item = &'a str>) -> Source<'a> {
        let mut declarations: Vec<_> = files.flat_map(|name| library.declarations(name)).collect();
        // Directives must lead. What is cut short goes last, or the next file would get the blame.
        declarations.sort_by_key(|part| (!part.is_directive(), part.is_cut_short()));
        let mut source = Source { library, text: String::new(), parts: Vec::new() };
        for declaration in declarations {
            if !source.text.is_empty() {
                source.text.push_str("\n\n");
            }
            source.parts.push((source.text.len(), declaration));
            source.text.push_str(declaration.text());
        }
        source
    }

    pub fn compile(&self) -> Result<Module, Mistake> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let labels = error.labels().map(|(span, label)| (span, label.to_owned())).collect();
            let notes = error.notes().map(String::from).collect();
            self.mistake(error.message(), labels, notes)
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        if let Err(error) = validator.validate(&module) {
            if explain::is_forbidden_in_stage(&error)
                && let Some(mistake) = self.use_of_pixels()
            {
                return Err(mistake);
            }
            let (message, labels) = explain::validation_error(&module, &error);
            return Err(self.mistake(&message, labels, Vec::new()));
        }
        Ok(module)
    }

    /// The directives, the entry points, and all that those mention in turn.
    pub fn reachable_text(&self) -> String {
        let is_root = |part: &Declaration| part.is_directive() || part.is_entry_point();
        let (mut reached, others): (Vec<_>, Vec<_>) =
            self.parts.iter().map(|&(_, part)| part).partition(is_root);
        let mut others: HashMap<_, _> =
            others.into_iter().filter_map(|part| Some((part.name()?, part))).collect();
        let mut text = String::new();
        let mut next = 0;
        while let Some(&part) = reached.get(next) {
            reached.extend(part.tokens().filter_map(|token| others.remove(token)));
            text.extend([part.text(), "\n\n"]);
            next += 1;
        }
        text
    }

    /// A mistake at the name of a declaration.
    pub fn mistake_at(&self, name: &str, message: impl Into<String>) -> Mistake {
        let found = self.parts.iter().find(|(_, part)| part.name() == Some(name));
        Mistake::new(message, found.and_then(|&(_, part)| at_name(part)))
    }

    fn mistake(
        &self,
        message: &str,
        labels: Vec<(Span, String)>,
        mut notes: Vec<String>,
    ) -> Mistake {
        notes.dedup();
        let mut located: Vec<_> =
            labels.iter().filter_map(|(span, label)| self.locate(*span, label)).collect();
        // The look's own lines come first, since only those can be mended.
        located.sort_by_key(|(part, _)| !self.library.is_new(*part));
        if let Some(&(part, _)) = located.first()
            && !self.library.is_new(part)
            && let Some(misfit) = self.misfit_in(part)
        {
            return misfit;
        }
        Mistake {
            message: explain::in_plain_words(message),
            places: located.into_iter().map(|(_, place)| place).collect(),
            notes: notes.iter().map(|note| explain::in_plain_words(note)).collect(),
        }
    }

    /// naga gives no place for what only a fragment shader may do.
    fn use_of_pixels(&self) -> Option<Mistake> {
        let needs_pixels = |word: &str| {
            ["dpdx", "dpdy", "fwidth"].iter().any(|start| word.starts_with(start))
                || ["discard", "textureSample", "textureSampleBias"].contains(&word)
        };
        let mut own =
            self.parts.iter().map(|&(_, part)| part).filter(|&part| self.library.is_new(part));
        let (file, range) =
            own.find_map(|part| Some((part.file, part.find_token(needs_pixels)?)))?;
        let message = format!(
            "`{}` works on pixels, and this runs for each vertex",
            &file.text[range.clone()]
        );
        Some(Mistake::new(message, Some(Place::new(file, range, ""))))
    }

    fn locate(&self, span: Span, label: &str) -> Option<(Declaration<'a>, Place)> {
        let span = span.to_range()?;
        let &(start, part) = self.parts.iter().rfind(|(start, _)| *start <= span.start)?;
        let within = part.range();
        let in_file = |offset: usize| (within.start + offset - start).min(within.end);
        let range = in_file(span.start)..in_file(span.end);
        Some((part, Place::new(part.file, range, explain::in_plain_words(label))))
    }

    /// Built-in code is sound, so where it fails, something that it uses has been given another type.
    fn misfit_in(&self, failed: Declaration) -> Option<Mistake> {
        let mut suspects: Vec<_> = self
            .parts
            .iter()
            .filter(|(_, own)| self.library.is_new(*own))
            .filter(|(_, own)| own.name().is_some_and(|name| failed.mentions(name)))
            .filter_map(|&(_, own)| Some((own, Library::replaced_by(own)?)))
            .collect();
        suspects.sort_by_key(|(own, built_in)| own.heading() == built_in.heading());
        let &(own, built_in) = suspects.first()?;
        let message = format!("`{}` does not fit the way that the game uses it", own.name()?);
        let shown = if built_in.mentions("struct") { built_in.text() } else { built_in.heading() };
        Some(
            Mistake::new(message, at_name(own)).with_note(format!("the built-in one is `{shown}`")),
        )
    }
}

pub fn at_name(declaration: Declaration) -> Option<Place> {
    Some(Place::new(declaration.file, declaration.name_range()?, ""))
}
