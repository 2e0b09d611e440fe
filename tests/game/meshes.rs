//! Folders of OBJ files, as exporters write them and asset kits ship them.

use std::fs;
use std::path::Path;

use glam::{Vec3, vec3};
use tempfile::TempDir;
use wobbot::assets::{BUILT_IN_MESHES, LoadedMeshes, Mesh, Meshes, is_mesh_file, load_meshes, obj};

/// A painted quad with normals; then, away from the origin, a concave face with a material and none.
pub const ORDINARY: &str = "mtllib my colours.mtl\no Floor\n\
    v -0.5 0 0.5 1 0 0\nv 0.5 0 0.5 1 0 0\nv 0.5 0 -0.5 1 0 0\nv -0.5 0 -0.5 1 0 0\nvt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 4/1/1\n\
    o Wall_Cube.001\nv 2.5 0 -1.5\nv 3 0 -2\nv 3.5 0 -1.5\nv 3 0 -2.5\nusemtl grey\ns off\nf -4 -3 -2 -1\nl 1 2\n";
pub const MATERIALS: &str =
    "newmtl grey\nNs 250\nKd 0.214\nKs spectral x.rfl\nnewmtl map\nmap_Kd -s 1 2 -clamp on a.png\n";

const RED: Vec3 = Vec3::X;
const GREEN: Vec3 = Vec3::Y;
const BLUE: Vec3 = Vec3::Z;
const GREY: Vec3 = Vec3::splat(0.85);
const RED_MTL: &str = "newmtl red\nKd 1 0 0\n";

/// One slanted face that fills a box, in the game's axes, standing at `foot`.
fn slab(foot: Vec3, width: f32, height: f32) -> String {
    let corner = |x: f32, y: f32, z: f32| {
        let at = foot + vec3(x * width / 2.0, y * width / 2.0, z * height);
        format!("v {} {} {}\n", at.x, at.z, -at.y)
    };
    let corners = [(-1., -1., 0.), (1., -1., 0.), (1., 1., 1.), (-1., 1., 1.)];
    corners.map(|(x, y, z)| corner(x, y, z)).concat() + "f -4 -3 -2 -1\n"
}

/// `lines`, and then a face that is told from others by its `height`.
fn shape(lines: &str, height: f32) -> String {
    format!("{lines}\n{}", slab(Vec3::ZERO, 0.8, height))
}

struct Folder(TempDir);

impl Folder {
    fn of(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text.as_bytes());
        }
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn try_load(&self) -> anyhow::Result<LoadedMeshes> {
        load_meshes(&[self.0.path().to_owned()])
    }

    fn load(&self) -> LoadedMeshes {
        self.try_load().unwrap()
    }

    fn error(&self) -> String {
        format!("{:#}", self.try_load().unwrap_err())
    }
}

fn load(files: &[(&str, &str)]) -> LoadedMeshes {
    Folder::of(files).load()
}

fn find<'a>(meshes: &'a Meshes, game: &str, name: &str) -> Option<&'a Mesh> {
    meshes.iter().find(|&(file, object, _)| (file, object) == (game, name)).map(|found| found.2)
}

#[track_caller]
fn piece<'a>(loaded: &'a LoadedMeshes, name: &str) -> &'a Mesh {
    find(&loaded.meshes, "stickochet", name).unwrap()
}

#[track_caller]
fn height(loaded: &LoadedMeshes, name: &str) -> f32 {
    piece(loaded, name).bounds().1.z
}

#[track_caller]
fn assert_colors(mesh: &Mesh, expected: &[Vec3]) {
    let mut colors: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.color).collect();
    colors.dedup();
    let are_alike = colors.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, 0.01));
    assert!(colors.len() == expected.len() && are_alike, "{colors:?} is not {expected:?}");
}

#[track_caller]
fn assert_bounds(mesh: &Mesh, min: Vec3, max: Vec3) {
    let bounds = mesh.bounds();
    assert!(bounds.0.abs_diff_eq(min, 0.01) && bounds.1.abs_diff_eq(max, 0.01), "{bounds:?}");
}

