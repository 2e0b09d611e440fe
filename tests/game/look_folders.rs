//! Look folders as people make them: new, mistaken, outdated, and from the tutorial.

use std::fs;

use crate::cli::Shell;
use crate::picture::write_shaders;
use crate::support::{ENCODINGS, PAR_21};

const BLUE: &str = "fn backdrop(uv: vec2f) -> vec3f {\n    return vec3f(0.0, 0.0, 1.0);\n}\n";

fn with_look(files: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    write_shaders(&shell.0.path().join("mine"), files);
    shell
}

#[test]
fn a_mistake_is_shown_in_the_users_own_file_and_in_wgsls_words() {
    let light = |body: &str| format!("// é\nfn light(surface: Surface) -> vec3f {{\n{body}\n}}\n");
    let cases = [
        ("light", light("return surface.color * surface.pixel;"), "3:8", "`vec3f` and `vec2f`"),
        ("light", light("return surface.colour;"), "3:16", "colour"),
        ("light", light("return vec4f(surface.color, 1.0);"), "3:8", "vec4f"),
        ("light", light("return mix(surface.color, surface.pixel, 0.5);"), "3:", "vec2f"),
        ("light", light("let a = 1.0\nreturn vec3f(a);"), "4:1", "expected `;`"),
        ("light", light("if surface.gloss { }\nreturn SUN;"), "3:4", "`f32`"),
        ("light", "fn ligth(s: Surface) -> vec3f { return SUN; }".into(), "1:4", "no `fn light`"),
        ("shape", "\nfn shape(p: vec3f) -> vec3f { return p; }".into(), "2:4", "piece: Piece"),
        ("post", "fn post(uv: vec2f) -> vec3f {\n return picture(uv);".into(), "2:", "expected"),
        ("style", "\n\nconst SHEAR = vec2f(0.1, 0.9);".into(), "3:7", "SHEAR"),
        (
            "shape",
            "fn shape(p: Piece, at: vec3f) -> vec3f {\n return dpdx(at); }".into(),
            "2:9",
            "each vertex",
        ),
        ("light", "const WALL_COLOR = vec3f(1.0);".into(), "1:7", "belongs in style.wgsl"),
        ("style", "const SUN = vec3f(globals.time);".into(), "1:", "in a function"),
        ("style", "const SUN = vec3f();".into(), "1:7", "must not be zero"),
        ("shape", "const SHAPE_REACH = -1.0;".into(), "1:7", "must not be negative"),
        ("post", "const POST_REACH = vec2f(0.1);".into(), "1:7", "POST_REACH"),
        ("style", "const POST_REACH = 0.1;".into(), "1:7", "belongs in post.wgsl"),
    ];
    for (file, text, place, words) in cases {
        let shell = with_look(&[(file, &text)]);
        let (status, _, errors) = shell.run("--look mine --screenshot it.png", "");
        assert_eq!(status, 1, "{text}");
        assert!(errors.contains(&format!("mine/shaders/{file}.wgsl:{place}")), "{errors}");
        assert!(errors.contains(words) && errors.contains('^'), "{errors}");
        assert!(!["Expression [", "Vector {", "<f32>"].iter().any(|raw| errors.contains(raw)));
        assert!(!shell.0.path().join("it.png").exists());
    }
}

#[test]
fn a_mistake_fails_the_benchmark_and_a_screenshot_under_hot_reload() {
    let shell = with_look(&[("light", "fn light(")]);
    for arguments in ["bench --look mine", "--hot-reload mine --screenshot it.png"] {
        let (status, out, errors) = shell.run(arguments, "");
        assert!(status == 1 && out.is_empty() && errors.contains("light.wgsl:1:"), "{errors}");
    }
}

#[test]
fn structs_are_checked_against_the_games_by_name_type_and_offset() {
    let built_in = |file: &str| Shell::new().run(&format!("manual shader {file}.wgsl"), "").1;
    let cases = [
        ("prelude", "pointer: vec2f,\n    robot: vec2f,", "robot: vec2f, pointer: vec2f,"),
        ("prelude", "streak: f32", "streak: u32"),
        ("prelude", "streak: f32", "stroke: f32"),
        ("prelude", "game: u32", "@align(16) game: u32"),
        ("instance", "top: vec2f,", "top: vec2f, @location(14) bottom: f32,"),
    ];
    for (file, old, new) in cases {
        assert!(built_in(file).contains(old), "{old}");
        let shell = with_look(&[(file, &built_in(file).replace(old, new))]);
        let (status, _, errors) = shell.run("--look mine --screenshot it.png", "");
        assert!(status == 1 && errors.contains("the game "), "{new}: {errors}");
    }
}

