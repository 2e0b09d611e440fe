//! What the renderer draws. `WOBBOT_BLESS=1 cargo test` writes the references anew.

use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};
use wobbot::app::App;
use wobbot::assets::{Look, Meshes, Shaders};
use wobbot::input::Intent;
use wobbot::input::{Input, KeyPress};
use wobbot::render::{Gpu, Region, Renderer, Repaint, Work};
use wobbot::rules::{Dice, Dir, Mode};
use wobbot::scene::{Kind, Scene};
use wobbot::screens::{FirstScreen, Launch};

use crate::monkey::random_input;
use crate::picture::{Picture, SIZE, headless, look_of};
use crate::screens::every_screen;
use crate::support::{PAR_21, Tester, in_checkout, launch, levels};

#[test]
fn every_screen_and_every_look_is_like_its_reference() {
    let mut apps = Vec::new();
    for (name, tester) in every_screen() {
        apps.push((name.to_owned(), tester.app));
    }
    for look in Look::built_in().skip(1) {
        let name = format!("look-{look}");
        apps.push((name, App::new(Launch { look: Some(look), ..launch() }, levels(PAR_21))));
    }
    let (gpu, mut failures) = (Gpu::headless().unwrap(), Vec::new());
    for (name, app) in apps {
        let reference = in_checkout(&format!("tests/references/{name}.png"));
        let mut headless = headless(app, &gpu, Repaint::Changed);
        if std::env::var_os("WOBBOT_BLESS").is_some() {
            fs::write(&reference, headless.png().unwrap()).unwrap();
        }
        if !Picture::of(&mut headless).looks_like(&Picture::read(&reference)) {
            let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            fs::write(&actual, headless.png().unwrap()).unwrap();
            failures.push(actual);
        }
    }
    assert!(failures.is_empty(), "these differ from tests/references: {failures:#?}");
}

fn scene(size: UVec2) -> Scene {
    let mut tester = Tester::new(launch(), levels(PAR_21));
    tester.app.resize(size, 1.0);
    tester.app.scene()
}

/// As on a surface that takes no plain copy.
fn draw(gpu: &Gpu, scene: &Scene, format: TextureFormat) -> (Picture, Work) {
    let (shaders, meshes) = (Arc::new(Shaders::built_in().unwrap()), Meshes::built_in());
    let mut renderer = Renderer::new(gpu.clone(), format, Rc::default(), shaders, &meshes).unwrap();
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let output = gpu.create_texture("output", scene.size, format, 1, usage).texture().clone();
    let planned = renderer.plan(scene, Repaint::Full, true);
    let painted = renderer.paint(&planned, None);
    let work = renderer.show(painted, Some(&output), &Region::whole(scene.size));
    (Picture::new(scene.size.x, &gpu.read(&output).unwrap(), 4), work)
}

#[test]
fn one_missing_star_is_noticed() {
    let (gpu, whole) = (Gpu::headless().unwrap(), scene(SIZE));
    let mut less = whole.clone();
    less.models.remove(less.models.iter().position(|model| model.kind == Kind::Star).unwrap());
    let [whole, less] = [whole, less].map(|scene| draw(&gpu, &scene, TextureFormat::Rgba8Unorm).0);
    assert!(!whole.looks_like(&less));
}

#[test]
fn colours_are_the_palettes_on_srgb_and_plain_surfaces() {
    let (gpu, scene) = (Gpu::headless().unwrap(), scene(SIZE));
    let formats = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb];
    let [plain, srgb] = formats.map(|format| draw(&gpu, &scene, format).0);
    assert_eq!(plain.pixels[0], [0xEF, 0xEA, 0xF8]);
    assert_eq!(plain.differing_pixels(&srgb, 1), 0);
}

#[test]
fn a_whole_frame_takes_the_same_few_passes_at_any_size() {
    let gpu = Gpu::headless().unwrap();
    for size in [UVec2::new(64, 48), SIZE, UVec2::new(3840, 2160)] {
        let (_, work) = draw(&gpu, &scene(size), TextureFormat::Rgba8UnormSrgb);
        // A look's filter makes the sixth.
        assert_eq!((work.passes, work.repainted), (5, 1.0), "at {size}");
    }
}

