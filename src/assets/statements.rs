//! The lines and numbers that OBJ and MTL files are both made of.

const MAX_NUMBER: f32 = 1e6;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ParseError {
    pub line: Option<usize>,
    pub message: String,
}

/// Gives `read` the keyword and the rest of each statement. LF, CRLF and CR all end a line, and a
/// backslash continues it.
pub fn read_each(
    text: &str,
    mut read: impl FnMut(&str, &str) -> Result<(), String>,
) -> Result<(), ParseError> {
    let mut lines = (1..).zip(crate::files::lines(text).map(str::trim));
    let mut joined = String::new();
    while let Some((number, mut line)) = lines.next() {
        if is_continued(line) {
            joined.clear();
            while is_continued(line) {
                joined.extend([line.trim_end_matches('\\').trim_end(), " "]);
                line = lines.next().map_or("", |(_, next)| next);
            }
            joined.push_str(line);
            line = joined.trim();
        }
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        read(keyword, rest.trim_start())
            .map_err(|message| ParseError { line: Some(number), message })?;
    }
    Ok(())
}

/// A comment may end in the name of a Windows folder.
fn is_continued(line: &str) -> bool {
    line.ends_with('\\') && !line.contains('#')
}

pub fn without_comment(values: &str) -> &str {
    values.split('#').next().unwrap_or_default()
}

pub fn number(word: &str) -> Result<f32, String> {
    match word.parse::<f32>() {
        Ok(number) if number.abs() <= MAX_NUMBER => Ok(number),
        _ => Err(format!("{word:.20} is not a usable number")),
    }
}
