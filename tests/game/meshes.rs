//! OBJ files as exporters write them.

use glam::{Vec3, vec3};
use wobbot::assets::{Mesh, Meshes, obj};

/// A painted quad with normals; then, away from the origin, a concave face with a material and none.
pub const ORDINARY: &str = "mtllib my colours.mtl\no Floor\n\
    v -0.5 0 0.5 1 0 0\nv 0.5 0 0.5 1 0 0\nv 0.5 0 -0.5 1 0 0\nv -0.5 0 -0.5 1 0 0\nvt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 4/1/1\n\
    o Wall_Cube.001\nv 2.5 0 -1.5\nv 3 0 -2\nv 3.5 0 -1.5\nv 3 0 -2.5\nusemtl grey\ns off\nf -4 -3 -2 -1\nl 1 2\n";
pub const MATERIALS: &str = "newmtl grey\nNs 250\nKd 0.214\nKs spectral x.rfl\n";

fn area_facing_up(mesh: &Mesh) -> Vec<f32> {
    let at = |index: u32| mesh.vertices[index as usize].position;
    mesh.indices
        .chunks(3)
        .map(|face| (at(face[1]) - at(face[0])).cross(at(face[2]) - at(face[0])).z / 2.0)
        .collect()
}

#[test]
fn colours_materials_concave_faces_and_missing_normals_mix_in_one_file() {
    let objects = obj::parse(&ORDINARY.replace('\n', "\r\n"), |name| {
        Ok((name == "my colours.mtl").then(|| MATERIALS.into()))
    })
    .unwrap();
    let (floor, wall) = (&objects["Floor"], &objects["Wall_Cube.001"]);
    assert!(
        floor.vertices.iter().all(|vertex| vertex.color == Vec3::X && vertex.normal == Vec3::Z)
    );
    assert!(
        wall.vertices
            .iter()
            .all(|vertex| vertex.color.abs_diff_eq(Vec3::splat(0.5), 0.01)
                && vertex.normal == Vec3::Z)
    );
    assert_eq!(area_facing_up(wall), [0.125, 0.125], "a fan would fold over");
    assert_eq!(wall.bounds(), (vec3(-0.5, -0.5, 0.0), vec3(0.5, 0.5, 0.0)));
    assert!(obj::parse(ORDINARY, |_| Ok(None)).is_ok(), "a missing MTL is no error");
}

#[test]
fn a_malformed_file_names_its_line() {
    let cases = [
        ("v 0 0\n", "line 1: expected 3 numbers"),
        ("v 0 0 0\nv 0 nan 0\n", "line 2: nan is not a usable number"),
        ("v 0 0 0\nf 1 1 9\n", "line 2: there is no vertex 9"),
        ("v 0 0 0\nf 1//4 1 1\n", "line 2: there is no normal 4"),
        ("", "the file holds no faces"),
        (
            &format!("v 0 0 0\n{}", "f 1 1 1\n".repeat(obj::MAX_TRIANGLES + 1)),
            "line 200002: a file holds at most 200000 triangles",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(obj::parse(text, |_| Ok(None)).unwrap_err().to_string(), message);
    }
    let error = obj::parse(ORDINARY, |_| Ok(Some("newmtl grey\nKd 1 2\n".into()))).unwrap_err();
    assert_eq!(error.to_string(), "my colours.mtl: line 2: Kd takes one or three numbers");
}

#[test]
fn objects_replace_pieces_by_name_and_take_their_parts_with_them() {
    let objects = obj::parse(&ORDINARY.replace("o Floor", "o Player"), |_| Ok(None)).unwrap();
    let count = |meshes: &Meshes, name: &str| {
        meshes.iter().filter(|(_, object, _)| *object == name).count()
    };
    let mut meshes = Meshes::built_in();
    assert_eq!(meshes.replace("stickochet", &objects), 2);
    assert_eq!(count(&meshes, "Player-Eyes"), 1, "only Drunk Sim's robot is left with eyes");
    assert_eq!(meshes.replace("mine", &objects), 3);
    assert_eq!((count(&meshes, "Player-Eyes"), count(&meshes, "Player")), (0, 2));
}

#[test]
fn every_screen_uses_only_meshes_that_exist() {
    let meshes = Meshes::built_in();
    for (name, mut tester) in crate::screens::every_screen() {
        let scene = tester.app.scene();
        for model in scene.board.models.iter().chain(&scene.actors.models) {
            assert!(meshes.iter().any(|(file, object, _)| (file, object) == (model.mesh.file, model.mesh.object)), "{name}: {:?}", model.mesh);
        }
    }
}