/// There is one note for each list of words, and no other.
#[track_caller]
fn assert_notes(loaded: &LoadedMeshes, expected: &[&[&str]]) {
    let notes = &loaded.notes;
    assert_eq!(notes.len(), expected.len(), "{notes:#?}");
    for words in expected {
        let has_all = |note: &String| words.iter().all(|word| note.contains(word));
        assert!(notes.iter().any(has_all), "no {words:?} in {notes:#?}");
    }
}

fn area_facing_up(mesh: &Mesh) -> Vec<f32> {
    let at = |index: u32| mesh.vertices[index as usize].position;
    mesh.indices
        .chunks(3)
        .map(|face| (at(face[1]) - at(face[0])).cross(at(face[2]) - at(face[0])).z / 2.0)
        .collect()
}

#[test]
fn colours_materials_concave_faces_and_missing_normals_mix_in_one_file() {
    let loaded = load(&[("a.obj", ORDINARY), ("my colours.mtl", MATERIALS)]);
    let (floor, wall) = (piece(&loaded, "Floor"), piece(&loaded, "Wall"));
    assert_colors(floor, &[RED]);
    assert_colors(wall, &[Vec3::splat(0.5)]);
    assert!(floor.vertices.iter().chain(&wall.vertices).all(|vertex| vertex.normal == Vec3::Z));
    assert_eq!(area_facing_up(wall), [0.125, 0.125], "a fan would fold over");
    assert_eq!(wall.bounds(), (vec3(-0.5, -0.5, 0.0), vec3(0.5, 0.5, 0.0)));
    assert_notes(&loaded, &[&["a.obj", "only faces are drawn"]]);
}

#[test]
fn any_line_end_and_continued_lines_read_like_a_clean_file() {
    let clean = load(&[("a.obj", ORDINARY), ("my colours.mtl", MATERIALS)]).meshes;
    let continued = |text: &str| {
        let text =
            text.replace("f ", "f \\\n  ").replace("Kd ", "Kd\\\n").replace(" 0 ", " \\ \n0 ");
        format!("\u{feff}# From C:\\kits\\\n{text}\\")
    };
    for end in ["\n", "\r\n", "\r"] {
        let [obj, mtl] = [ORDINARY, MATERIALS].map(|text| continued(text).replace('\n', end));
        assert!(load(&[("a.obj", &obj), ("my colours.mtl", &mtl)]).meshes == clean, "{end:?}");
    }
}

#[test]
fn a_malformed_file_names_its_line() {
    let cases = [
        ("v 0 0\nf 1 1 1", "line 1: expected 3 numbers"),
        ("v 0 0 0\nv 0 nan 0\nf 1 1 1", "line 2: nan is not a usable number"),
        ("v 0 \\\r0 0\r\nv 0 0 0\rf 1 1 9\r", "line 4: there is no vertex 9"),
        ("v 0 0 0\nf 1//4 1 1\n", "line 2: there is no normal 4"),
        (
            &format!("v 0 0 0\n{}", "f 1 1 1\n".repeat(obj::MAX_TRIANGLES + 1)),
            "line 200002: a file holds at most 200000 triangles",
        ),
    ];
    for (text, message) in cases {
        let error = Folder::of(&[("a.obj", text)]).error();
        assert!(error.ends_with(&format!("a.obj: {message}")), "{error}");
    }
    let error = Folder::of(&[("a.obj", ORDINARY), ("my colours.mtl", "newmtl a\nKd 1 2")]).error();
    assert!(error.ends_with("my colours.mtl: line 2: Kd takes one or three numbers"), "{error}");
}

#[test]
fn a_piece_is_named_by_its_object_its_groups_or_its_file() {
    let cases = [
        ("a.obj", "o Wall"),
        ("a.obj", "o WALL"),
        ("a.obj", "o Wall_Cube.001"),
        ("a.obj", "g wall"),
        ("a.obj", "g mesh1 Wall model"),
        ("a.obj", "o Scene\ng Wall"),
        ("a.obj", "o Wall\ng bricks"),
        ("Wall.obj", ""),
        ("wall.OBJ", "o Cube"),
        ("wall.obj", "g frame"),
        ("goop.obj", "o Wall"),
    ];
    for (file, lines) in cases {
        let loaded = load(&[(file, &shape(lines, 0.7))]);
        assert_eq!((loaded.replaced, height(&loaded, "Wall")), (1, 0.7), "{file}: {lines}");
        assert_notes(&loaded, &[]);
    }
    for (file, lines) in [("a.obj", "o wall.001"), ("wall (1).obj", "g default")] {
        let loaded = load(&[(file, &shape(lines, 0.7))]);
        assert_eq!(height(&loaded, "Wall"), 0.7);
        assert_notes(&loaded, &[&[file, "taken to be Wall"]]);
    }
    let loaded = load(&[("a.obj", &shape("g checkpoint_collected", 0.7))]);
    assert_eq!((loaded.replaced, height(&loaded, "CheckpointCollected")), (1, 0.7));
}

