//! Puts the frame, and the cards over it, on the window.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use wgpu::{Texture, TextureFormat};

use super::area::Region;
use super::bindings::Slot;
use super::cards::Cards;
use super::fields::{Stream, fields};
use super::gpu::{extent, texels_at};
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::{Attachments, Recorder};
use super::targets::{Picture, Targets};
use super::{Area, Pass};
use crate::assets::wgsl::{Mistake, Program};
use crate::scene::Color;

const REPAINTED: Color = Color::hex(0xFF2D6F);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sheet {
    rect: [Vec2; 2],
    origin: Vec2,
    highlight: [u8; 4],
}

impl Sheet {
    const STREAM: Stream = Stream::of::<Sheet>(
        wgpu::VertexStepMode::Instance,
        fields!(Sheet: rect, origin, highlight),
    );
}

/// The frame, then each area of it that is `highlighted`, then the cards.
pub fn sheets(targets: &Targets, highlighted: &Region, cards: &Cards) -> Vec<Sheet> {
    let sheet = |area: Area, origin: Vec2, highlight: Color| Sheet {
        rect: [area.min, area.max].map(|corner| corner.as_vec2() / targets.size.as_vec2()),
        origin,
        highlight: highlight.0,
    };
    let mut sheets = vec![sheet(Area::whole(targets.size), Vec2::ZERO, Color::CLEAR)];
    sheets.extend(highlighted.areas().map(|area| sheet(area, Vec2::ZERO, REPAINTED.faded(0.35))));
    let cards = cards.painted.iter().map(|card| card.area);
    sheets.extend(cards.map(|area| sheet(area, area.min.as_vec2(), Color::CLEAR)));
    sheets
}

/// A plain copy is much quicker than drawing, on the surfaces that allow one.
pub fn takes_copy(output: &Texture, targets: &Targets) -> bool {
    let frame = targets.frame.view.texture();
    output.format().remove_srgb_suffix() == frame.format()
        && output.size() == frame.size()
        && output.usage().contains(wgpu::TextureUsages::COPY_DST)
}

pub fn copy(
    recorder: &mut Recorder,
    output: &Texture,
    region: &Region,
    targets: &Targets,
    cards: &Cards,
) {
    let mut copy = |from: &Picture, corner: UVec2, to: Area| {
        let from = texels_at(from.view.texture(), corner);
        recorder.encoder.copy_texture_to_texture(
            from,
            texels_at(output, to.min),
            extent(to.size()),
        );
    };
    if let Some(area) = region.bounds() {
        copy(&targets.frame, area.min, area);
    }
    for card in &cards.painted {
        copy(&card.picture, UVec2::ZERO, card.area);
    }
    // The tools' cards are no part of what they measure.
    recorder.work.copies += 1;
}

pub struct Window(Pipeline);

impl Window {
    pub fn new(builder: &Builder, output: TextureFormat) -> Result<Window, Mistake> {
        let mut recipe = Recipe {
            fragment: if output.has_srgb_suffix() { "fragment_linear" } else { "fragment" },
            streams: &[Sheet::STREAM],
            textures: &[Slot::Picture],
            ..Recipe::new("window", Program::Window, output)
        };
        recipe.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
        Ok(Window(builder.build(&recipe)?))
    }

    /// `buffer` holds `count` [`sheets`].
    pub fn record(
        &self,
        recorder: &mut Recorder,
        output: &Texture,
        (buffer, count): (wgpu::BufferSlice, usize),
        targets: &Targets,
        cards: &Cards,
    ) {
        let label = Some("window");
        let view = output.create_view(&wgpu::TextureViewDescriptor { label, ..Default::default() });
        let mut pass =
            recorder.begin(Pass::Window, Attachments::new(&view, Some(wgpu::Color::BLACK)));
        let first_card = (count - cards.painted.len()) as u32;
        pass.use_pipeline(&self.0, Some(&targets.frame.binding));
        pass.raw.set_vertex_buffer(0, buffer);
        pass.draw_quads(0..first_card);
        for (index, card) in (first_card..).zip(&cards.painted) {
            pass.use_pipeline(&self.0, Some(&card.picture.binding));
            // Not counted, as in `copy`.
            pass.raw.draw(0..4, index..index + 1);
        }
    }
}
