//! Gamepads on Windows and macOS.

use std::collections::HashMap;

use gilrs::{Axis, Button, Event, EventType, GilrsBuilder};
use glam::vec2;

use super::Pad;
use crate::input::PadButton;
use crate::platform::Signals;

pub fn listen(signals: &Signals) -> anyhow::Result<()> {
    let built = GilrsBuilder::new().with_force_feedback(false).build();
    let mut gilrs = built.map_err(|error| anyhow::anyhow!("{error}"))?;
    let mut pads = HashMap::new();
    loop {
        let Some(Event { id, event, .. }) = gilrs.next_event_blocking(None) else { continue };
        if event == EventType::Disconnected {
            pads.remove(&id);
            continue;
        }
        let pad = pads.entry(id).or_insert_with(|| Pad::new(signals));
        if let EventType::ButtonPressed(raw, _) | EventType::ButtonReleased(raw, _) = event
            && let Some(button) = button_of(raw)
        {
            pad.button(button, matches!(event, EventType::ButtonPressed(..)));
        }
        let state = gilrs.gamepad(id);
        let axis =
            |less, more| f32::from(state.is_pressed(more)) - f32::from(state.is_pressed(less));
        let cross =
            vec2(axis(Button::DPadLeft, Button::DPadRight), axis(Button::DPadDown, Button::DPadUp));
        pad.steer(vec2(state.value(Axis::LeftStickX), state.value(Axis::LeftStickY)), cross);
    }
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
