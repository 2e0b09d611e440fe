//! OBJ and font bytes become meshes and glyphs.

mod font;
mod meshes;
pub mod obj;

pub use font::{Font, GlyphImage};
pub use meshes::{BUILT_IN_MESHES, Mesh, Meshes, Vertex};

/// The window's icon: its side in pixels, and RGBA bytes.
pub fn icon() -> Option<(u32, Vec<u8>)> {
    let bytes = std::io::Cursor::new(include_bytes!("../../assets/icon.png"));
    let mut reader = png::Decoder::new(bytes).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    Some((reader.next_frame(&mut pixels).ok()?.width, pixels))
}
