//! Mutates a sound sample of each format. `WOBBOT_FUZZ=1000000` makes a long run of it.

use std::path::Path;

use wobbot::assets::wgsl::{File, Library, SMALL_FILES};
use wobbot::assets::{DebugView, Shaders, mtl, obj};
use wobbot::rules::drunk_sim::DrunkSim;
use wobbot::rules::stickochet::Stickochet;
use wobbot::rules::{Dice, Dir, Game, Mode};
use wobbot::screens::{FirstScreen, Launch, Replay};
use wobbot::session::{Command, Dealer, Opening, Session, Snapshot, Start, code};
use wobbot::store::level_file::LevelFile;
use wobbot::store::saves::Saves;
use wobbot::store::settings::Settings;

use crate::meshes::{MATERIALS, ORDINARY};
use crate::replays::{SAMPLE, SAMPLE_V2};
use crate::support::{Tester, amount, launch, launch_in};

const SPLICES: [&str; 16] = [
    "\n",
    "\n\n",
    " ",
    "/",
    ";",
    "-1",
    "0",
    "127",
    "255",
    "18446744073709551615",
    "1e39",
    "nan",
    "null",
    "é",
    "@",
    "\"",
];

fn mutated(sample: &str, dice: &mut Dice) -> String {
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..dice.within(1..=3) {
        let start = dice.below(bytes.len());
        let end = (start + [0, 1, 1, 2, 30][dice.below(5)]).min(bytes.len());
        let from = dice.below(sample.len());
        let patch = match dice.below(4) {
            0 => dice.pick(&SPLICES).unwrap().into(),
            1 => vec![dice.bits() as u8],
            2 => sample.as_bytes()[from..(from + dice.below(20)).min(sample.len())].to_vec(),
            _ => Vec::new(),
        };
        bytes.splice(start..end, patch);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// `read` tells whether it took the text. It must not panic, must refuse some, and must take some
/// that differ from the sample in more than white space.
fn fuzz(sample: &str, share: u32, read: impl Fn(&str) -> bool) {
    let (taken, cases) = count_taken(sample, share, read);
    assert!(taken > 0 && taken < cases, "{taken} of {cases} were taken");
}

/// How many changed texts `read` took, and of how many.
fn count_taken(sample: &str, share: u32, read: impl Fn(&str) -> bool) -> (u32, u32) {
    assert!(read(sample), "the sample itself was refused");
    let bare = |text: &str| text.split_whitespace().collect::<String>();
    let (mut dice, original) = (Dice::new(2027, 0), bare(sample));
    let (mut taken, mut cases) = (0, 0);
    for _ in 0..amount("WOBBOT_FUZZ", 20_000) / share {
        let text = mutated(sample, &mut dice);
        let is_taken = read(&text);
        if bare(&text) != original {
            cases += 1;
            if is_taken {
                taken += 1;
            }
        }
    }
    (taken, cases)
}

#[test]
fn level_files() {
    let sample = "Title\n; rules: melting-goop keys=DULR\n@..*\n.#~.\n...G\n\n&./*G\n0120-A13R-T034-G9JV\n{\"code\":\"0120A13RT034G9JV\"}";
    fuzz(sample, 1, |text| {
        LevelFile::parse_typed(text, "fuzz").and_then(LevelFile::into_playable).is_ok()
    });
}

#[test]
fn share_codes() {
    fuzz("0120-A13R-T034-G9JV", 1, |text| code::decode(text).is_ok());
}

/// The checksum keeps mutations from the packed levels, so these are fed directly.
#[test]
fn packed_levels() {
    let mut dice = Dice::new(2027, 0);
    for _ in 0..amount("WOBBOT_FUZZ", 20_000) * 5 {
        let mut bytes: Vec<u8> =
            (0..dice.below(8)).map(|_| (dice.bits() & dice.bits()) as u8).collect();
        bytes.iter_mut().skip(1).take(2).for_each(|place| *place %= 20);
        assert!(
            Stickochet::unpack(&bytes)
                .is_none_or(|level| Stickochet::pack(&Stickochet::board(&level).level) == bytes)
        );
        assert!(DrunkSim::unpack(&bytes).is_none_or(|level| DrunkSim::pack(&level) == bytes));
    }
}

fn plays<G: Game>(text: &str) -> bool {
    let read = Saves::from_text::<G>(text, Path::new("fuzz"));
    let Some(snapshot) = read.ok().filter(Snapshot::is_sound) else { return false };
    let start =
        Start { snapshot, opening: Opening::Play, practice_ticks: 0, practice_waits: false };
    let mut session =
        Session::new(start, Dealer::generating()).expect("a sound save can be played");
    for command in
        [Command::Redo, Command::Move(Dir::Left), Command::Move(Dir::Down), Command::GiveUp]
    {
        session.command(command, &mut |_: &Session<G>, _| {});
    }
    session.advance(200, &mut |_: &Session<G>, _| {});
    true
}

#[test]
fn saves() {
    fuzz(include_str!("../samples/v1/runs/stickochet-ramp-4x4.json"), 4, plays::<Stickochet>);
    fuzz(include_str!("../samples/v1/runs/drunk-sim-normal-5x5.json"), 4, plays::<DrunkSim>);
    fuzz(include_str!("../samples/v2/runs/drunk-sim-normal-5x5.json"), 4, plays::<DrunkSim>);
}

const CHECK: &str = r#","check":""#;

/// Each line without its check and closing brace.
fn unsealed(replay: &str) -> String {
    replay.lines().flat_map(|line| [line.rsplit_once(CHECK).unwrap().0, "\n"]).collect()
}

fn sealed(lines: &str) -> String {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    let seal = |line: &str| {
        digest.update(line.as_bytes());
        format!("{line}{CHECK}{:08x}\"}}\n", digest.clone().finalize())
    };
    lines.lines().map(seal).collect()
}

/// Shows the replay in strides that double, so that even a year of it ends soon.
fn shows(replay: &str) -> bool {
    let Ok(viewer) = Replay::new(replay) else { return false };
    let mut tester = Tester::new(launch(), FirstScreen::Replay(viewer));
    let mut stride = 0.25;
    while tester.wait(stride).app.is_running() {
        tester.app.scene();
        stride *= 2.0;
    }
    tester.app.scene();
    true
}

#[test]
fn replays() {
    let (taken, cases) = count_taken(SAMPLE, 10, |text| Replay::new(text).is_ok());
    // Only damage that looks like a cut in the last line gets by.
    assert!(taken < cases / 100, "{taken} of {cases} were taken");
}

/// What the samples lack: Drunk Sim, a daily challenge, a resumed round and the warm-up.
fn recorded() -> String {
    let home = tempfile::tempdir().unwrap();
    let recording = Launch { records_replay: true, ..launch_in(home.path()) };
    let mut tester = Tester::new(recording, FirstScreen::Daily(Mode::DrunkSim));
    let path = tester.fall().reach_play().solution();
    tester.go(&path[..2]).leave().click("daily-drunk-sim today").reach_play().go(&path[2..]);
    tester.wait(1.0).leave().press("1 Right H").reach_play().press("N").wait(1.0).close();
    tester.replay()
}

#[test]
fn replays_with_each_number_at_its_extremes() {
    let extremes =
        ["0", "-128", "127", "255", "4294967295", "281474976710655", "18446744073709551615"];
    let lines = unsealed(&recorded());
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut taken, mut cases) = (0, 0);
    for (at, _) in lines.match_indices([':', ',', '[']) {
        let (before, rest) = lines.split_at(at + 1);
        if !rest.starts_with(is_digit) {
            continue;
        }
        for extreme in extremes {
            let changed = format!("{before}{extreme}{}", rest.trim_start_matches(is_digit));
            cases += 1;
            if shows(&sealed(&changed)) && changed != lines {
                taken += 1;
            }
        }
    }
    assert!(taken > 0 && taken < cases, "{taken} of {cases} were taken");
}

/// The checks keep mutations from the entries, so here they are made right again.
#[test]
fn replays_with_sound_checks() {
    for sample in [SAMPLE, SAMPLE_V2, &recorded()] {
        assert_eq!(sealed(&unsealed(sample)), sample);
        fuzz(&unsealed(sample), 6, |lines| shows(&sealed(lines)));
    }
}

#[test]
fn settings() {
    fuzz(include_str!("../samples/v1/settings.toml"), 2, |text| Settings::parse(text).is_ok());
}

#[test]
fn meshes_and_materials() {
    fuzz(ORDINARY, 1, |text| obj::parse(text).map(|file| file.objects()).is_ok());
    fuzz(MATERIALS, 2, |text| mtl::parse(text).is_ok());
}

#[test]
fn shaders() {
    for (name, sample) in SMALL_FILES {
        fuzz(sample, 200, |text| {
            let library = Library::new(vec![File::new(name, name.to_owned(), text)]);
            // Showing a mistake cuts the user's text, which must not panic either.
            Shaders::new(&library, DebugView::Off).map_err(|mistake| mistake.to_string()).is_ok()
        });
    }
}
