//! OBJ and font bytes become meshes and glyphs.

mod candidates;
mod font;
mod linked_files;
mod materials;
mod mesh_folders;
mod meshes;
pub mod mtl;
mod notes;
pub mod obj;
mod piece_names;
mod placement;
mod statements;
mod texture;
mod triangles;

pub use font::{Font, GlyphImage};
pub use mesh_folders::{LoadedMeshes, is_mesh_file, load_meshes};
pub use meshes::{BUILT_IN_MESHES, Mesh, Meshes, Vertex};

/// The window's icon: its side in pixels, and RGBA bytes.
pub fn icon() -> Option<(u32, Vec<u8>)> {
    let bytes = std::io::Cursor::new(include_bytes!("../../assets/icon.png"));
    let mut reader = png::Decoder::new(bytes).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    Some((reader.next_frame(&mut pixels).ok()?.width, pixels))
}