#[test]
fn what_is_not_used_is_named_and_blocks_nothing() {
    let misspelt = "const SHEER = vec3f(1.0);";
    let shell = with_look(&[("backdrop", BLUE), ("lights", "fn ("), ("style", misspelt)]);
    fs::write(shell.0.path().join("mine/post.wgsl"), "fn (").unwrap();
    let (_, _, errors) = shell.run("--look mine --window 64x64 --screenshot it.png", "");
    for name in ["lights.wgsl", "SHEER", "mine/post.wgsl"] {
        assert!(errors.contains(name), "{errors}");
    }
    assert_eq!(shell.picture("--look mine").pixels[0], [0, 0, 255]);
}

#[test]
fn a_file_that_is_not_used_is_named_beside_the_mistake_that_it_causes() {
    let calling = "fn light(s: Surface) -> vec3f { return noise(); }";
    let shell = with_look(&[("light", calling), ("noise", "fn noise() -> vec3f { return SUN; }")]);
    let (status, _, errors) = shell.run("--look mine --screenshot it.png", "");
    assert!(status == 1 && errors.contains("noise.wgsl") && errors.contains("light.wgsl:1:"));
}

#[test]
fn a_debug_view_leaves_a_looks_helper_of_the_same_name_alone() {
    let light = "fn shaded(k: f32) -> vec3f { return vec3f(k); }
        fn light(s: Surface) -> vec3f { return shaded(1.0); }";
    let shell = with_look(&[("light", light)]);
    assert!(shell.picture("--look mine --view shadow") == shell.picture("--view shadow"));
}

#[test]
fn a_shader_reads_the_same_however_it_was_saved() {
    let shell = with_look(&[]);
    for (encode, ending) in ENCODINGS.into_iter().zip(["\r\n", "\r", "\r\n", "\n", "\r"]) {
        let text = format!("// Café\n{BLUE}").replace('\n', ending);
        fs::write(shell.0.path().join("mine/shaders/Backdrop.WGSL"), encode(&text)).unwrap();
        assert_eq!(shell.picture("--look mine").pixels[0], [0, 0, 255]);
    }
}

#[test]
fn a_new_folder_starts_with_the_small_files_and_the_same_picture() {
    let shell = Shell::new();
    for (folder, look) in [("plain", "pastel"), ("inked", "toon")] {
        let started = shell.picture(&format!("--hot-reload {folder} --look {look}"));
        assert!(started == shell.picture(&format!("--look {look}")));
        assert!(started == shell.picture(&format!("--look {folder}")));
        let files = fs::read_dir(shell.0.path().join(folder).join("shaders")).unwrap();
        let texts: Vec<_> = files.map(|file| fs::read_to_string(file.unwrap().path())).collect();
        assert_eq!(texts.len(), 5);
        assert!(texts.into_iter().all(|text| text.unwrap().starts_with("//")));
    }
}

#[test]
fn a_folder_from_version_0_1_is_told_how_to_upgrade_and_keeps_its_files() {
    let old = ["common", "mesh", "shadow", "overlay", "resolve", "place", "show"];
    let shell = with_look(&old.map(|name| (name, "// mine")));
    let (status, _, errors) = shell.run("--hot-reload mine --window 64x64 --screenshot it.png", "");
    assert!(status == 0 && errors.contains("from Wobbot 0.1. Move your changes"), "{errors}");
    let kept = fs::read_to_string(shell.0.path().join("mine/shaders/mesh.wgsl")).unwrap();
    assert_eq!(kept, "// mine");
}

#[test]
fn a_look_that_is_missing_or_empty_is_refused() {
    let shell = with_look(&[]);
    let (status, _, errors) = shell.run("--look nite --screenshot it.png", "");
    assert!(status == 2 && errors.contains("pastel, jelly, night, tipsy, toon"), "{errors}");
    let (status, _, errors) = shell.run("--look mine --screenshot it.png", "");
    assert!(status == 1 && errors.contains("mine holds no look"), "{errors}");
}

#[test]
fn each_step_of_the_tutorial_does_what_it_says() {
    let tutorial = include_str!("../../docs/first-look.md");
    let blocks: Vec<&str> = tutorial.split("```").skip(1).step_by(2).collect();
    let shell = Shell::new();
    let arguments = format!("--level {PAR_21} --hot-reload dusk");
    let mut before = shell.picture(&arguments);
    let mut steps = 0;
    for pair in blocks.windows(2) {
        let Some(snippet) = pair[0].strip_prefix("wgsl\n") else { continue };
        let path = snippet.lines().next().unwrap().trim_start_matches("// ");
        fs::write(shell.0.path().join(path), snippet).unwrap();
        let (_, _, errors) =
            shell.run(&format!("{arguments} --window 64x64 --screenshot a.png"), "");
        if let Some(promised) = pair[1].strip_prefix("text\n") {
            assert!(errors.contains(promised), "{errors}");
        } else {
            assert_eq!(errors, "");
            let after = shell.picture(&arguments);
            assert!(!after.looks_like(&before), "{path} changed nothing");
            before = after;
        }
        steps += 1;
    }
    assert_eq!(steps, 6);
    assert!(before == shell.picture(&format!("--level {PAR_21} --look dusk")));
}
