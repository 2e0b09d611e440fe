//! Copy and paste. What is pasted comes back as a signal.

use super::{Signal, Signals};
use crate::input::Input;
use crate::store::level_file::MAX_BYTES;

pub trait Clipboard {
    fn copy(&mut self, text: String);
    fn paste(&mut self);
    /// Leaves what was copied to the desktop, where that takes a step.
    fn close(&mut self) {}
}

/// The signal for what a paste has brought.
pub fn pasted(text: Result<String, impl std::fmt::Display>) -> Signal {
    match text {
        Ok(text) if text.len() as u64 <= MAX_BYTES => Signal::Input(Input::Pasted(text)),
        Ok(_) => Signal::Problem("The clipboard holds more text than a level file may.".to_owned()),
        Err(error) => Signal::Problem(format!("There is no level code to paste ({error})")),
    }
}

pub fn not_copied(text: &str, cause: impl std::fmt::Display) -> Signal {
    Signal::Problem(format!("This desktop gives no clipboard, so write it down: {text} ({cause})"))
}

/// Uses the clipboard on the calling thread, as macOS demands.
pub struct Direct {
    signals: Signals,
    /// On X11, what was copied lasts only as long as this does.
    opened: Option<arboard::Clipboard>,
}

impl Direct {
    pub fn new(signals: Signals) -> Direct {
        Direct { signals, opened: None }
    }

    fn opened(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let opened = self.opened.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.opened.insert(opened))
    }
}

impl Clipboard for Direct {
    fn copy(&mut self, text: String) {
        if let Err(error) = self.opened().and_then(|clipboard| clipboard.set_text(&text)) {
            self.signals.send(not_copied(&text, error));
        }
    }

    fn paste(&mut self) {
        let text = self.opened().and_then(arboard::Clipboard::get_text);
        self.signals.send(pasted(text));
    }
}
