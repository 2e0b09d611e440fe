//! `--screenshot`: one frame, with no display.

use std::path::Path;

use anyhow::{Context, ensure};
use glam::UVec2;

use super::play::cannot_write;
use crate::app::{App, Engine, Offscreen, Tools};
use crate::render::Gpu;

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

/// An engine that draws at `size` with no window, and what it draws on.
pub fn headless(
    mut app: App,
    tools: Tools,
    gpu: &Gpu,
    size: UVec2,
) -> anyhow::Result<(Engine, Offscreen)> {
    let largest = gpu.largest_side();
    ensure!(size.max_element() <= largest, "{} draws at most {largest} pixels a side", gpu.name());
    app.resize(size, 1.0);
    Ok((Engine::new(app, tools, gpu.clone(), Offscreen::FORMAT), Offscreen::new(gpu, size)))
}

pub fn take(
    mut app: App,
    tools: Tools,
    size: Option<UVec2>,
    path: &Path,
) -> anyhow::Result<Engine> {
    let (gpu, size) = (Gpu::headless()?, size.unwrap_or(USUAL_SIZE));
    app.settle();
    let (mut engine, mut output) = headless(app, tools, &gpu, size)?;
    engine.frame(&mut output);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(&output.read(&gpu)?)?;
    std::fs::write(path, file).with_context(|| cannot_write(path))?;
    Ok(engine)
}
