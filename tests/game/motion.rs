//! Every motion, frame by frame: no piece passes through another.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};
use wobbot::assets::{Mesh, Meshes};
use wobbot::rules::{Difficulty, Mode, OptionOverrides};
use wobbot::scene::{Kind, Model, Scene};
use wobbot::screens::{FirstScreen, Launch};

use crate::support::{Tester, any_level, launch};

/// Pieces may press this far into each other, in tiles: about two pixels.
const SLACK: f32 = 0.02;

/// A model's triangles, on the board.
struct Solid {
    triangles: Vec<[Vec3; 3]>,
    min: Vec3,
    max: Vec3,
}

impl Solid {
    /// A little smaller than the model, so that what only touches it is outside.
    fn new(model: &Model, mesh: &Mesh) -> Solid {
        let corner = |index: u32| {
            let vertex = mesh.vertices[index as usize];
            model.transform.transform_point3(vertex.position - vertex.normal * SLACK)
        };
        let triangles: Vec<[Vec3; 3]> =
            mesh.indices.chunks(3).map(|three| [0, 1, 2].map(|i| corner(three[i]))).collect();
        let corners = || triangles.iter().flatten().copied();
        let (min, max) =
            (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
        Solid { triangles, min, max }
    }

    /// Those of its triangles that reach into the other's box.
    fn near(&self, other: &Solid) -> Vec<[Vec3; 3]> {
        let is_near = |[a, b, c]: &[Vec3; 3]| {
            a.min(*b).min(*c).cmplt(other.max).all() && a.max(*b).max(*c).cmpgt(other.min).all()
        };
        self.triangles.iter().copied().filter(is_near).collect()
    }

    fn pierces(&self, other: &Solid) -> bool {
        let faces = other.near(self);
        let edges = self.near(other).into_iter().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
        edges.into_iter().any(|edge| faces.iter().any(|&face| crosses(edge, face)))
    }
}

fn crosses((from, to): (Vec3, Vec3), [a, b, c]: [Vec3; 3]) -> bool {
    let is_left = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| (q - p).cross(r - p).dot(s - p) > 0.0;
    let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| is_left(from, to, p, q));
    is_left(a, b, c, from) != is_left(a, b, c, to) && (sides == [true; 3] || sides == [false; 3])
}

struct Film {
    tester: Tester,
    meshes: HashMap<(&'static str, String), Mesh>,
    faults: Vec<String>,
}

impl Film {
    fn new(launch: Launch, first: FirstScreen) -> Film {
        let all = Meshes::built_in();
        let meshes = all.iter().map(|(file, name, mesh)| ((file, name.to_owned()), mesh.clone()));
        Film { tester: Tester::new(launch, first), meshes: meshes.collect(), faults: Vec::new() }
    }

    /// Two pieces that cut through each other. The robot wades in goop, and stands on the rest.
    fn collision(&self, scene: &Scene) -> Option<String> {
        let is_solid = |model: &&Model| {
            let is_hard = matches!(model.kind, Kind::Star | Kind::Goal | Kind::Wall | Kind::Path);
            (is_hard || model.mesh.object == "Player") && model.camera.scale == scene.tile
        };
        let solid = |model: &Model| {
            Solid::new(model, &self.meshes[&(model.mesh.file, model.mesh.object.to_owned())])
        };
        let models: Vec<&Model> = scene.models.iter().filter(is_solid).collect();
        for (index, a) in models.iter().enumerate() {
            for b in &models[..index] {
                let apart = a.transform.translation.xy().distance(b.transform.translation.xy());
                let are_joined = a.kind == b.kind && matches!(a.kind, Kind::Wall | Kind::Path);
                if a.camera == b.camera && apart < 1.3 && !are_joined {
                    let (first, second) = (solid(a), solid(b));
                    if first.pierces(&second) || second.pierces(&first) {
                        return Some(format!("{} and {}", a.mesh.object, b.mesh.object));
                    }
                }
            }
        }
        None
    }

