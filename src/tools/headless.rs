//! The engine with no window, for screenshots, benchmarks and tests.

use anyhow::ensure;
use glam::UVec2;

use super::{Engine, Output, Tools};
use crate::app::App;
use crate::render::{Gpu, Region, Work};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Stands in for a window. Presenting to it waits for the GPU.
struct Offscreen(wgpu::Texture);

impl Output for Offscreen {
    fn acquire(&mut self, _: &Gpu, _: Option<&wgpu::Texture>) -> Option<wgpu::Texture> {
        Some(self.0.clone())
    }

    /// As a swapchain does not.
    fn keeps_picture(&self) -> bool {
        false
    }

    fn present(&mut self, gpu: &Gpu, _: &Region) {
        gpu.wait().unwrap_or_else(|error| log::error!("{error}"));
    }

    fn description(&self) -> &'static str {
        "no window"
    }
}

pub struct Headless {
    pub engine: Engine,
    output: Offscreen,
}

impl Headless {
    /// Fails on a mistake in the look.
    pub fn new(mut app: App, mut tools: Tools, gpu: &Gpu, size: UVec2) -> anyhow::Result<Headless> {
        let largest = gpu.largest_side();
        ensure!(
            size.max_element() <= largest,
            "{} draws at most {largest} pixels a side",
            gpu.name()
        );
        app.resize(size, 1.0);
        use wgpu::TextureUsages as Usage;
        let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_DST | Usage::COPY_SRC;
        let output =
            Offscreen(gpu.create_texture("output", size, FORMAT, 1, usage).texture().clone());
        let renderer = tools.renderer(&app, gpu, FORMAT)?;
        Ok(Headless { engine: Engine::new(app, tools, renderer)?, output })
    }

    pub fn frame(&mut self) -> Option<Work> {
        self.engine.frame(&mut self.output)
    }

    /// Draws a frame, and gives what a window would show as RGBA bytes, top row first.
    pub fn window_pixels(&mut self) -> anyhow::Result<Vec<u8>> {
        self.frame();
        Ok(self.engine.gpu().read(&self.output.0)?)
    }

    /// Draws a frame, and gives it as a PNG file.
    pub fn png(&mut self) -> anyhow::Result<Vec<u8>> {
        self.frame();
        self.engine.png()
    }
}
