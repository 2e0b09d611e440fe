//! Pictures from the real renderer. `WOBBOT_BLESS=1 cargo test` writes the references anew.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use glam::UVec2;
use wobbot::app::{App, First, Headless, Tools};
use wobbot::assets::Meshes;
use wobbot::render::{Gpu, Renderer, Repaint};
use wobbot::rules::{Dice, Mode};

use crate::monkey::random_input;
use crate::screens::every_screen;
use crate::support::{PAR_21, Tester, in_checkout, launch, levels};

const SIZE: UVec2 = UVec2::new(640, 360);
/// Drivers place samples a little differently, so edges may differ by this much in a channel.
const CHANNEL_SLACK: u8 = 40;
const PIXEL_SLACK: usize = 40;

fn headless(app: App, gpu: &Gpu, repaint: Repaint) -> Headless {
    Headless::new(app, Tools { repaint, ..Tools::default() }, gpu, SIZE).unwrap()
}

fn differing_pixels(a: &[u8], b: &[u8], slack: u8) -> usize {
    assert_eq!(a.len(), b.len());
    a.chunks(3)
        .zip(b.chunks(3))
        .filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > slack))
        .count()
}

pub fn read_png(path: &Path) -> Vec<u8> {
    let file = fs::File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut reader = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

pub fn looks_alike(a: &[u8], b: &[u8]) -> bool {
    // The second test catches a slight change of colour over a wide area.
    differing_pixels(a, b, CHANNEL_SLACK) <= PIXEL_SLACK
        && differing_pixels(a, b, 4) <= a.len() / 3 / 50
}

fn reference(name: &str) -> std::path::PathBuf {
    in_checkout(&format!("tests/references/{name}.png"))
}

#[test]
fn every_screen_looks_like_its_reference() {
    let (gpu, mut failures) = (Gpu::headless().unwrap(), Vec::new());
    for (name, tester) in every_screen() {
        let mut headless = headless(tester.app, &gpu, Repaint::Changed);
        if std::env::var_os("WOBBOT_BLESS").is_some() {
            fs::write(reference(name), headless.png().unwrap()).unwrap();
        }
        if !looks_alike(&headless.pixels().unwrap(), &read_png(&reference(name))) {
            let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            fs::write(&actual, headless.png().unwrap()).unwrap();
            failures.push(actual);
        }
    }
    assert!(failures.is_empty(), "these differ from tests/references: {failures:#?}");
}

#[test]
fn one_missing_star_is_noticed() {
    let (gpu, mut tester) = (Gpu::headless().unwrap(), Tester::new(launch(), levels(PAR_21)));
    tester.app.resize(SIZE, 1.0);
    let whole = tester.app.scene();
    let mut less = whole.clone();
    let star =
        less.actors.models.iter().position(|model| model.mesh.object == "Checkpoint").unwrap();
    less.actors.models.remove(star);
    let [whole, less] =
        [whole, less].map(|scene| draw(&gpu, &scene, wgpu::TextureFormat::Rgba8Unorm));
    assert!(!looks_alike(&whole, &less));
}

/// As on a surface that takes no plain copy.
fn draw(gpu: &Gpu, scene: &wobbot::scene::Scene, format: wgpu::TextureFormat) -> Vec<u8> {
    let mut renderer = Renderer::new(gpu.clone(), format, Rc::default(), &Meshes::built_in());
    let output = gpu.texture(
        scene.size,
        format,
        1,
        wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
    );
    renderer.prepare(scene, Repaint::Full, true);
    renderer.repaint();
    renderer.show(&output);
    gpu.read(&output).unwrap().chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect()
}

#[test]
fn colours_are_the_palettes_on_srgb_and_plain_surfaces() {
    let (gpu, mut tester) = (Gpu::headless().unwrap(), Tester::new(launch(), levels(PAR_21)));
    tester.app.resize(SIZE, 1.0);
    let scene = tester.app.scene();
    let [plain, srgb] = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb]
        .map(|format| draw(&gpu, &scene, format));
    assert_eq!(plain[..3], [0xEF, 0xEA, 0xF8]);
    assert_eq!(differing_pixels(&plain, &srgb, 1), 0);
}

#[test]
fn a_frame_repainted_in_part_looks_the_same_as_one_repainted_whole() {
    let gpu = Gpu::headless().unwrap();
    for mode in Mode::ALL {
        let mut both = Repaint::ALL
            .map(|repaint| headless(App::new(launch(), First::Game(mode)), &gpu, repaint));
        let mut dice = Dice::new(1, mode as u64);
        for frame in 0..400 {
            let key = dice.pick(&[
                "Up", "Down", "Left", "Right", "Up", "Down", "Left", "Right", "Z", "H", "N",
                "Space",
            ]);
            let input = match dice.below(12) {
                0..3 => key.map(|key| wobbot::app::Input::Key(wobbot::app::KeyPress::named(key))),
                3 if frame > 300 => Some(random_input(&mut dice, &both[0].engine.app)),
                _ => None,
            };
            let seconds = dice.below(60) as f64 / 1000.0;
            let [part, whole] = both.each_mut().map(|headless| {
                input.clone().into_iter().for_each(|input| headless.engine.app.input(input));
                // The profiler's panel shows real times, which differ.
                headless.engine.app.report = None;
                headless.engine.advance(seconds);
                headless.pixels().unwrap()
            });
            // Interpolation rounds a little differently from another patch origin, which can flip a depth tie.
            assert!(differing_pixels(&part, &whole, 4) <= 3, "{mode:?}, frame {frame}");
        }
    }
}

#[test]
fn nothing_is_drawn_at_rest_and_little_for_a_nudge() {
    let mut headless =
        headless(App::new(launch(), levels(PAR_21)), &Gpu::headless().unwrap(), Repaint::Changed);
    assert!(headless.engine.frame(&mut headless.output).unwrap().repainted > 0.99);
    headless.engine.advance(1.0);
    assert_eq!(headless.engine.frame(&mut headless.output), None);
    headless.engine.app.script(wobbot::session::Command::Move(wobbot::rules::Dir::Right));
    assert!(headless.engine.frame(&mut headless.output).unwrap().repainted < 0.08);
}
