//! What a look's shaders can do to the picture.

use glam::Vec2;
use wobbot::app::App;
use wobbot::assets::Look;
use wobbot::input::{Button, Input};
use wobbot::render::{Gpu, Repaint};
use wobbot::rules::Mode;
use wobbot::screens::{FirstScreen, Launch, Wake};
use wobbot::tools::Headless;

use crate::cli::Shell;
use crate::picture::{Picture, headless, look_of, middle, write_shaders};
use crate::support::{PAR_21, Tester, any_level, launch, launch_in, levels};

const ONE_STAR: &str = "@.../.*#./..../...G";
const RED: [u8; 3] = [255, 0, 0];

fn open(look: Look, first: FirstScreen) -> Headless {
    let app = App::new(Launch { look: Some(look), ..launch() }, first);
    headless(app, &Gpu::headless().unwrap(), Repaint::Changed)
}

fn showing(files: &[(&str, &str)], level: &str) -> Headless {
    let (_folder, look) = look_of(files);
    open(look, any_level(level))
}

fn picture(files: &[(&str, &str)]) -> Picture {
    Picture::of(&mut showing(files, ONE_STAR))
}

/// A light that paints one kind red, and all others white.
fn red(kind: &str) -> String {
    format!("fn light(s: Surface) -> vec3f {{ return vec3f(1.0, vec2f(f32(s.kind != {kind}))); }}")
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 100 && green < 20 && blue < 20
}

fn shape_of_stars(expression: &str) -> String {
    format!(
        "fn shape(piece: Piece, point: vec3f) -> vec3f {{
            return select(point, {expression}, piece.kind == STAR);
        }}"
    )
}

#[test]
fn each_kind_of_piece_can_be_told_from_the_others() {
    let mut middles = Vec::new();
    for kind in ["ROBOT", "GOOP", "STAR", "WALL", "GOAL"] {
        let picture = Picture::of(&mut showing(&[("light", &red(kind))], "@~*#./....G"));
        middles.push(middle(&picture.find(is_red)).x);
    }
    assert!(middles.windows(2).all(|pair| pair[1] > pair[0] + 30.0), "{middles:?}");
    for (kind, game, is_there) in [
        ("PATH", Mode::DrunkSim, true),
        ("PATH", Mode::Stickochet, false),
        ("RIM", Mode::DrunkSim, true),
    ] {
        let (_folder, look) = look_of(&[("light", &red(kind))]);
        let found = Picture::of(&mut open(look, FirstScreen::Game(game))).find(is_red);
        assert_eq!(found.len() > 500, is_there, "{kind} in {game:?}");
    }
}

#[test]
fn a_star_that_is_scaled_keeps_its_tips() {
    let area = |scale: f32| {
        let shape = shape_of_stars(&format!("point * {scale:.1} + vec3f(0.0, 0.0, 0.6)"));
        picture(&[("light", &red("STAR")), ("shape", &shape)]).find(is_red).len() as f32
    };
    let growth = area(3.0) / area(1.0);
    assert!((8.5..10.5).contains(&growth), "{growth}");
}

#[test]
fn a_shape_is_held_to_its_reach_and_unchanged_within_it() {
    let lifted = |height: f32, reach: &str| {
        let shape = shape_of_stars(&format!("point + vec3f(0.0, 0.0, {height:.1})"));
        picture(&[("shape", &format!("const SHAPE_REACH = {reach};\n{shape}"))])
    };
    let free = lifted(0.5, "UNLIMITED_REACH");
    assert!(lifted(0.5, "1").looks_like(&free));
    let star = |height, reach| {
        middle(&lifted(height, reach).find(|[red, _, blue]| red > 200 && blue < 110))
    };
    assert!(star(2.0, "0.5").distance(star(0.5, "1")) < 2.0);
    assert!(star(2.0, "3").distance(star(0.5, "1")) > 20.0);
}

