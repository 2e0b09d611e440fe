//! winit's events as [`Input`].

use glam::vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use super::key_names;
use crate::input::{Button, Input, KeyPress};

/// A touchpad scrolls by pixels, and this many make a notch of a wheel.
const NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Translator {
    modifiers: ModifiersState,
    /// With no window manager the focus never comes, and the game must not wait for it.
    has_had_focus: bool,
    /// The finger that stands for the pointer.
    finger: Option<u64>,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent) -> Vec<Input> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                Vec::new()
            }
            // Synthetic presses are keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                vec![Input::Key(self.key(&event))]
            }
            WindowEvent::CursorMoved { position, .. } => vec![moved(position)],
            WindowEvent::CursorLeft { .. } => vec![Input::PointerLeft],
            WindowEvent::MouseWheel { delta, .. } => vec![Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, up) => -up,
                MouseScrollDelta::PixelDelta(by) => -by.y as f32 / NOTCH,
            })],
            WindowEvent::MouseInput { state: ElementState::Released, .. } => vec![Input::Released],
            WindowEvent::MouseInput { button: MouseButton::Left, .. } => {
                vec![Input::Pressed(Button::Primary)]
            }
            WindowEvent::MouseInput { button: MouseButton::Right, .. } => {
                vec![Input::Pressed(Button::Secondary)]
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::Focused(has_focus) => {
                self.has_had_focus |= has_focus;
                vec![Input::Focus(has_focus || !self.has_had_focus)]
            }
            WindowEvent::DroppedFile(path) => vec![Input::Dropped(path)],
            WindowEvent::CloseRequested => vec![Input::CloseRequested],
            _ => Vec::new(),
        }
    }

    /// A second finger calls off what the first began: two are a palm or a pinch, not a move.
    fn touch(&mut self, touch: Touch) -> Vec<Input> {
        match (touch.phase, self.finger) {
            (TouchPhase::Started, None) => {
                self.finger = Some(touch.id);
                vec![moved(touch.location), Input::Pressed(Button::Primary)]
            }
            (TouchPhase::Started, Some(_)) => vec![Input::PressCancelled],
            (_, finger) if finger != Some(touch.id) => Vec::new(),
            (TouchPhase::Moved, _) => vec![moved(touch.location)],
            (TouchPhase::Ended, _) => {
                self.finger = None;
                vec![Input::Released, Input::PointerLeft]
            }
            (TouchPhase::Cancelled, _) => {
                self.finger = None;
                vec![Input::PressCancelled, Input::PointerLeft]
            }
        }
    }

    /// Ctrl-F3 drops the graphics device on purpose.
    pub fn is_device_loss_drill(&self, event: &WindowEvent) -> bool {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else {
            return false;
        };
        self.modifiers.control_key()
            && event.state.is_pressed()
            && !event.repeat
            && event.physical_key == KeyCode::F3
    }

    fn key(&self, event: &KeyEvent) -> KeyPress {
        let code = match event.physical_key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        KeyPress {
            position: code.and_then(key_names::position),
            label: key_names::label(&event.logical_key),
            text: event.text.as_deref().map(str::to_owned),
            keypad_arrow: code.and_then(key_names::keypad_arrow),
            ctrl: self.modifiers.control_key() || self.modifiers.super_key(),
            shift: self.modifiers.shift_key(),
            alt: self.modifiers.alt_key(),
            is_repeat: event.repeat,
        }
    }
}

fn moved(to: PhysicalPosition<f64>) -> Input {
    Input::PointerMoved(vec2(to.x as f32, to.y as f32))
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;
    use crate::app::App;
    use crate::rules::Mode;
    use crate::screens::{FirstScreen, Launch, Request};
    use TouchPhase::{Cancelled, Ended, Moved, Started};

    /// Each touch has a finger, a phase, and how far right of the robot it is.
    fn moves_made(touches: &[(u64, TouchPhase, f64)]) -> usize {
        let launch = Launch { prints_events: true, ..Launch::default() };
        let (mut app, mut translator) =
            (App::new(launch, FirstScreen::Game(Mode::DrunkSim)), Translator::default());
        app.take_requests();
        for &(id, phase, right) in touches {
            let location = PhysicalPosition::new(640.0 + right, 330.0);
            let touch = Touch { device_id: DeviceId::dummy(), phase, location, force: None, id };
            for input in translator.translate(WindowEvent::Touch(touch)) {
                app.input(input);
            }
        }
        app.take_requests().iter().filter(|request| matches!(request, Request::Print(_))).count()
    }

    #[test]
    fn a_tap_moves_and_a_cancelled_touch_or_a_second_finger_does_not() {
        assert_eq!(moves_made(&[(1, Started, 200.0), (1, Ended, 200.0)]), 1);
        assert_eq!(moves_made(&[(1, Started, 200.0), (1, Cancelled, 200.0)]), 0);
        let pinch = [
            (1, Started, 0.0),
            (2, Started, 200.0),
            (2, Moved, 260.0),
            (2, Ended, 260.0),
            (1, Ended, 0.0),
        ];
        assert_eq!(moves_made(&pinch), 0);
    }
}
