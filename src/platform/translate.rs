//! winit's events as [`Input`].

use glam::vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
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
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent) -> Vec<Input> {
        let moved = |to: PhysicalPosition<f64>| Input::PointerMoved(vec2(to.x as f32, to.y as f32));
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
            WindowEvent::Touch(touch) => match touch.phase {
                TouchPhase::Started => vec![moved(touch.location), Input::Pressed(Button::Primary)],
                TouchPhase::Moved => vec![moved(touch.location)],
                TouchPhase::Ended | TouchPhase::Cancelled => {
                    vec![Input::Released, Input::PointerLeft]
                }
            },
            WindowEvent::Focused(has_focus) => {
                self.has_had_focus |= has_focus;
                vec![Input::Focus(has_focus || !self.has_had_focus)]
            }
            WindowEvent::DroppedFile(path) => vec![Input::Dropped(path)],
            WindowEvent::CloseRequested => vec![Input::CloseRequested],
            _ => Vec::new(),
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
