//! Picks the levels out of a pasted message.

use super::level_text::is_json;
use crate::files::{self, MIB};
use crate::rules::stickochet::is_tile;
use crate::session::code::{self, CodeError};

/// A longer text is a level file, and too long to search word by word.
const MAX_BYTES: u64 = MIB;

/// The lines of a level file that holds what the message holds, each with its number in the
/// message. `None` if it has no code, or nothing but what a level file may hold.
pub fn as_level_lines(message: &str) -> Option<Vec<(usize, &str)>> {
    if message.len() as u64 > MAX_BYTES {
        return None;
    }
    // Alone, a code may be spaced in any way.
    let bare = message.trim_matches(|c: char| !c.is_alphanumeric());
    if code::decode(message).is_ok() {
        return Some(vec![(0, bare)]);
    }
    let has_drawing = has_drawing(message);
    let mut lines = Vec::new();
    let mut has_code = false;
    let mut has_chat = false;
    for (index, line) in files::lines(message).map(files::without_ending).enumerate() {
        let content = content_of(line);
        let codes = code::find_all(line);
        if codes == [content] || (is_json(content) && content.contains(r#""code""#)) {
            has_code = true;
            lines.push((index, line));
        } else if content.is_empty() || (has_drawing && is_row_with_robot(content)) {
            lines.push((index, line));
        } else if !codes.is_empty() {
            has_code = true;
            has_chat = true;
            lines.extend(codes.into_iter().map(|code| (index, code)));
        } else if has_drawing || is_like_code(content) {
            lines.push((index, line));
        } else {
            has_chat = true;
        }
    }
    if !has_code && !has_drawing {
        // A code may be in a comment, or broken over two lines.
        let codes: Vec<_> = code::find_all(message).into_iter().map(|code| (0, code)).collect();
        return Some(codes).filter(|codes| !codes.is_empty());
    }
    has_chat.then_some(lines)
}

/// What is wrong with the message, if it was meant as one code or has one in its midst.
pub fn mistyped_code(message: &str) -> Option<CodeError> {
    let is_one_word = code::could_start_code(message.trim())
        && message.trim().chars().all(|c| c.is_alphanumeric() || c == '-');
    if is_one_word && message.contains(|c: char| c.is_ascii_digit()) {
        return code::decode(message).err();
    }
    // A level file's own mistakes are told with their lines.
    if files::lines(message).any(|line| is_row_with_robot(line) || is_like_code(content_of(line))) {
        return None;
    }
    let words = message.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| is_like_code(word)).find_map(|word| code::decode(word).err())
}

fn content_of(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim()
}

/// An `@` or `&` alone is chat, unless some row has the goal that would make it a level.
fn has_drawing(message: &str) -> bool {
    let is_lone_mark = |line: &str| content_of(line).len() == 1;
    let has_goal = files::lines(message).any(|line| content_of(line).eq_ignore_ascii_case("G"));
    files::lines(message).any(|line| is_row_with_robot(line) && (has_goal || !is_lone_mark(line)))
}

fn is_row_with_robot(line: &str) -> bool {
    let content = content_of(line);
    content.contains(['@', '&'])
        && content.chars().all(|c| is_tile(c) || c == '/' || c.is_whitespace())
}

/// Groups of digits alone are more likely a telephone number.
fn is_like_code(content: &str) -> bool {
    code::looks_like_code(content) && content.contains(char::is_alphabetic)
}