/// Plays at random, and compares each frame with one that is repainted whole.
fn assert_nothing_goes_stale(gpu: &Gpu, look: &Look, mode: Mode, frames: u32) {
    const KEYS: &str = "Up Down Left Right Up Down Left Right Z H N Space";
    let keys: Vec<&str> = KEYS.split(' ').collect();
    let app = || App::new(Launch { look: Some(look.clone()), ..launch() }, FirstScreen::Game(mode));
    let mut both = Repaint::ALL.map(|repaint| headless(app(), gpu, repaint));
    let mut dice = Dice::new(1, mode as u64);
    for frame in 0..frames {
        let input = match dice.below(12) {
            0..3 => Some(Input::Key(KeyPress::named(dice.pick(&keys).unwrap()))),
            3 | 4 if frame > frames * 2 / 3 => Some(random_input(&mut dice, &both[0].engine.app)),
            _ => None,
        };
        let seconds = dice.below(60) as f64 / 1000.0;
        let [part, whole] = both.each_mut().map(|headless| {
            if let Some(input) = input.clone() {
                headless.engine.app.input(input);
            }
            headless.engine.advance(seconds);
            assert!(headless.frame().is_none_or(|work| work.passes <= 6));
            // Without the profiler's panel, whose real times differ.
            Picture::new(SIZE.x, &headless.engine.pixels().unwrap(), 3)
        });
        // Where two areas meet, a software driver may settle a tie in depth the other way.
        assert_eq!(part.differing_pixels(&whole, 10), 0, "{look}, {mode:?}, frame {frame}");
    }
}

#[test]
fn a_frame_repainted_in_part_is_the_same_as_one_repainted_whole() {
    let gpu = Gpu::headless().unwrap();
    for mode in Mode::ALL {
        assert_nothing_goes_stale(&gpu, &Look::default(), mode, 300);
    }
}

#[test]
fn no_look_leaves_anything_stale() {
    let style = "const SHEAR = vec3f(0.4, 0.6, 0.9); const SUN = vec3f(0.9, -0.5, 0.3);
        const SHADOW_SOFTNESS = 0.6;";
    let torch = "fn light(s: Surface) -> vec3f {
        return s.color * fract(distance(s.pixel, globals.pointer) / 50.0 + globals.streak);
    }";
    let sky = "fn backdrop(uv: vec2f) -> vec3f { return vec3f(uv, globals.robot.x / 640.0); }";
    let mirror = "fn post(uv: vec2f) -> vec3f { return picture(1.0 - uv); }";
    let written = [("style", style), ("light", torch), ("backdrop", sky), ("post", mirror)]
        .map(|file| look_of(&[file]));
    let looks = Look::built_in().skip(1).chain(written.iter().map(|(_, look)| look.clone()));
    let gpu = Gpu::headless().unwrap();
    for (index, look) in looks.enumerate() {
        assert_nothing_goes_stale(&gpu, &look, Mode::ALL[index % 2], 60);
    }
}

/// Each tries to go further than its reach.
const WANDERING_SHAPE: &str = "const SHAPE_REACH = 0.4;
    fn shape(piece: Piece, point: vec3f) -> vec3f {
        return point + 0.7 * sin(piece.position.yxx * 3.0 + f32(piece.kind) + point.z);
    }";
const SMEARING_POST: &str = "const POST_REACH = 0.3;
    fn post(uv: vec2f) -> vec3f { return picture(1.0 - uv) + fwidth(picture(uv.yx)); }";

#[test]
fn no_look_with_a_reach_leaves_anything_stale() {
    let gpu = Gpu::headless().unwrap();
    for file in [("shape", WANDERING_SHAPE), ("post", SMEARING_POST)] {
        let (_folder, look) = look_of(&[file]);
        for mode in Mode::ALL {
            assert_nothing_goes_stale(&gpu, &look, mode, 60);
        }
    }
}

