//! What a gamepad's buttons mean on each kind of screen.

use super::{Intent, KeyContext};
use crate::rules::Dir;

/// In seconds: until a held button first repeats, and between repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_INTERVAL: f64 = 0.11;

/// By an Xbox pad's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    /// The D-pad or the left stick.
    Toward(Dir),
    A,
    B,
    X,
    Y,
    LeftShoulder,
    RightShoulder,
    Select,
    Start,
}

use PadButton::{A, B, LeftShoulder, RightShoulder, Select, Start, X, Y};

type Buttons = &'static [(PadButton, Intent)];

const MENU: Buttons = &[
    (A, Intent::Confirm),
    (B, Intent::Menu),
    // A result page takes back the finishing move.
    (X, Intent::Undo),
    (LeftShoulder, Intent::Turn(-1)),
    (RightShoulder, Intent::Turn(1)),
    (Start, Intent::Menu),
];
const GAME: Buttons = &[
    (A, Intent::EndPractice),
    (B, Intent::Undo),
    (X, Intent::Reset),
    (Y, Intent::Hint),
    (LeftShoulder, Intent::Review),
    (RightShoulder, Intent::Redo),
    (Select, Intent::GiveUp),
    (Start, Intent::Menu),
];
const EDITOR: Buttons = &[
    (A, Intent::Confirm),
    (B, Intent::Undo),
    (X, Intent::Erase),
    (Y, Intent::Test),
    (LeftShoulder, Intent::Scroll(-1)),
    (RightShoulder, Intent::Scroll(1)),
    (Select, Intent::Redo),
    (Start, Intent::Menu),
];
/// For a replay and a review.
const WATCHING: Buttons =
    &[(A, Intent::Confirm), (B, Intent::Menu), (X, Intent::Reset), (Start, Intent::Menu)];

fn buttons(context: KeyContext) -> Buttons {
    match context {
        KeyContext::Menu | KeyContext::Typing | KeyContext::Binding => MENU,
        KeyContext::Game => GAME,
        KeyContext::Editor => EDITOR,
        KeyContext::Replay | KeyContext::Review => WATCHING,
    }
}

impl PadButton {
    fn intent(self, context: KeyContext) -> Option<Intent> {
        if let PadButton::Toward(dir) = self {
            return Some(context.movement(dir, false));
        }
        buttons(context)
            .iter()
            .find(|(button, _)| *button == self)
            .map(|(_, intent)| intent.clone())
    }

    pub fn for_intent(intent: &Intent, context: KeyContext) -> Option<PadButton> {
        buttons(context).iter().find(|(_, own)| own == intent).map(|&(button, _)| button)
    }

    pub fn name(self) -> &'static str {
        match self {
            PadButton::Toward(_) => "D-pad",
            A => "A",
            B => "B",
            X => "X",
            Y => "Y",
            LeftShoulder => "LB",
            RightShoulder => "RB",
            Select => "Select",
            Start => "Start",
        }
    }
}

/// Repeats a held button where a held key would repeat.
#[derive(Default)]
pub struct HeldButton(Option<(PadButton, Intent, f64)>);

impl HeldButton {
    pub fn press(&mut self, button: PadButton, context: KeyContext) -> Option<Intent> {
        let intent = button.intent(context)?;
        self.0 = context.repeats(&intent).then(|| (button, intent.clone(), REPEAT_DELAY));
        Some(intent)
    }

    pub fn release(&mut self, button: PadButton) {
        self.0.take_if(|(held, ..)| *held == button);
    }

    /// Gives the intent, if it is due again.
    pub fn advance(&mut self, seconds: f64) -> Option<Intent> {
        let (_, intent, wait) = self.0.as_mut()?;
        *wait -= seconds;
        if *wait > 0.0 {
            return None;
        }
        *wait = REPEAT_INTERVAL;
        Some(intent.clone())
    }

    pub fn seconds_to_repeat(&self) -> Option<f64> {
        self.0.as_ref().map(|&(.., wait)| wait)
    }
}
