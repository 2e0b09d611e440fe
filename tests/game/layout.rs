//! Nothing is clipped or overlaps, on any screen in any shape of window.

use glam::{UVec2, Vec2, vec2, vec3};
use wobbot::assets::Font;
use wobbot::scene::{Flat, Inks, Label, Measure, Model, Rect, Scene};
use wobbot::screens::FirstScreen;
use wobbot::ui::{Role, Theme, paint};

use crate::screens::every_screen;
use crate::support::{Tester, launch};

const WINDOWS: [(u32, u32); 10] = [
    (320, 240),
    (240, 320),
    (640, 480),
    (700, 700),
    (860, 710),
    (1280, 720),
    (720, 1280),
    (1080, 2400),
    (5120, 1440),
    (3840, 2160),
];

fn overlap(a: Rect, b: Rect) -> bool {
    a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all()
}

fn ink(label: &Label, font: &Font) -> Rect {
    let em = f32::from(label.size);
    Rect {
        min: label.origin - vec2(0.0, 0.74 * em),
        max: label.origin + vec2(font.width(&label.text), 0.1) * em,
    }
}

/// The corners of the floor tiles of the largest board.
fn floor(scene: &Scene) -> Vec<Rect> {
    let tiles = || scene.models.iter().filter(|model| model.mesh.object == "Floor");
    let scale = tiles().map(|model| model.camera.scale).fold(0.0, f32::max);
    let on_board = tiles().filter(|model| model.camera.scale == scale);
    let outline = |model: &Model| {
        let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)]
            .map(|(x, y)| model.camera.project(model.transform.transform_point3(vec3(x, y, 0.0))));
        let min = corners.into_iter().fold(Vec2::MAX, Vec2::min);
        Rect { min, max: corners.into_iter().fold(Vec2::MIN, Vec2::max) }
    };
    on_board.map(outline).collect()
}

fn check(tester: &mut Tester, place: &str, font: &Font) {
    let scene = tester.app.scene();
    let window = Rect { min: -Vec2::ONE, max: scene.size.as_vec2() + 1.0 };
    // Only a menu's own words need be legible, and they come after its card.
    let tree = tester.app.widgets();
    let card = tree.all().find(|widget| widget.role == Role::Dialog).map(|dialog| dialog.rect);
    let veil = scene
        .overlay
        .iter()
        .position(|flat| matches!(flat, Flat::Panel(panel) if Some(panel.rect) == card));
    // A route's numbers and arrowheads belong on the board. They come before the widgets.
    let of_widgets = paint(
        &tree,
        None,
        Theme::new(
            Inks { backdrop: scene.backdrop, text: scene.backdrop, label: scene.backdrop },
            false,
        ),
        tester.app.viewport(),
    );
    let is_label = |flat: &&Flat| matches!(flat, Flat::Label(_));
    let of_route =
        scene.overlay.iter().filter(is_label).count() - of_widgets.iter().filter(is_label).count();
    let labels = scene.overlay[veil.unwrap_or(0)..]
        .iter()
        .filter_map(|flat| if let Flat::Label(label) = flat { Some(label) } else { None })
        .skip(if veil.is_some() { 0 } else { of_route });
    let labels: Vec<(&Label, Rect)> = labels.map(|label| (label, ink(label, font))).collect();
    let floor = floor(&scene);
    for (index, (label, rect)) in labels.iter().enumerate() {
        let text = &label.text;
        assert!(
            window.contains(rect.min) && window.contains(rect.max),
            "{text:?} is clipped {place}"
        );
        assert!(label.size >= 6, "{text:?} is {} pixels high {place}", label.size);
        assert!(
            veil.is_some() || !floor.iter().any(|tile| overlap(*tile, *rect)),
            "{text:?} is on the board {place}"
        );
        let under = labels[..index].iter().find(|(_, other)| overlap(*other, *rect));
        assert!(under.is_none(), "{text:?} overlaps {under:?} {place}");
    }
    assert!(
        floor.iter().all(|tile| window.contains(tile.min) && window.contains(tile.max)),
        "the board is clipped {place}"
    );
    let left = floor.iter().map(|tile| tile.min.x).fold(f32::MAX, f32::min);
    let is_scored = |model: &&Model| {
        let has_floor =
            |floor: &Model| floor.mesh.object == "Floor" && floor.camera == model.camera;
        model.mesh.object == "Checkpoint" && !scene.models.iter().any(has_floor)
    };
    for star in scene.models.iter().filter(is_scored) {
        assert!(
            star.camera.origin.x + star.camera.scale * 0.36 < left,
            "a star is not left of the board {place}"
        );
    }
}