#[test]
fn a_reach_alone_costs_nothing_and_holds_only_where_it_is_enforced() {
    let shaders = |file: (&str, &str)| showing(&[file], ONE_STAR).engine.shaders().clone();
    assert!(!shaders(("post", "const POST_REACH = 0;")).has_post());
    assert!(shaders(("shape", "const SHAPE_REACH = 1;")).keeps_shapes());

    let post = |body| format!("const POST_REACH = 0; fn post(uv: vec2f) -> vec3f {{ {body} }}");
    for (body, reach) in [
        ("let composed = picture(uv); return composed;", Some(0.0)),
        ("return textureLoad(composed, vec2i(), 0).rgb;", None),
        ("uv_being_filtered = uv.yx; return picture(uv.yx);", None),
    ] {
        assert_eq!(shaders(("post", &post(body))).reaches.post, reach, "{body}");
    }

    let fragment = "@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return vec4f(post(at.xy / globals.size), 1.0);
    }";
    let own = picture(&[("post", &post("return picture(uv);")), ("filter", fragment)]);
    assert!(own.looks_like(&picture(&[("style", "// As built in.")])));
}

#[test]
fn a_mirrored_piece_is_drawn_from_the_outside() {
    let mirror = shape_of_stars("point * vec3f(-1.0, 1.0, 1.0)");
    let normals = "fn light(s: Surface) -> vec3f { return vec3f(s.normal.z); }";
    let mirrored = picture(&[("shape", &mirror), ("light", normals)]);
    assert!(mirrored.differing_pixels(&picture(&[("light", normals)]), 40) < 40);
}

#[test]
fn layout_and_picking_follow_the_shear() {
    for shear in ["0.6, 0.7, 0.5", "-0.8, 0.5, 0.3", "0.0, 1.4, 0.0"] {
        let style = format!("const SHEAR = vec3f({shear});");
        let files = [("style", &*style), ("light", &red("STAR"))];
        let mut game = showing(&files, "@.../..../..../*..G");
        let star = middle(&Picture::of(&mut game).find(is_red));
        for input in [Input::PointerMoved(star), Input::Pressed(Button::Primary), Input::Released] {
            game.engine.app.input(input);
        }
        let (app, _) = game.engine.finish();
        assert_eq!(Tester::of(app).last()["at"], serde_json::json!([0, 3]), "{shear}");

        let rim = picture(&[("style", &style), ("light", &red("RIM"))]).find(is_red);
        let is_inside = |at: &Vec2| (2.0..638.0).contains(&at.x) && (2.0..358.0).contains(&at.y);
        assert!(rim.len() > 1000 && rim.iter().all(is_inside), "{shear}");
    }
}

#[test]
fn an_edited_projection_moves_everything_and_loses_nothing() {
    let shifted = "fn clip_position(pixel: vec2f, depth: f32) -> vec4f {
        let moved = pixel + vec2f(-60.0, 0.0);
        return vec4f(moved / globals.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), depth, 1.0);
    }";
    let light = red("FLOOR");
    let usual = picture(&[("light", &light)]).find(is_red);
    let moved = picture(&[("light", &light), ("projection", shifted)]).find(is_red);
    assert!(usual.len().abs_diff(moved.len()) < usual.len() / 50);
    assert!((middle(&moved) - middle(&usual) - Vec2::new(-60.0, 0.0)).length() < 1.0);
}

/// Seen from straight above, with every piece white but one, and shadows blue.
fn shadows(sun: &str, shape: &str, kind: &str, level: &str) -> Picture {
    let style = format!(
        "const SHEAR = vec3f(0.0, 1.0, 0.0); const SUN = vec3f({sun});
        const SHADOW_SOFTNESS = 0.05; const SHADOW_COLOR = vec3f(0.0, 0.0, 1.0);"
    );
    let files = [("style", &*style), ("shape", &shape_of_stars(shape)), ("light", &red(kind))];
    Picture::of(&mut showing(&files, level))
}

