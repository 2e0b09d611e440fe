//! The engine with no window, for screenshots, benchmarks and tests.

use anyhow::ensure;
use glam::UVec2;

use super::{App, Engine, Output, Tools};
use crate::render::{Area, Gpu};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Presenting to it waits for the GPU.
pub struct Offscreen(wgpu::Texture);

impl Output for Offscreen {
    fn acquire(&mut self) -> Option<wgpu::Texture> {
        Some(self.0.clone())
    }

    fn present(&mut self, gpu: &Gpu, _: &[Area]) {
        gpu.wait().unwrap_or_else(|error| log::error!("{error}"));
    }
}

pub struct Headless {
    pub engine: Engine,
    pub output: Offscreen,
}

impl Headless {
    pub fn new(mut app: App, tools: Tools, gpu: &Gpu, size: UVec2) -> anyhow::Result<Headless> {
        let largest = gpu.largest_side();
        ensure!(
            size.max_element() <= largest,
            "{} draws at most {largest} pixels a side",
            gpu.name()
        );
        app.resize(size, 1.0);
        let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC;
        let output = Offscreen(gpu.texture(size, FORMAT, 1, usage));
        Ok(Headless { engine: Engine::new(app, tools, gpu.clone(), FORMAT), output })
    }

    /// Draws a frame, and gives it as RGB bytes, top row first.
    pub fn pixels(&mut self) -> anyhow::Result<Vec<u8>> {
        self.engine.frame(&mut self.output);
        let rgba = self.engine.gpu().read(&self.output.0)?;
        Ok(rgba.chunks(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
    }

    /// Draws a frame, and gives it as a PNG file.
    pub fn png(&mut self) -> anyhow::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut file, self.output.0.width(), self.output.0.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&self.pixels()?)?;
        Ok(file)
    }
}
