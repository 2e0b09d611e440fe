//! Gamepads on Windows and macOS.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gilrs::{Axis, Button, Event, EventType, Gamepad, GilrsBuilder};
use glam::vec2;

use super::Pad;
use crate::input::PadButton;
use crate::platform::Signals;

/// gilrs reports one axis at a time. Those within this long belong to one moment.
const MOMENT: Duration = Duration::from_millis(3);
/// A backend that has died answers at once and for ever with nothing.
const MOST_EMPTY_ANSWERS: u32 = 1000;

pub fn listen(signals: &Signals) -> anyhow::Result<()> {
    #[cfg(windows)]
    wait_for_a_pad()?;
    let built = GilrsBuilder::new().with_force_feedback(false).build();
    let mut gilrs = built.map_err(|error| anyhow::anyhow!("{error}"))?;
    let mut pads = HashMap::new();
    while let Some(first) = (0..MOST_EMPTY_ANSWERS).find_map(|_| gilrs.next_event_blocking(None)) {
        let ends_at = Instant::now() + MOMENT;
        let mut next = Some(first);
        while let Some(Event { id, event, .. }) = next {
            if event == EventType::Disconnected {
                pads.remove(&id);
            } else {
                pass_on(event, pads.entry(id).or_insert_with(|| Pad::new(signals)));
            }
            next =
                gilrs.next_event_blocking(Some(ends_at.saturating_duration_since(Instant::now())));
        }
        for (&id, pad) in &mut pads {
            steer(&gilrs.gamepad(id), pad);
        }
    }
    anyhow::bail!("the system has stopped reporting them")
}

/// On Windows gilrs polls, which those who have no pad are spared.
#[cfg(windows)]
fn wait_for_a_pad() -> anyhow::Result<()> {
    use windows::Foundation::EventHandler;
    use windows::Gaming::Input::RawGameController;

    let (added, inbox) = std::sync::mpsc::channel();
    let token = RawGameController::RawGameControllerAdded(&EventHandler::new(move |_, _| {
        added.send(()).ok();
        Ok(())
    }))?;
    if RawGameController::RawGameControllers()?.Size()? == 0 {
        inbox.recv()?;
    }
    Ok(RawGameController::RemoveRawGameControllerAdded(token)?)
}

fn pass_on(event: EventType, pad: &mut Pad) {
    if let EventType::ButtonPressed(raw, _) | EventType::ButtonReleased(raw, _) = event
        && let Some(button) = button_of(raw)
    {
        pad.button(button, matches!(event, EventType::ButtonPressed(..)));
    }
}

fn steer(state: &Gamepad, pad: &mut Pad) {
    let axis = |less, more| f32::from(state.is_pressed(more)) - f32::from(state.is_pressed(less));
    let cross =
        vec2(axis(Button::DPadLeft, Button::DPadRight), axis(Button::DPadDown, Button::DPadUp));
    pad.steer(vec2(state.value(Axis::LeftStickX), state.value(Axis::LeftStickY)), cross);
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::A,
        Button::East => PadButton::B,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
