//! Level files and pasted messages, as people type them.

use wobbot::files::decode;
use wobbot::store::level_file::LevelFile;

use crate::support::{ENCODINGS, PAR_21};

const CODE: &str = "0120-A13R-T034-G9JV";
const CLEAN: &str = "@..*\n.#..\n..~.\n...G\n\n&.\n*G\n";

fn read(text: &str) -> Result<Vec<String>, String> {
    let file = LevelFile::parse(text, "f").map_err(|error| error.to_string())?;
    file.clone().into_playable().map_err(|error| error.to_string())?;
    Ok(file.levels.iter().map(|deal| deal.level.to_string()).collect())
}

#[test]
fn files_as_people_type_them_read_like_clean_ones() {
    let spaced: String = CLEAN.chars().flat_map(|c| [c, ' ']).collect();
    let mut forms = vec![
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replacen('\n', "\r", 2),
        CLEAN.replace('\n', "  \n\t"),
        spaced,
        CLEAN.to_lowercase(),
        format!("\n\n{}\n\n", CLEAN.replace("\n\n", "\n\n \n\n")),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(".#..\n", ".#.. ; a wall\n; between rows\n"),
        CLEAN.replace("\n\n", "\nThe second one\n"),
        "@..*/.#../..~./...G\n&./*G".to_owned(),
    ];
    forms.extend(ENCODINGS.map(|encode| decode(&encode(&format!("Café\n{CLEAN}"))).into_owned()));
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
fn a_long_file_with_no_blank_lines_reads_like_one_with_them() {
    let titled = "Level 1\n@..*\n.#..\n..~.\n...G\nThe next\n&.\n*G\nThe last\n@G\n".repeat(700);
    let expected = ["@..*/.#../..~./...G", "&./*G", "@G"].repeat(700);
    assert!(read(&titled).unwrap() == expected);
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
            "\r\r@*..\r...G",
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
fn a_variant_belongs_to_the_level_under_its_comment() {
    let variants = |text: &str| -> Vec<String> {
        let levels = LevelFile::parse(text, "f").unwrap().levels;
        levels.iter().map(|deal| format!("{} {}", deal.level.melts(), deal.keys)).collect()
    };
    assert_eq!(
        variants("First\n@~G\nSecond\n; rules: melting-goop\n@~G\n"),
        ["false UDLR", "true UDLR"]
    );
    assert_eq!(
        variants(&format!("; rules: melting-goop keys=DULR\n{CODE}\n\n@~G\n")),
        ["true DULR", "false UDLR"]
    );
    assert_eq!(variants("; rules: melting-goop\n582G-43JZ-4NN0-YFW8\n@~G\n"), ["false UDLR"]);

    let melting = LevelFile::parse("; rules: melting-goop\n@~G", "f").unwrap().levels.get(0).code();
    assert_eq!(variants(&format!("; rules: keys=DULR\n{melting}")), ["true DULR"]);
}

fn pasted(message: &str) -> Result<Vec<String>, String> {
    let file = LevelFile::parse_typed(message, "f").map_err(|error| error.to_string())?;
    Ok(file.levels.iter().map(|deal| deal.level.to_string()).collect())
}

#[test]
fn a_code_is_found_in_any_message() {
    let messages = [
        "CODE\nhave fun",
        "hi!\r\ntry CODE.\r\ntook me 21 moves",
        "[12:01] @sam: **CODE** #puzzles ;)\n...\n[12:02] @kim: gg",
        "wink ;) CODE",
        "> try CODE\nCODE is too hard",
        "```\nCODE\n```",
        "here:\n```CODE```",
        "https://example.org/?level=CODE&x=1",
        "これ→CODEです",
        "in 2027 0120 a13r t034 g9jv beat me",
        "level-oI2O–A13R–T034–G9JV",
        "it wraps: 0120-A13R-\nT034-G9JV, sorry",
        "0 120A1\n3RT034G9 JV",
        "CODE\ncall me\n0800-1234-5678",
        "; level 1: par 21, code CODE",
        "; level 1: par 21, code CODE\n.~*#\nG@#*\n~#..\n.~.#",
        "Try this one\n.~*#\nG@#*\n~#..\n.~.#\n\nor paste CODE",
        "CODE\n&\nCODE",
        "@\nCODE",
        "{\"from\": \"Ann\"}\nCODE",
    ];
    for message in messages {
        assert_eq!(pasted(&message.replace("CODE", CODE)), Ok(vec![PAR_21.into()]), "{message:?}");
    }
    let short = LevelFile::parse("@G", "f").unwrap().levels.get(0).code();
    assert_eq!(pasted(&format!("{short}\nthen {CODE}!")), Ok(vec!["@G".into(), PAR_21.into()]));
    assert_eq!(pasted(&format!("{CODE} {short}")), Ok(vec![PAR_21.into(), "@G".into()]));
}

#[test]
fn a_mistake_in_a_message_is_named() {
    let cases = [
        ("0120A13RT034G9JW", "typo"),
        ("try 0120-A13R-T034-G9JW.\nbye", "typo"),
        ("CODE\n0120-A13R-T034-G9JW", "f:2:1: this share code has a typo"),
        ("see CODE\n@..*\n..G", "f:3:3: this row has 3 tiles"),
    ];
    for (message, expected) in cases {
        let error = pasted(&message.replace("CODE", CODE)).unwrap_err();
        assert!(error.contains(expected), "{message:?} gave {error:?}");
    }
}

#[test]
fn a_message_on_the_command_line_is_named_by_its_first_line() {
    let mut solve = std::process::Command::new(env!("CARGO_BIN_EXE_wobbot"));
    let output = solve.args(["solve", "Mine\n@..*\n..G"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.starts_with("wobbot: Mine:3:3: this row has 3 tiles"), "{errors}");
}