#[test]
fn groups_divide_a_scene_but_not_a_piece() {
    let faces = |loaded: &LoadedMeshes, name| piece(loaded, name).indices.len() / 6;
    let groups = ["g Wall top", "g Goop Arrow", "g side Wall", "o Text"].map(|g| shape(g, 0.5));
    let scene = load(&[("a.obj", &format!("o Scene\n{}", groups.concat()))]);
    assert_eq!(["Wall", "Goop", "Arrow"].map(|name| faces(&scene, name)), [2, 1, 1]);
    assert_notes(&scene, &[&["a.obj", "ignored", "Text"]]);

    let wall = load(&[("a.obj", &(shape("o Wall", 0.5) + &shape("g Floor", 0.5)))]);
    assert_eq!((wall.replaced, faces(&wall, "Wall")), (1, 2));
    assert_notes(&wall, &[&["a.obj", "Floor stays in Wall"]]);

    let objects = ["o Body", "o Head", "o player-eyes"].map(|lines| shape(lines, 0.5));
    let player = load(&[("player.obj", &objects.concat())]);
    assert_eq!(["Player", "Player-Eyes"].map(|name| faces(&player, name)), [2, 1]);
}

#[test]
fn the_nearest_name_wins_whatever_the_order() {
    for pair in ["Wall", "wall", "Wall_Tall", "wall_tall"].windows(2) {
        let near = shape(&format!("o {}", pair[0]), 0.7);
        let far = shape(&format!("o {}", pair[1]), 2.0);
        let both = format!("{far}{near}");
        let folders: [&[(&str, &str)]; 3] = [
            &[("a.obj", &near), ("b.obj", &far)],
            &[("a.obj", &far), ("b.obj", &near)],
            &[("a.obj", &both)],
        ];
        for files in folders {
            let loaded = load(files);
            assert_eq!(height(&loaded, "Wall"), 0.7, "{pair:?}");
            assert_notes(&loaded, &[&[&format!("{} gives way to {}", pair[1], pair[0])]]);
        }
    }
    let by_file = load(&[("Wall.obj", &shape("", 0.7)), ("z.obj", &shape("o Wall_Tall", 2.0))]);
    assert_eq!(height(&by_file, "Wall"), 0.7);
    let equals = load(&[("a.obj", &shape("o Wall", 2.0)), ("b.obj", &shape("o Wall", 0.7))]);
    assert_eq!(height(&equals, "Wall"), 0.7);
    assert_notes(&equals, &[&["a.obj", "gives way", "b.obj"]]);
}

#[test]
fn a_whole_takes_the_built_in_parts_with_it_in_the_games_that_its_file_serves() {
    let player = shape("o Player", 0.7);
    let have_eyes = |loaded: &LoadedMeshes| {
        ["stickochet", "drunk_sim"].map(|game| find(&loaded.meshes, game, "Player-Eyes").is_some())
    };
    let one = load(&[("stickochet.obj", &player)]);
    assert_eq!((one.replaced, have_eyes(&one)), (1, [false, true]));
    let both = load(&[("mine.obj", &player)]);
    assert_eq!((both.replaced, have_eyes(&both)), (2, [false, false]));
    let own_eyes = load(&[("Player.obj", &player), ("Player-Eyes.obj", &shape("", 0.4))]);
    assert_eq!(height(&own_eyes, "Player-Eyes"), 0.4);
}

