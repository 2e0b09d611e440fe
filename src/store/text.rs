//! Rewrites text files that people also edit in the form that they have.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A byte that is not UTF-8 is held as the private-use character this far above it.
const STRAY_BYTES: u32 = 0x10_FF00;

/// How a file's text is turned into bytes.
pub struct Format {
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    newline: &'static str,
}

impl Format {
    /// Also gives the text, which [`Format::encode`] turns into the same bytes again even if
    /// some of them are in another encoding, such as Windows-1252.
    pub fn of(bytes: &[u8]) -> (Format, String) {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (mark, body) = bytes.split_at(mark_length);
        let text = if encoding == UTF_8 {
            with_stray_bytes(body)
        } else {
            encoding.decode_without_bom_handling(body).0.into_owned()
        };
        let newline = ["\r\n", "\n", "\r"].into_iter().find(|ending| text.contains(ending));
        (
            Format { encoding, byte_order_mark: mark.to_vec(), newline: newline.unwrap_or("\n") },
            text,
        )
    }

    /// `text` with the file's line endings.
    pub fn with_newlines(&self, text: &str) -> String {
        text.replace("\r\n", "\n").replace('\n', self.newline)
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.clone();
        bytes.reserve(text.len());
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            for character in text.chars() {
                match u32::from(character).checked_sub(STRAY_BYTES) {
                    Some(stray) => bytes.push(stray as u8),
                    None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                }
            }
        }
        bytes
    }
}

fn with_stray_bytes(bytes: &[u8]) -> String {
    let stand_in = |&byte: &u8| char::from_u32(STRAY_BYTES + u32::from(byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(stand_in));
    }
    text
}
