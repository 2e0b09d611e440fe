//! What the tools around the app ask of it, and tell it.

use std::path::Path;
use std::rc::Rc;

use glam::UVec2;

use super::{App, Screen};
use crate::assets::{Font, Look};
use crate::scene::Style;
use crate::session::Phase;
use crate::view::Tool;

impl App {
    pub fn font(&self) -> Rc<Font> {
        self.font.clone()
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn data_folder(&self) -> Option<&Path> {
        self.player.data_folder.as_deref()
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Layout, picking and colours follow the look's style.
    pub fn set_style(&mut self, style: Style) {
        self.style = Some(style);
    }

    /// The tools whose keys were pressed since the last call.
    pub fn take_tools(&mut self) -> Vec<Tool> {
        std::mem::take(&mut self.tools)
    }

    /// The moves and board changes since the last call, for a trace.
    pub fn take_moments(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.outbox.moments)
    }

    /// Ends the sentence "The worst frame came while".
    pub fn activity(&self) -> &'static str {
        let phase = match &self.screen {
            _ if !self.pages.is_empty() => return "showing a menu",
            Screen::Blank | Screen::Title(_) => return "showing the title screen",
            Screen::Editor => return "editing",
            Screen::Game(sitting) => sitting.stage.phase(),
            Screen::Replay(viewer) => viewer.stage.phase(),
        };
        match phase {
            Phase::Practice { .. } => "practising",
            Phase::Play => "playing",
            Phase::Regenerate(_) => "changing boards",
        }
    }
}