#[test]
fn copies_of_the_built_in_files_change_nothing_and_give_way_to_the_players_own() {
    let folder = Folder::of(BUILT_IN_MESHES);
    let copies = folder.load();
    assert!(copies.meshes == Meshes::built_in());
    assert_notes(&copies, &[]);

    folder.write("a.obj", shape("g player", 0.7).as_bytes());
    let loaded = folder.load();
    assert_eq!(height(&loaded, "Player"), 0.7);
    assert!(find(&loaded.meshes, "stickochet", "Player-Eyes").is_none());
    assert_notes(&loaded, &[]);
}

#[test]
fn later_folders_win_and_missing_ones_are_empty() {
    let first = Folder::of(&[("a.obj", &(shape("o Wall", 2.0) + &shape("o Goop", 0.3)))]);
    let second = Folder::of(&[("Wall_Low.obj", &shape("", 0.7))]);
    let empty = Folder::of(&[("notes.txt", ""), ("._a.obj", "v"), ("old.obj/a.txt", "")]);
    let [first, second, empty] = [&first, &second, &empty].map(|folder| folder.0.path().to_owned());
    let loaded = load_meshes(&[first, second, empty.join("missing"), empty]).unwrap();
    assert_eq!((loaded.replaced, height(&loaded, "Wall"), height(&loaded, "Goop")), (2, 0.7, 0.3));
    assert_notes(&loaded, &[]);
}

#[test]
fn stray_files_stop_nothing_and_are_named() {
    let loaded = load(&[
        ("empty.obj", ""),
        ("points.obj", "o Goop\nv 0 0 0\nv nan 0 0\np 1\n"),
        ("flat.obj", "o Goal\nv 0 0 0\nf 1 1 1\n"),
        ("tree.obj", &(shape("mtllib gone.mtl\no Trunk", 1.0) + &shape("g leaves", 1.0))),
        ("wall.obj", &shape("", 0.7)),
    ]);
    assert_eq!((loaded.replaced, height(&loaded, "Wall")), (1, 0.7));
    assert_notes(
        &loaded,
        &[
            &["empty.obj", "no faces"],
            &["points.obj", "no faces"],
            &["flat.obj", "Goal", "no area"],
            &["tree.obj", "Trunk, Trunk/leaves"],
        ],
    );
}

#[test]
fn a_huge_or_tiny_piece_is_fitted_to_its_tile() {
    for width in [100.0, 2.0, 0.01] {
        let wall = slab(vec3(3.3, -7.1, 0.4) * width, width, width / 2.0);
        let loaded = load(&[("wall.obj", &wall), ("floor.obj", &wall)]);
        assert_bounds(piece(&loaded, "Wall"), vec3(-0.46, -0.46, -0.05), vec3(0.46, 0.46, 0.41));
        assert_bounds(piece(&loaded, "Floor"), vec3(-0.5, -0.5, -0.5), vec3(0.5, 0.5, 0.0));
        assert_notes(&loaded, &[&["wall.obj", "fitted"], &["floor.obj", "fitted"]]);
    }
    let pole = load(&[("wall.obj", &slab(Vec3::ZERO, 1.0, 15.0))]);
    assert_bounds(piece(&pole, "Wall"), vec3(-0.05, -0.05, -0.05), vec3(0.05, 0.05, 1.45));
}

#[test]
fn a_piece_that_fits_keeps_its_size_and_its_offset() {
    for (width, height) in [(1.4, 0.1), (0.2, 2.5), (0.12, 0.0)] {
        let loaded = load(&[("wall.obj", &slab(vec3(4.1, -2.0, 0.0), width, height))]);
        let half = width / 2.0;
        let (min, max) = (vec3(0.1 - half, -half, 0.0), vec3(0.1 + half, half, height));
        assert_bounds(piece(&loaded, "Wall"), min, max);
        assert_notes(&loaded, &[]);
    }
}

#[test]
fn parts_are_fitted_along_with_their_whole() {
    let body = slab(vec3(500.0, 0.0, 0.0), 100.0, 100.0);
    let antenna = slab(vec3(500.0, 0.0, 100.0), 1.0, 1.0);
    let loaded = load(&[("a.obj", &format!("o Player\n{body}o Player-Antenna\n{antenna}"))]);
    let (min, max) = piece(&loaded, "Player").bounds();
    let top = ((min + max) / 2.0).with_z(max.z);
    assert!(max.z < 1.0);
    assert_bounds(piece(&loaded, "Player-Antenna"), top, top);
}

