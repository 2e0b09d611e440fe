//! Pictures from the real renderer, and looks written on the spot.

use std::fs;
use std::path::Path;

use glam::{UVec2, Vec2};
use tempfile::TempDir;
use wobbot::app::App;
use wobbot::assets::{DebugView, Look};
use wobbot::render::{Gpu, Repaint};
use wobbot::tools::{Headless, Looks, Tools};

pub const SIZE: UVec2 = UVec2::new(640, 360);
/// Drivers place samples a little differently, so edges may differ by this much in a channel.
const CHANNEL_SLACK: u8 = 40;
const PIXEL_SLACK: usize = 40;

/// Red, green and blue, top row first.
#[derive(PartialEq)]
pub struct Picture {
    width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn new(width: u32, bytes: &[u8], channels: usize) -> Picture {
        let pixels = bytes.chunks(channels).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Picture { width: width as usize, pixels }
    }

    pub fn read(path: &Path) -> Picture {
        let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        Picture::new(info.width, &pixels, info.color_type.samples())
    }

    /// Draws a frame, and gives what a window would show.
    pub fn of(headless: &mut Headless) -> Picture {
        Picture::new(SIZE.x, &headless.window_pixels().unwrap(), 4)
    }

    pub fn at(&self, pixel: Vec2) -> [u8; 3] {
        self.pixels[pixel.y as usize * self.width + pixel.x as usize]
    }

    /// The middles of the pixels that fit.
    pub fn find(&self, fits: impl Fn([u8; 3]) -> bool) -> Vec<Vec2> {
        let found = (0..self.pixels.len()).filter(|&index| fits(self.pixels[index]));
        found
            .map(|at| Vec2::new((at % self.width) as f32, (at / self.width) as f32) + 0.5)
            .collect()
    }

    pub fn differing_pixels(&self, other: &Picture, slack: u8) -> usize {
        assert_eq!(self.pixels.len(), other.pixels.len());
        let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|i| a[i].abs_diff(b[i]) > slack);
        self.pixels.iter().zip(&other.pixels).filter(differs).count()
    }

    pub fn looks_like(&self, other: &Picture) -> bool {
        // The second test catches a slight change of colour over a wide area.
        self.differing_pixels(other, CHANNEL_SLACK) <= PIXEL_SLACK
            && self.differing_pixels(other, 4) <= self.pixels.len() / 50
    }
}

pub fn middle(pixels: &[Vec2]) -> Vec2 {
    assert!(!pixels.is_empty());
    pixels.iter().sum::<Vec2>() / pixels.len() as f32
}

/// Draws `app` in the look that it was launched with.
pub fn headless(app: App, gpu: &Gpu, repaint: Repaint) -> Headless {
    let looks = Looks::open(app.look().clone(), DebugView::Off, None, &[]).unwrap();
    Headless::new(app, Tools { looks, repaint, ..Tools::default() }, gpu, SIZE).unwrap()
}

/// Each file is named without `shaders/` and `.wgsl`.
pub fn write_shaders(folder: &Path, files: &[(&str, &str)]) {
    fs::create_dir_all(folder.join("shaders")).unwrap();
    for (name, text) in files {
        fs::write(folder.join(format!("shaders/{name}.wgsl")), text).unwrap();
    }
}

/// A look that lasts as long as its folder.
pub fn look_of(files: &[(&str, &str)]) -> (TempDir, Look) {
    let folder = tempfile::tempdir().unwrap();
    write_shaders(folder.path(), files);
    let look = Look::Folder(folder.path().to_owned());
    (folder, look)
}