#[test]
fn every_screen_fits_every_window_at_every_scale_factor_and_text_size() {
    let font = Font::default();
    for text_size in [100.0, 150.0] {
        for (name, mut tester) in every_screen() {
            tester.app.change_settings(|settings| settings.text_size.0 = text_size);
            for ((width, height), scale_factor) in
                WINDOWS.into_iter().flat_map(|size| [1.0, 1.5, 2.0].map(|scale| (size, scale)))
            {
                tester.app.resize(UVec2::new(width, height), scale_factor);
                check(
                    &mut tester,
                    &format!(
                        "in {name} at {width}x{height}, scale {scale_factor}, text {text_size}%"
                    ),
                    &font,
                );
            }
        }
    }
}

#[test]
fn the_text_size_setting_makes_text_larger() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(wobbot::rules::Mode::Stickochet));
    let size = |tester: &mut Tester| {
        tester.app.scene().overlay.iter().find_map(|flat| match flat {
            Flat::Label(label) if label.text == "undo" => Some(label.size),
            _ => None,
        })
    };
    let usual = size(&mut tester);
    tester.press("Esc").click("settings").click("text_size-more");
    assert!(size(&mut tester) > usual);
}

#[test]
fn a_tall_window_has_a_large_board_in_its_middle_and_uses_its_height() {
    for size in [UVec2::new(720, 1280), UVec2::new(900, 1200), UVec2::new(1080, 1920)] {
        let mut tester = Tester::new(launch(), FirstScreen::Game(wobbot::rules::Mode::DrunkSim));
        tester.app.resize(size, 1.0);
        let (tree, size) = (tester.app.widgets(), size.as_vec2());
        let rect = |id| tree.find(id).unwrap().rect;
        let board = rect("board");
        assert!(
            board.center().distance(size / 2.0) < 1.0 && board.width() > 0.7 * size.x,
            "{size}"
        );
        assert!((rect("message").max.y - board.min.y).abs() < 1.0, "{size}");
        assert!(rect("key-diagram").max.y - rect("score").min.y > 0.85 * size.y, "{size}");
    }
}

#[test]
fn other_scripts_come_from_system_fonts_which_nothing_else_waits_for() {
    for (name, tester) in every_screen() {
        tester.app.scene();
        assert!(!tester.app.font().has_looked_at_system_fonts(), "{name}");
    }
    let font = Font::default();
    for text in ["שלום", "مرحبا", "Բարեւ"] {
        assert!(font.can_show(text) && font.has_looked_at_system_fonts(), "{text}");
    }
    assert_eq!(font.width("Latin afterwards"), Font::default().width("Latin afterwards"));
    // A file's name may hold a line break, and change direction after it.
    assert!(["a\nשלום", "a\u{2029}שלום"].iter().all(|text| font.can_show(text)));
}

#[test]
fn lines_break_between_words_and_ideographs_and_lose_nothing() {
    let font = Font::default();
    assert_eq!(font.wrap("one two three", font.width("one two thr")), ["one two", "three"]);
    for text in ["吾輩は猫である。名前はまだ無い。", "שלום עולם שלום עולם שלום", &"m".repeat(30)]
    {
        let lines = font.wrap(text, 5.0);
        assert!(lines.len() > 1 && lines.iter().all(|line| font.width(line) <= 5.01), "{lines:?}");
        assert!(!lines.iter().any(|line| line.starts_with('。')), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