#[test]
fn material_files_are_found_as_kits_name_them() {
    let cases = [
        ("mats/red.mtl", "mats/red.mtl"),
        (".\\mats\\red.mtl", "mats/red.mtl"),
        ("Mats\\RED.MTL", "mats/red.mtl"),
        ("C:\\Users\\Ann\\kit\\mats\\red.mtl", "mats/red.mtl"),
        ("gone/red.mtl", "red.mtl"),
        ("\"my red.mtl\"", "my red.mtl"),
        ("red #2.mtl # a comment", "red #2.mtl"),
        ("other.mtl my mats/red.mtl", "my mats/red.mtl"),
        ("red.mtl\tother.mtl", "red.mtl"),
        ("red", "red"),
    ];
    for (named, saved) in cases {
        let wall = shape(&format!("mtllib {named}\nusemtl red"), 0.7);
        let loaded = load(&[("wall.obj", &wall), (saved, RED_MTL), ("other.mtl", "newmtl b")]);
        assert_notes(&loaded, &[]);
        assert_colors(piece(&loaded, "Wall"), &[RED]);
    }
}

#[test]
fn a_missing_material_is_grey_and_named_with_those_that_were_found() {
    let wall = shape("mtllib gone.mtl red.mtl\nusemtl blue", 0.7);
    let loaded = load(&[("wall.obj", &wall), ("red.mtl", RED_MTL)]);
    assert_colors(piece(&loaded, "Wall"), &[GREY]);
    assert_notes(&loaded, &[&["wall.obj", "gone.mtl"], &["wall.obj", "blue", "found: red"]]);
}

/// Red and green above blue and white, in indexed colour.
fn palette() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255][..]);
    encoder.write_header().unwrap().write_image_data(&[0, 1, 2, 3]).unwrap();
    bytes
}

/// Two triangles that share an edge and a normal, and reach the edges of the two upper swatches.
fn textured(vertex_color: &str, material: &str) -> Folder {
    let corners =
        ["0 0 0", "1 0 0", "1 0 -1", "0 0 -1"].map(|at| format!("v {at} {vertex_color}\n"));
    let wall = format!(
        "mtllib mats/kit.mtl\nusemtl kit\n{}vn 0 1 0\nvt 0 0.5\nvt 0.5 0.5\nvt 0.5 1\nvt 1 1\n\
        f 1/1/1 2/2/1 3/3/1\nf 1/2/1 3/4/1 4/3/1\n",
        corners.concat()
    );
    let folder =
        Folder::of(&[("wall.obj", &wall), ("mats/kit.mtl", &format!("newmtl kit\n{material}"))]);
    folder.write("Textures/color map.png", &palette());
    folder
}

#[test]
fn a_palette_texture_colours_each_face() {
    let cases: [(&str, &str, &[Vec3]); 7] = [
        ("", "Kd 1 1 1\nmap_Kd ../Textures/color map.png", &[RED, GREEN]),
        ("", "Kd 0 0 0\nmap_Kd textures\\Color Map.png", &[RED, GREEN]),
        ("", "map_Kd -clamp off -o 0 -0.5 0 Textures/color map.png", &[BLUE, Vec3::ONE]),
        ("", "map_Kd -s -1 1 1 Textures/color map.png", &[GREEN, RED]),
        ("", "Kd 1 0.214 0\nmap_Kd Textures/color map.png", &[RED, GREEN / 2.0]),
        ("1 1 1", "map_Kd Textures/color map.png", &[RED, GREEN]),
        ("0 0 1", "map_Kd Textures/color map.png", &[BLUE]),
    ];
    for (vertex_color, material, colors) in cases {
        let loaded = textured(vertex_color, material).load();
        assert_notes(&loaded, &[]);
        assert_colors(piece(&loaded, "Wall"), colors);
    }
}