#[test]
fn a_shadow_has_its_meshs_shape_and_falls_away_from_the_sun() {
    for side in [-1.0f32, 1.0] {
        let floating = "point * vec3f(2.0, 2.0, 0.2) + vec3f(0.0, 0.0, 1.0)";
        let level = "@...G/...../..*../..#../.....";
        let picture = shadows(&format!("{:.1}, 0.0, 1.0", -1.5 * side), floating, "STAR", level);
        let star = picture.find(is_red);
        let center = middle(&star);
        let radius = star.iter().map(|at| at.distance(center)).fold(0.0, f32::max);
        let is_shadow = |at: Vec2| picture.at(at)[0] < 200;
        // Somewhere along the row lies a copy of the star, with light between its arms.
        let likeness = |shift: i32| {
            let square =
                (-40..40).flat_map(|y| (-40..40).map(move |x| Vec2::new(x as f32, y as f32)));
            let disc: Vec<Vec2> = square.filter(|step| step.length() < radius).collect();
            let agrees = |step: &&Vec2| {
                let copy = center + **step + Vec2::X * side * shift as f32;
                is_red(picture.at(center + **step)) == is_shadow(copy)
            };
            disc.iter().filter(agrees).count() as f32 / disc.len() as f32
        };
        let best = (50..110).map(likeness).fold(0.0, f32::max);
        // A disc or a box would score under 0.7.
        assert!(best > 0.8, "{best}");
    }
}

#[test]
fn shadows_fall_on_the_robot_and_the_stars() {
    let darkest = |picture: Picture| {
        let lit = picture.find(|[red, green, blue]| red > 20 && green == 0 && blue == 0);
        lit.iter().map(|&at| f32::from(picture.at(at)[0])).sum::<f32>() / lit.len() as f32
    };
    let robot = |height: &str| {
        let raised = format!("point * vec3f(2.0, 2.0, 0.2) + vec3f(0.0, {height})");
        darkest(shadows("-1.5, 0.0, 1.0", &raised, "ROBOT", "....G/#*.@./....."))
    };
    assert!(robot("0.0, 1.6") < robot("0.0, 0.0") - 20.0);
    let star = |level| darkest(shadows("-4.0, 0.0, 1.0", "point", "STAR", level));
    assert!(star("#*.@/...G") < star("..#G/*..@") - 20.0);
}

#[test]
fn backdrop_and_post_take_uv_from_the_top_left_and_text_goes_on_top() {
    let sky = "fn backdrop(uv: vec2f) -> vec3f { return vec3f(uv, 0.0); }";
    let plain = picture(&[("backdrop", sky)]);
    let corners = [Vec2::ZERO, Vec2::new(639.0, 0.0), Vec2::new(639.0, 359.0)];
    assert_eq!(corners.map(|at| plain.at(at)), [[0, 0, 0], RED, [255, 255, 0]]);

    let turned = "fn post(uv: vec2f) -> vec3f { return picture(1.0 - uv).brg; }";
    let filtered = picture(&[("backdrop", sky), ("post", turned)]);
    assert_eq!(filtered.pixels[0], [0, 255, 255]);
    let text = |picture: &Picture| picture.find(|pixel| pixel == [0x35, 0x30, 0x5E]);
    let kept = text(&plain).into_iter().filter(|at| text(&filtered).contains(at)).count();
    assert!(kept > 50 && kept > text(&plain).len() * 8 / 10, "{kept}");
}

#[test]
fn shaders_are_told_the_size_the_pointer_the_robot_and_the_game() {
    let spot = |name: &str| {
        format!(
            "fn post(uv: vec2f) -> vec3f {{
                let is_near = distance(uv * globals.size, globals.{name}) < 5.0;
                return select(picture(uv), vec3f(1.0, 0.0, 0.0), is_near && globals.game == STICKOCHET);
            }}"
        )
    };
    let mut game = showing(&[("post", &spot("pointer"))], ONE_STAR);
    game.frame();
    game.engine.app.input(Input::PointerMoved(Vec2::new(300.0, 200.0)));
    assert!(middle(&Picture::of(&mut game).find(is_red)).distance(Vec2::new(300.0, 200.0)) < 1.0);

    let robot = middle(&picture(&[("light", &red("ROBOT"))]).find(is_red));
    assert!(middle(&picture(&[("post", &spot("robot"))]).find(is_red)).distance(robot) < 6.0);
}

