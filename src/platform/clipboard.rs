//! The clipboard, on a thread of its own, since its owner may take seconds to answer.

use std::sync::mpsc::{Sender, channel};

use winit::event_loop::EventLoopProxy;

use super::Signal;
use crate::store::level_file::MAX_BYTES;

pub struct Clipboard {
    proxy: EventLoopProxy<Signal>,
    /// Text to copy, or `None` to paste. The thread starts with the first.
    errands: Option<Sender<Option<String>>>,
}

impl Clipboard {
    pub fn new(proxy: EventLoopProxy<Signal>) -> Clipboard {
        Clipboard { proxy, errands: None }
    }

    pub fn copy(&mut self, text: String) {
        self.send(Some(text));
    }

    pub fn paste(&mut self) {
        self.send(None);
    }

    fn send(&mut self, errand: Option<String>) {
        let errands = self.errands.get_or_insert_with(|| {
            let ((errands, inbox), proxy) = (channel(), self.proxy.clone());
            std::thread::spawn(move || {
                // On X11, what was copied lasts only as long as this does.
                let mut clipboard = arboard::Clipboard::new();
                for signal in inbox.into_iter().filter_map(|errand| run(&mut clipboard, errand)) {
                    proxy.send_event(signal).ok();
                }
            });
            errands
        });
        errands.send(errand).ok();
    }
}

fn run(
    clipboard: &mut Result<arboard::Clipboard, arboard::Error>,
    errand: Option<String>,
) -> Option<Signal> {
    let done = clipboard.as_mut().map_err(|error| error.to_string());
    let problem = match errand {
        Some(text) => {
            let error = done
                .and_then(|clipboard| clipboard.set_text(&text).map_err(|e| e.to_string()))
                .err()?;
            format!("This desktop gives no clipboard, so write it down: {text} ({error})")
        }
        None => match done.and_then(|clipboard| clipboard.get_text().map_err(|e| e.to_string())) {
            Ok(text) if text.len() as u64 <= MAX_BYTES => return Some(Signal::Pasted(text)),
            Ok(_) => "The clipboard holds more text than a level file may.".to_owned(),
            Err(error) => format!("There is no level code to paste ({error})"),
        },
    };
    Some(Signal::Problem(problem))
}
