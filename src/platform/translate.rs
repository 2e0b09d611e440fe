//! winit's events as [`Input`].

use glam::vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseButton, TouchPhase, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use crate::app::{Button, Input, KeyPress};
use crate::store::bindings::KeyName;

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
                self.key(&event).map(Input::Key).into_iter().collect()
            }
            WindowEvent::CursorMoved { position, .. } => vec![moved(position)],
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
                TouchPhase::Ended | TouchPhase::Cancelled => vec![Input::Released],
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

    fn key(&self, event: &KeyEvent) -> Option<KeyPress> {
        let position = match event.physical_key {
            PhysicalKey::Code(code) => position_name(code),
            PhysicalKey::Unidentified(_) => None,
        };
        let label = match &event.logical_key {
            Key::Character(text) => KeyName::parse(text),
            Key::Named(name) => KeyName::parse(&format!("{name:?}")),
            _ => None,
        };
        let shortcut = self.modifiers.control_key() || self.modifiers.super_key();
        // Keys with Alt belong to the window manager.
        (!self.modifiers.alt_key()).then_some(KeyPress {
            position,
            label,
            shortcut,
            shift: self.modifiers.shift_key(),
            is_repeat: event.repeat,
        })
    }
}

fn position_name(code: KeyCode) -> Option<KeyName> {
    let name = format!("{code:?}");
    KeyName::parse(match code {
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::Slash => "/",
        KeyCode::Semicolon => ";",
        KeyCode::Quote => "'",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Backslash => "\\",
        KeyCode::Backquote => "`",
        KeyCode::Minus => "-",
        KeyCode::Equal => "=",
        _ => ["Key", "Digit", "Numpad"]
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix))
            .unwrap_or(&name),
    })
}