#[test]
fn only_a_look_that_reads_the_time_draws_at_rest_and_reduced_motion_stills_it() {
    let idle = "// globals.time
        fn unreached() -> f32 { return globals.time; }
        fn light(s: Surface) -> vec3f { return s.color; }";
    let (_folder, idle) = look_of(&[("light", idle)]);
    for look in Look::built_in().chain([idle]) {
        let is_animated = ["jelly", "tipsy"].contains(&&*look.to_string());
        let mut game = open(look.clone(), levels(PAR_21));
        for is_reduced in [false, true] {
            game.engine.app.change_settings(|settings| settings.reduced_motion = is_reduced);
            game.engine.advance(30.0);
            game.frame();
            game.engine.advance(0.5);
            let is_moving = is_animated && !is_reduced;
            assert_eq!(game.frame().is_some(), is_moving, "{look}");
            assert_eq!(game.engine.wake() == Wake::NextFrame, is_moving, "{look}");
        }
    }
}

#[test]
fn tipsy_grows_with_drunk_sims_streak() {
    let difference = |wins: usize| {
        let [plain, tipsy] = ["pastel", "tipsy"].map(|name| {
            let launch = Launch { look: Look::named(name).ok(), ..launch() };
            let mut tester = Tester::new(launch, FirstScreen::Game(Mode::DrunkSim));
            tester.win_rounds(wins).reach_play().wait(2.0);
            Picture::of(&mut headless(tester.app, &Gpu::headless().unwrap(), Repaint::Changed))
        });
        plain.differing_pixels(&tipsy, 30)
    };
    assert!(difference(10) > 2 * difference(0));
}

#[test]
fn the_window_is_opaque_whatever_a_shader_writes() {
    let clear =
        "@fragment fn fragment() -> @location(0) vec4f { return vec4f(0.5, 0.5, 0.5, 0.0); }";
    for file in ["ground", "pieces", "compose", "filter", "hud"] {
        let bytes = showing(&[(file, clear)], PAR_21).window_pixels().unwrap();
        assert!(bytes.chunks(4).all(|pixel| pixel[3] == 255), "{file}");
    }
    for look in Look::built_in() {
        let bytes = open(look.clone(), FirstScreen::Title).window_pixels().unwrap();
        assert!(bytes.chunks(4).all(|pixel| pixel[3] == 255), "{look}");
    }
}

#[test]
fn a_look_chosen_in_settings_shows_at_once_and_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut tester = Tester::new(launch_in(home.path()), levels(PAR_21));
    tester.press("Esc").click("settings").click("look-more");
    tester.sees("jelly").press("Esc Esc").close();

    let app = App::new(launch_in(home.path()), levels(PAR_21));
    let kept = Picture::of(&mut headless(app, &Gpu::headless().unwrap(), Repaint::Changed));
    assert!(kept == Picture::of(&mut open(Look::named("jelly").unwrap(), levels(PAR_21))));
}

#[test]
fn every_look_and_view_is_the_same_on_gl() {
    let shell = Shell::new();
    let placed = "fn backdrop(uv: vec2f) -> vec3f { return vec3f(uv, 1.0); }";
    let sloped = "fn light(s: Surface) -> vec3f { return vec3f(s.pixel / globals.size, 0.5); }";
    write_shaders(&shell.0.path().join("mine"), &[("backdrop", placed), ("light", sloped)]);
    let looks = Look::built_in().map(|look| format!("--look {look}"));
    for option in looks.chain(["--look mine", "--view shadow"].map(String::from)) {
        let arguments = format!("--level {PAR_21} --moves UL {option}");
        let [vulkan, gl] = ["vulkan", "gl"].map(|backend| shell.picture_on(backend, &arguments));
        assert!(vulkan.looks_like(&gl), "{option}: {}", vulkan.differing_pixels(&gl, 40));
    }
}
