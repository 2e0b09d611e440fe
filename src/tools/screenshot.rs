//! Frames as PNG files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glam::UVec2;

pub fn encode(rgb: &[u8], size: UVec2) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(rgb)?;
    Ok(file)
}

/// Writes `png` in `folder` under the first number that is free, and gives its path.
pub fn save_numbered(folder: &Path, png: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut number = 1u64;
    loop {
        let path = folder.join(format!("wobbot-{number:04}.png"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return file?.write_all(png).map(|()| path),
        }
    }
}