#[test]
fn no_floor_of_the_players_own_leaves_anything_stale() {
    let corners = "o Floor\nv -.5 0 .5\nv .5 0 .5\nv .5 0 -.5\nv -.5 0 -.5\n";
    let gpu = Gpu::headless().unwrap();
    for faces in ["f 1 2 3 4", "f 1 2 3"] {
        let (folder, look) = look_of(&[]);
        std::fs::write(folder.path().join("floor.obj"), format!("{corners}{faces}\n")).unwrap();
        assert_nothing_goes_stale(&gpu, &look, Mode::Stickochet, 60);
    }
}

/// Plays both games, and compares the look with itself drawn as if it might go anywhere.
fn assert_short_cuts_change_nothing(files: &[(&str, &str)], frames: u32) {
    let idle_edit =
        ("ground", "@fragment fn no_caster() -> @location(0) vec4f { return vec4f(); }");
    let looks = [look_of(files), look_of(&[files, &[idle_edit]].concat())];
    let gpu = Gpu::headless().unwrap();
    for mode in Mode::ALL {
        let mut both = looks.each_ref().map(|(_, look)| {
            let launch = Launch { look: Some(look.clone()), autoplay: true, ..launch() };
            headless(App::new(launch, FirstScreen::Game(mode)), &gpu, Repaint::Changed)
        });
        assert_eq!(
            both.each_ref().map(|one| one.engine.shaders().stays_in_bounds()),
            [true, false]
        );
        for frame in 0..frames {
            let [quick, plain] = both.each_mut().map(|headless| {
                headless.engine.advance(0.07);
                Picture::of(headless)
            });
            assert!(quick.looks_like(&plain), "{mode:?}, frame {frame}");
            assert!(quick.differing_pixels(&plain, 6) <= 40, "{mode:?}, frame {frame}");
        }
    }
}

#[test]
fn the_short_cuts_for_looks_that_stay_in_bounds_do_not_change_the_picture() {
    assert_short_cuts_change_nothing(&[("style", "// As built in.")], 50);
    assert_short_cuts_change_nothing(&[("shape", WANDERING_SHAPE)], 20);
}

#[test]
fn a_look_that_cannot_reach_the_backdrop_leaves_it_alone() {
    let gpu = Gpu::headless().unwrap();
    for (name, most) in [("toon", 0.1), ("jelly", 0.7), ("night", 0.7)] {
        let look = Look::built_in().find(|look| look.to_string() == name);
        let app = App::new(Launch { look, ..launch() }, levels(PAR_21));
        let mut headless = headless(app, &gpu, Repaint::Changed);
        headless.frame();
        headless.engine.app.script(&Intent::Move(Dir::Right));
        headless.engine.advance(0.03);
        let repainted = headless.frame().unwrap().repainted;
        assert!(repainted < most, "{name}: {repainted}");
    }
}

#[test]
fn nothing_is_drawn_at_rest_and_little_for_a_nudge() {
    let app = App::new(launch(), levels(PAR_21));
    let mut headless = headless(app, &Gpu::headless().unwrap(), Repaint::Changed);
    assert!(headless.frame().unwrap().repainted > 0.99);
    headless.engine.advance(1.0);
    assert_eq!(headless.frame(), None);
    headless.engine.app.script(&Intent::Move(Dir::Right));
    assert!(headless.frame().unwrap().repainted < 0.08);
}

#[test]
fn an_error_on_the_gpu_fails_the_picture() {
    let gpu = Gpu::headless().unwrap();
    let mut headless = headless(App::new(launch(), levels(PAR_21)), &gpu, Repaint::Changed);
    assert!(headless.png().is_ok());
    gpu.create_texture(
        "too large",
        UVec2::MAX,
        TextureFormat::Rgba8Unorm,
        1,
        TextureUsages::COPY_DST,
    );
    assert!(headless.png().unwrap_err().to_string().contains("could not draw"));
    assert!(headless.engine.check().is_err());
}
