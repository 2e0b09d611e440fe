//! OBJ files, the font and look folders become meshes, glyphs and shaders.

mod candidates;
mod constants;
mod font;
mod glyph_image;
mod linked_files;
pub mod look;
mod materials;
mod mesh_folders;
mod meshes;
pub mod mtl;
mod notes;
pub mod obj;
mod piece_names;
mod placement;
mod reaches;
mod shaders;
mod statements;
mod texture;
mod triangles;
mod values;
pub mod wgsl;

pub use constants::{BUILT_IN_STYLE, Constants};
pub use font::{Font, GlyphKey};
pub use glyph_image::GlyphImage;
pub use look::Look;
pub use mesh_folders::{LoadedMeshes, is_mesh_file, load_meshes};
pub use meshes::{BUILT_IN_MESHES, Mesh, Meshes, Vertex};
pub use shaders::{DebugView, Shaders};

/// The window's icon: its side in pixels, and RGBA bytes.
pub fn icon() -> Option<(u32, Vec<u8>)> {
    let bytes = std::io::Cursor::new(include_bytes!("../../assets/icon.png"));
    let mut reader = png::Decoder::new(bytes).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    Some((reader.next_frame(&mut pixels).ok()?.width, pixels))
}
