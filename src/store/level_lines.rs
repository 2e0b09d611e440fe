//! The lines of a level file, and the edits to them that replace, remove and move a level.

use std::collections::{BTreeMap, BTreeSet};

use super::level_list::pack;
use super::level_text::{Entry, bare_drawing, begins_chapter, ends_block, is_json, title_line};
use super::text::Format;
use crate::files;
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;

/// A level's text, and the gap that it left.
pub struct Block {
    text: String,
    is_grid: bool,
    line: usize,
    /// Whether another level stands there with no blank line between.
    touches_above: bool,
    touches_below: bool,
}

/// The lines of a level's variant, title and note.
fn own_lines(entry: &Entry) -> impl Iterator<Item = usize> {
    entry.rules_lines.iter().chain(&entry.title_line).chain(&entry.note_line).copied()
}

/// A file's lines, and what takes the place of some of them.
pub struct Lines<'a> {
    text: &'a str,
    /// Where each line starts, and then where the last ends.
    bounds: Vec<u32>,
    rewritten: BTreeMap<usize, String>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Lines<'a> {
        let mut bounds = Vec::with_capacity(files::lines(text).count() + 1);
        bounds.push(0);
        let mut end = 0;
        for line in files::lines(text) {
            end += line.len() as u32;
            bounds.push(end);
        }
        Lines { text, bounds, rewritten: BTreeMap::new() }
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    fn whole(&self, line: usize) -> &'a str {
        &self.text[self.bounds[line] as usize..self.bounds[line + 1] as usize]
    }

    /// What stands before a line's comment, and the comment.
    pub fn parts(&self, line: usize) -> (&'a str, &'a str) {
        let text = files::without_ending(self.whole(line));
        text.split_at(text.find(';').unwrap_or(text.len()))
    }

    /// Takes out a level's rows, its variant, and the par and code that `wobbot generate` printed
    /// above them. Comments beside the rows stay, where the first row was.
    fn clear(&mut self, entry: &Entry) -> &mut String {
        for &line in &entry.rules_lines {
            let title = self.parts(line).0.trim_end();
            let kept = if title.is_empty() { String::new() } else { format!("{title}\n") };
            self.rewritten.insert(line, kept);
        }
        let top = own_lines(entry).fold(entry.lines.start, usize::min);
        if let Some(above) = top.checked_sub(1)
            && let ("", comment) = self.parts(above)
            && comment.starts_with("; level ")
            && comment.trim_end().ends_with(&entry.deal.code())
        {
            self.rewritten.insert(above, String::new());
        }
        let mut comments = String::new();
        for line in entry.lines.clone() {
            let comment = self.parts(line).1;
            if !comment.is_empty() && entry.rules_lines.binary_search(&line).is_err() {
                comments.extend([comment, "\n"]);
            }
            self.rewritten.insert(line, String::new());
        }
        self.rewritten.entry(entry.lines.start).insert_entry(comments).into_mut()
    }

    pub fn replace(&mut self, entry: &Entry, deal: &Deal<Stickochet>, renames: bool) {
        let first = entry.lines.start;
        // A line of JSON holds its own title.
        let is_json = is_json(self.whole(first).trim_start());
        if is_json || pack(deal) != pack(&entry.deal) {
            let mut rows = bare_drawing(deal);
            // A level written on one line may have another directly above or below it.
            if entry.lines.len() == 1 {
                let end = if deal.level.height == 1 { "/" } else { "" };
                rows = rows.replace(&deal.level.drawn('\n'), &format!("{}{end}", deal.level));
            }
            self.clear(entry).push_str(&rows);
        }
        if renames || (is_json && entry.title_line.is_none() && deal.title().is_some()) {
            self.retitle(entry, deal);
        }
    }

    /// The new title takes the old one's line, and a comment beside that stays.
    fn retitle(&mut self, entry: &Entry, deal: &Deal<Stickochet>) {
        let line = entry.title_line.unwrap_or(entry.lines.start);
        let rest = match (entry.title_line, self.parts(line)) {
            (None, _) => {
                self.rewritten.remove(&line).unwrap_or_else(|| self.whole(line).to_owned())
            }
            (Some(_), (words, comment)) if !words.trim().is_empty() && !comment.is_empty() => {
                // Rules beside it may have been written anew already.
                let is_stale = self.rewritten.contains_key(&line);
                if is_stale { String::new() } else { format!("{comment}\n") }
            }
            (Some(_), _) if entry.lines.contains(&line) => {
                self.rewritten.remove(&line).unwrap_or_default()
            }
            (Some(_), _) => String::new(),
        };
        self.rewritten.insert(line, title_line(deal) + &rest);
    }

    /// The first of the lines directly above a level, up to a blank one or a chapter's.
    fn top_of(&self, entry: &Entry, first_free_line: usize) -> usize {
        let is_attached =
            |&line: &usize| !ends_block(self.whole(line)) && !begins_chapter(self.whole(line));
        (first_free_line..entry.lines.start)
            .rev()
            .take_while(is_attached)
            .last()
            .unwrap_or(entry.lines.start)
    }

    /// The level's title and note go with it. Lines before `first_free_line` belong to other levels.
    pub fn remove(&mut self, entry: &Entry, first_free_line: usize) {
        self.clear(entry);
        for line in entry.title_line.into_iter().chain(entry.note_line) {
            self.rewritten.insert(line, String::new());
        }
        let top = self.top_of(entry, first_free_line);
        for line in top..entry.lines.start {
            if !self.parts(line).0.trim().is_empty() {
                self.rewritten.insert(line, String::new());
            }
        }
        // Where it stood alone, one blank line is enough in its place.
        let end = entry.lines.end;
        let is_blank = |line: usize| line < self.count() && self.whole(line).trim().is_empty();
        let is_gone = |line: usize| self.rewritten.get(&line).is_some_and(String::is_empty);
        if (top == 0 || is_blank(top - 1)) && (top..end).all(is_gone) && is_blank(end) {
            self.rewritten.insert(end, String::new());
        }
    }

    /// Takes out a level with all the lines directly above it.
    pub fn cut(&mut self, entry: &Entry, first_free_line: usize) -> Block {
        let top = self.top_of(entry, first_free_line);
        let lines: BTreeSet<usize> = own_lines(entry).chain(top..entry.lines.end).collect();
        let mut text = String::new();
        for line in lines {
            if !begins_chapter(self.whole(line)) {
                text.extend([files::without_ending(self.whole(line)), "\n"]);
                self.rewritten.insert(line, String::new());
            }
        }
        let touches = |line: usize| line < self.count() && !ends_block(self.whole(line));
        Block {
            text,
            is_grid: entry.lines.len() > 1,
            line: entry.lines.start,
            touches_above: top > 0 && top == first_free_line && touches(top - 1),
            touches_below: touches(entry.lines.end),
        }
    }

    /// Puts the text of `block` where `gap` was cut out.
    pub fn paste(&mut self, block: &Block, gap: &Block) {
        let margin = |touches: bool| if touches && block.is_grid { "\n" } else { "" };
        let text = [margin(gap.touches_above), &block.text, margin(gap.touches_below)].concat();
        self.rewritten.insert(gap.line, text);
    }

    pub fn into_text(self, format: &Format) -> String {
        let mut text = String::with_capacity(self.text.len());
        for line in 0..self.count() {
            match self.rewritten.get(&line) {
                Some(new) => text += &format.with_newlines(new),
                None => text += self.whole(line),
            }
        }
        text
    }
}