    fn watch(&mut self, seconds: f64, what: &str) {
        for frame in 0..(seconds * 120.0) as u32 {
            let scene = self.tester.app.scene();
            if let Some(pieces) = self.collision(&scene) {
                self.faults.push(format!("{pieces}, {frame} frames after {what}"));
            }
            self.tester.wait(1.0 / 120.0);
        }
    }
}

#[test]
fn nothing_passes_through_anything_in_stickochet() {
    let scripts = [
        ("@.*.*/.#.#./...../..~.G", "Right Z Y Left Down Right Right R"),
        ("@*G.#/*#.../*..#./.~...", "Right Left Down Up Up Right Z Z R N"),
        ("#.#./.@*#/#*../.#.G", "Right Right Left Right Down Z Z Z Down"),
        ("@*#/..G", "Right Down Right"),
    ];
    for (level, keys) in scripts {
        let mut film = Film::new(launch(), any_level(level));
        for key in keys.split(' ') {
            film.tester.press(key);
            film.watch(1.0, key);
        }
        assert!(film.faults.is_empty(), "{level}: {:#?}", film.faults);
    }
}

#[test]
fn nothing_passes_through_anything_in_autoplay() {
    let overrides =
        OptionOverrides { difficulty: Some(Difficulty::Hard), ..OptionOverrides::default() };
    for mode in Mode::ALL {
        let launch = Launch { autoplay: true, seed: Some(3), overrides, ..launch() };
        let mut film = Film::new(launch, FirstScreen::Game(mode));
        film.watch(12.0, "the start");
        assert!(film.tester.last()["round"].as_u64() > Some(2));
        assert!(film.faults.is_empty(), "{mode:?}: {:#?}", film.faults);
    }
}

#[test]
fn a_falling_robot_clears_the_ribbon() {
    for key in ["Up", "Down", "Left", "Right"] {
        let mut film = Film::new(launch(), FirstScreen::Game(Mode::DrunkSim));
        for _ in 0..3 {
            film.tester.reach_play();
            for step in ["Up", "Left", "Down", "Right", key, key, key, key, key] {
                film.watch(0.5, step);
                film.tester.press(step);
            }
        }
        assert!(film.tester.events().iter().any(|event| event["event"] == "fell"));
        assert!(film.faults.is_empty(), "{:#?}", film.faults);
    }
}

#[test]
fn the_ribbon_has_no_seam_in_its_wave_and_is_up_when_play_starts() {
    let launch = Launch { autoplay: true, seed: Some(3), ..launch() };
    let mut tester = Tester::new(launch, FirstScreen::Game(Mode::DrunkSim));
    let lift = |model: &Model, at: Vec3| {
        let local = model.transform.inverse().transform_point3(at.with_z(0.0));
        model.transform.transform_point3(local.with_z(0.0)).z
    };
    let mut frames_in_waves = 0;
    for frame in 0..1000 {
        let scene = tester.wait(1.0 / 120.0).app.scene();
        let path: Vec<&Model> =
            scene.models.iter().filter(|model| model.kind == Kind::Path).collect();
        for (a, b) in path.iter().flat_map(|a| path.iter().map(move |b| (a, b))) {
            let [from, to] = [a, b].map(|model| Vec3::from(model.transform.translation));
            if from.xy().distance(to.xy()) < 1.1 {
                let joint = from.midpoint(to);
                assert!((lift(a, joint) - lift(b, joint)).abs() < 1e-4, "frame {frame}");
            }
        }
        let is_moving = path.iter().any(|model| model.paint.fade != Vec3::Z);
        frames_in_waves += u32::from(is_moving);
        let is_in_play = tester.last()["phase"] == "play";
        assert!(!(is_moving && is_in_play), "frame {frame}");
    }
    assert!(frames_in_waves > 100, "{frames_in_waves}");
}

#[test]
fn a_robot_pushed_into_a_wall_is_noticed() {
    let film = Film::new(launch(), any_level("@#/.G"));
    let mut scene = film.tester.app.scene();
    assert_eq!(film.collision(&scene), None);
    for model in scene.models.iter_mut().filter(|model| model.kind == Kind::Robot) {
        model.transform.translation.x += 0.3;
    }
    assert!(film.collision(&scene).is_some());
}
