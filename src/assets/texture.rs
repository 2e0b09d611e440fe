//! A PNG file, from which vertices take their colours.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, ensure};
use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};

use crate::files::{self, MIB};

const MAX_FILE_BYTES: u64 = 32 * MIB;
/// For all the textures of an OBJ file together.
const MAX_DECODED_BYTES: usize = 256 << 20;

pub struct Texture {
    size: UVec2,
    channels: usize,
    bytes: Vec<u8>,
}

impl Texture {
    /// `bytes_in_use` is what the OBJ file's other textures take.
    pub fn read(path: &Path, bytes_in_use: usize) -> anyhow::Result<Texture> {
        let file = files::read_bytes(path, MAX_FILE_BYTES)?;
        ensure!(file.starts_with(b"\x89PNG"), "it is not a PNG file");
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let length = reader
            .output_buffer_size()
            .filter(|&length| length <= MAX_DECODED_BYTES - bytes_in_use)
            .with_context(|| {
                format!("an OBJ file's textures unpack to at most {} MiB", MAX_DECODED_BYTES >> 20)
            })?;
        let mut bytes = vec![0; length];
        let frame = reader.next_frame(&mut bytes)?;
        let size = uvec2(frame.width, frame.height);
        Ok(Texture { size, channels: frame.color_type.samples(), bytes })
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// The sRGB colour at a face's `corner`. It is taken a little toward the face's `middle`, since
    /// a corner often lies on the line between two swatches of a palette.
    pub fn color_at(&self, corner: Vec2, middle: Vec2) -> Vec3 {
        let size = self.size.as_vec2();
        let uv = corner + (middle - corner).clamp(-0.5 / size, 0.5 / size);
        let pixel = (vec2(repeat(uv.x), 1.0 - repeat(uv.y)) * size).as_uvec2().min(self.size - 1);
        let start = (pixel.y as usize * self.size.x as usize + pixel.x as usize) * self.channels;
        match self.bytes[start..start + self.channels] {
            [r, g, b, ..] => vec3(r.into(), g.into(), b.into()) / 255.0,
            _ => Vec3::splat(f32::from(self.bytes[start]) / 255.0),
        }
    }
}

/// The picture repeats, but 1 is its far edge.
fn repeat(coordinate: f32) -> f32 {
    if coordinate == 1.0 { coordinate } else { coordinate.rem_euclid(1.0) }
}