#[test]
fn every_kind_of_png_is_read() {
    use png::{BitDepth, ColorType};
    let cases: [(_, _, &[u8], _); 4] = [
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 255, 9], BLUE),
        (ColorType::Rgb, BitDepth::Sixteen, &[0, 0, 255, 255, 0, 0], GREEN),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[51, 255], Vec3::splat(0.2)),
        (ColorType::Grayscale, BitDepth::One, &[128], Vec3::ONE),
    ];
    for (kind, depth, pixel, color) in cases {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        encoder.write_header().unwrap().write_image_data(pixel).unwrap();
        let folder = textured("", "map_Kd one.png");
        folder.write("mats/one.png", &bytes);
        assert_colors(piece(&folder.load(), "Wall"), &[color]);
    }
}

#[test]
fn a_texture_that_cannot_be_used_is_named_and_leaves_the_plain_colour() {
    let mut vast = Vec::new();
    let mut writer = png::Encoder::new(&mut vast, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    let cases: [(&str, &[u8], &str); 4] = [
        ("other.png", &palette(), "not found"),
        ("map.png", b"\xff\xd8\xff\xe0", "not a PNG"),
        ("map.png", &palette()[..60], "left out"),
        ("map.png", &vast, "at most 256 MiB"),
    ];
    for (name, bytes, cause) in cases {
        let folder = textured("", "Kd 0 0 1\nmap_Kd map.png");
        folder.write(name, bytes);
        let loaded = folder.load();
        assert_colors(piece(&loaded, "Wall"), &[BLUE]);
        assert_notes(&loaded, &[&["map.png", cause]]);
    }

    let folder = textured("", "Kd 0 0 1\nmap_Kd Textures/color map.png");
    let wall = shape("mtllib mats/kit.mtl\nusemtl kit\nvt nan nan", 0.7);
    folder.write("wall.obj", wall.replace("f -4 -3 -2 -1", "f 1/1 2/7 3").as_bytes());
    let loaded = folder.load();
    assert_colors(piece(&loaded, "Wall"), &[BLUE]);
    assert_notes(&loaded, &[&["wall.obj", "kit", "no usable vt"]]);
}

#[test]
fn meshes_materials_and_textures_are_worth_a_reload() {
    let files = ["a.obj", "mats/a.MTL", "a.png", "a.wgsl", "a.obj~"];
    assert_eq!(files.map(|file| is_mesh_file(Path::new(file))), [true, true, true, false, false]);
}

#[test]
fn the_command_line_shows_a_kit_and_names_what_it_ignores_or_refuses() {
    let huge = format!("mtllib red.mtl\nusemtl red\n{}", slab(Vec3::ZERO, 100.0, 20.0));
    let tree = shape("o Oak", 1.0);
    let home = Folder::of(&[
        ("kit/wall.obj", &huge),
        ("kit/red.mtl", RED_MTL),
        ("kit/tree.obj", &tree),
        ("trees/tree.obj", &tree),
    ]);
    let run = |assets: &str| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_wobbot"))
            .args(["--level", "@..*/..../.#../G.~.", "--screenshot", "out.png", "--assets", assets])
            .current_dir(home.0.path())
            .envs(
                ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "HOME", "APPDATA"]
                    .map(|name| (name, home.0.path())),
            )
            .output()
            .unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let cases = [
        ("kit", true, ["fitted", "Oak"]),
        ("trees", false, ["Oak", "Wall"]),
        ("nowhere", false, ["cannot read", "nowhere"]),
    ];
    for (assets, is_taken, words) in cases {
        let (succeeded, errors) = run(assets);
        assert!(
            succeeded == is_taken && words.iter().all(|word| errors.contains(word)),
            "{errors}"
        );
    }
    let pixels =
        crate::picture::Picture::read(&home.0.path().join("out.png")).pixels.into_flattened();
    let red = pixels.chunks(3).filter(|rgb| rgb[0] > 150 && rgb[1] < 60 && rgb[2] < 60).count();
    let share = red as f32 / (pixels.len() / 3) as f32;
    assert!((0.005..0.05).contains(&share), "the wall covers {share} of the picture");
}

#[test]
fn every_screen_uses_only_meshes_that_exist() {
    let meshes = Meshes::built_in();
    for (name, tester) in crate::screens::every_screen() {
        let scene = tester.app.scene();
        for model in &scene.models {
            assert!(meshes.iter().any(|(file, object, _)| (file, object) == (model.mesh.file, model.mesh.object)), "{name}: {:?}", model.mesh);
        }
    }
}
