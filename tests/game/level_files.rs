//! Level files as people type them, and saving into them.

use wobbot::rules::Keys;
use wobbot::session::Deal;
use wobbot::store::files::decode;
use wobbot::store::level_file::LevelFile;
use wobbot::store::level_splice::{Change, save};

use crate::support::level;

const CLEAN: &str = "@..*\n.#..\n..~.\n...G\n\n&.\n*G\n";

fn read(text: &str) -> Result<Vec<String>, String> {
    let file = LevelFile::parse(text, "f").map_err(|error| error.to_string())?;
    file.clone().into_playlist().map_err(|error| error.to_string())?;
    Ok(file.entries.iter().map(|entry| entry.deal.level.to_string()).collect())
}

fn utf_16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn files_as_people_type_them_read_like_clean_ones() {
    let spaced: String = CLEAN.chars().flat_map(|c| [c, ' ']).collect();
    let mut forms = vec![
        CLEAN.replace('\n', "\r\n"),
        decode(format!("\u{feff}{CLEAN}").as_bytes()),
        decode(&utf_16(&CLEAN.replace('\n', "\r\n"))),
        CLEAN.replace('\n', "  \n\t"),
        spaced,
        CLEAN.to_lowercase(),
        format!("\n\n{}\n\n", CLEAN.replace("\n\n", "\n\n \n\n")),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(".#..\n", ".#.. ; a wall\n; between rows\n"),
        CLEAN.replace("\n\n", "\nThe second one\n"),
        "@..*/.#../..~./...G\n&./*G".to_owned(),
    ];
    let titles = [
        "Easy",
        "Level 1",
        "No. 1",
        "Level #1.",
        "# My levels",
        "*** Hard ***",
        "Egg",
        "1.",
        "1/3",
        "Mine\n=====",
        "Élan @ home",
    ];
    forms.extend(
        titles
            .into_iter()
            .flat_map(|title| [format!("{title}\n{CLEAN}"), format!("{title}\n\n{CLEAN}")]),
    );
    for form in forms {
        assert_eq!(read(&form), Ok(vec!["@..*/.#../..~./...G".into(), "&./*G".into()]), "{form:?}");
    }
}

#[test]
fn each_mistake_has_its_own_message_and_place() {
    let cases = [
        ("..x.\n@..*\n...G", "f:1:3: 'x' is not a tile"),
        ("Title\n  oooo\n  @..*\n  ...G", "f:2:3: 'o' is not a tile"),
        ("….\n@..*\n...G", "f:1:1: '…' is not a tile"),
        (".ww.\n@..*\n...G", "f:1:2: 'w' is not a tile"),
        ("@..*\n...G\nabcd", "f:3:1: 'a' is not a tile"),
        ("wwww\n@..*\n...G", "f:1:1: 'w' is not a tile"),
        ("@..*/.?.G", "f:1:7: '?' is not a tile"),
        ("@..*\n..G", "f:2:3: this row has 3 tiles, but the first row has 4"),
        ("@..*\n.&.G", "f:2:2: a second robot"),
        ("@..G\n...G", "f:2:4: a second goal"),
        ("; none\n@..*\n....", "f:2:1: the level has no goal"),
        ("...*\n...G", "f:1:1: the level has no robot"),
        (
            "@G\n\n@*..\n...G",
            "f:3:1: this level has no par: the robot cannot rest on the star in row 1, column 2",
        ),
        ("@...........G", "f:1:13: a level is at most 12×12"),
        ("@*********G", "f:1:1: a level holds at most 8 stars"),
        (
            "; rules: melting-goop\n@~~~~~~~~~G",
            "f:2:1: a level holds at most 8 goop where it melts",
        ),
        ("0120-A13R-T034-G9JW", "f:1:1: this share code has a typo"),
        ("; nothing\n", "f: there is no level"),
    ];
    for (text, message) in cases {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(message), "{text:?} gave {error:?}");
    }
}

#[test]
fn saving_changes_one_level_and_keeps_every_other_byte() {
    let before = "; café\r\nFirst\r\n  @ . G ; keep me\r\n  . . .\r\n\r\n\r\n  &.\r\n  *g";
    let after = "; café\r\nFirst\r\n; keep me\r\n@#\r\n.G\r\n\r\n\r\n  &.\r\n  *g\r\n\r\n; rules: melting-goop\r\n@~G\r\n";
    let latin_1 = |text: &str| text.chars().map(|c| c as u8).collect();
    let deal =
        |drawing, melts| Deal::custom(level(drawing).with_melting(melts).unwrap(), Keys::PLAIN);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for encode in [&(|text: &str| text.into()) as &dyn Fn(&str) -> Vec<u8>, &utf_16, &latin_1] {
        std::fs::write(&path, encode(before)).unwrap();
        let changes = [
            Change {
                replaces: Some((0, deal("@.G/...", false))),
                deal: Some(deal("@#/.G", false)),
            },
            Change { replaces: Some((1, deal("@G", false))), deal: Some(deal("@~G", true)) },
        ];
        assert_eq!(
            save(&path, &changes).unwrap(),
            [Some(0), Some(2)],
            "a level changed by someone else is kept"
        );
        assert_eq!(std::fs::read(&path).unwrap(), encode(after));
    }
}

#[test]
fn a_variant_belongs_to_the_level_under_its_comment() {
    let file = LevelFile::parse("First\n@~G\nSecond\n; rules: melting-goop\n@~G\n", "f").unwrap();
    assert_eq!(
        file.entries.iter().map(|entry| entry.deal.level.melts()).collect::<Vec<_>>(),
        [false, true]
    );
}
