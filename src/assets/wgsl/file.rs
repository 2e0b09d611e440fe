//! A WGSL file cut into its top-level declarations, so that a look can replace them one by one.
//!
//! Cutting needs only braces, semicolons and comments. All else is left to naga.

use std::ops::Range;

const KEYWORDS: [&str; 6] = ["const", "override", "var", "alias", "fn", "struct"];
const DIRECTIVES: [&str; 3] = ["enable", "requires", "diagnostic"];

#[derive(Debug)]
pub struct File {
    /// Such as `light.wgsl`.
    pub name: String,
    /// As errors show it.
    pub path: String,
    pub text: String,
    /// Words and single marks, without the comments.
    tokens: Vec<Range<usize>>,
    /// Each declaration's tokens.
    declarations: Vec<Range<usize>>,
    /// Whether the file ends inside its last declaration.
    is_cut_short: bool,
}

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub file: &'a File,
    index: usize,
}

impl File {
    pub fn new(name: &str, path: String, text: &str) -> File {
        // naga ends a comment at a bare CR too, but codespan counts only LF.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let tokens = tokens(&text);
        let mut declarations = Vec::new();
        let mut first = 0;
        let mut depth = 0;
        for (index, token) in tokens.iter().enumerate() {
            let token = &text[token.clone()];
            match token {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
            if depth <= 0 && matches!(token, ";" | "}") {
                declarations.push(first..index + 1);
                first = index + 1;
                depth = 0;
            }
        }
        let is_cut_short = first < tokens.len();
        if is_cut_short {
            declarations.push(first..tokens.len());
        }
        File { name: name.to_owned(), path, text, tokens, declarations, is_cut_short }
    }

    pub fn declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        (0..self.declarations.len()).map(|index| Declaration { file: self, index })
    }

    pub fn find(&self, name: &str) -> Option<Declaration<'_>> {
        self.declarations().find(|declaration| declaration.name() == Some(name))
    }
}

impl<'a> Declaration<'a> {
    fn token_ranges(self) -> &'a [Range<usize>] {
        &self.file.tokens[self.file.declarations[self.index].clone()]
    }

    pub fn tokens(self) -> impl Iterator<Item = &'a str> {
        self.token_ranges().iter().map(move |token| &self.file.text[token.clone()])
    }

    /// Its bytes in the file.
    pub fn range(self) -> Range<usize> {
        let tokens = self.token_ranges();
        tokens[0].start..tokens[tokens.len() - 1].end
    }

    pub fn text(self) -> &'a str {
        &self.file.text[self.range()]
    }

    /// Everything before the body, if it has one.
    pub fn heading(self) -> &'a str {
        self.text().split('{').next().unwrap_or_default().trim_end()
    }

    pub fn name_range(self) -> Option<Range<usize>> {
        let tokens: Vec<&str> = self.tokens().collect();
        let mut at = tokens.iter().position(|token| KEYWORDS.contains(token))? + 1;
        // As in `var<uniform> globals`.
        if tokens.get(at) == Some(&"<") {
            at += tokens[at..].iter().position(|&token| token == ">")? + 1;
        }
        self.token_ranges().get(at).cloned()
    }

    pub fn name(self) -> Option<&'a str> {
        self.name_range().map(|range| &self.file.text[range])
    }

    pub fn mentions(self, word: &str) -> bool {
        self.tokens().any(|token| token == word)
    }

    /// The bytes of the first token that fits.
    pub fn find_token(self, fits: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        self.token_ranges().iter().find(|&range| fits(&self.file.text[range.clone()])).cloned()
    }

    pub fn is_directive(self) -> bool {
        self.tokens().next().is_some_and(|first| DIRECTIVES.contains(&first))
    }

    pub fn is_entry_point(self) -> bool {
        let mut pairs = self.tokens().zip(self.tokens().skip(1));
        pairs.any(|pair| matches!(pair, ("@", "vertex" | "fragment")))
    }

    pub fn is_cut_short(self) -> bool {
        self.file.is_cut_short && self.index + 1 == self.file.declarations.len()
    }

    /// Comments and spacing make no difference.
    pub fn says_the_same_as(self, other: Declaration) -> bool {
        self.tokens().eq(other.tokens())
    }
}

fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (length, is_token) = if rest.starts_with("//") {
            (rest.find('\n').unwrap_or(rest.len()), false)
        } else if rest.starts_with("/*") {
            // A comment that never ends is kept, for naga to complain of.
            block_comment_length(rest).map_or((rest.len(), true), |length| (length, false))
        } else if is_word(first) {
            (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true)
        } else {
            (first.len_utf8(), !first.is_whitespace())
        };
        if is_token {
            tokens.push(start..start + length);
        }
        start += length;
    }
    tokens
}

/// WGSL's block comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut at = 0;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
        if depth == 0 {
            return Some(at);
        }
    }
}
