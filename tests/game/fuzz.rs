//! Mutates a sound sample of each format. `WOBBOT_FUZZ=1000000` makes a long run of it.

use wobbot::app::Viewer;
use wobbot::assets::obj;
use wobbot::render::{BUILT_IN_SHADERS, Shaders};
use wobbot::rules::drunk_sim::DrunkSim;
use wobbot::rules::stickochet::Stickochet;
use wobbot::rules::{Dice, Dir, Game};
use wobbot::session::{Command, Opening, Session, Start, code};
use wobbot::store::level_file::LevelFile;
use wobbot::store::settings::Settings;

use crate::meshes::{MATERIALS, ORDINARY};
use crate::replays::SAMPLE;
use crate::support::amount;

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

/// `read` tells whether it took the text. It must not panic, and must take some and refuse some.
fn fuzz(sample: &str, share: u32, read: impl Fn(&str) -> bool) {
    let (mut dice, cases) = (Dice::new(2027, 0), amount("WOBBOT_FUZZ", 20_000) / share);
    let taken = (0..cases).filter(|_| read(&mutated(sample, &mut dice))).count() as u32;
    assert!(read(sample) && taken > 0 && taken < cases, "{taken} of {cases} were taken");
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
    let start = serde_json::from_str(text).ok().map(|snapshot| Start::<G> {
        snapshot,
        opening: Opening::Play,
        practice_ticks: 0,
    });
    let Some(mut session) = start.and_then(|start| Session::new(start, Vec::new())) else {
        return false;
    };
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
}

#[test]
fn replays() {
    fuzz(SAMPLE, 10, |text| Viewer::new(text).is_ok());
}

#[test]
fn settings() {
    fuzz(include_str!("../samples/v1/settings.toml"), 2, |text| Settings::parse(text).is_ok());
}

#[test]
fn meshes_and_materials() {
    fuzz(ORDINARY, 1, |text| obj::parse(text, |_| Ok(Some(MATERIALS.to_owned()))).is_ok());
    fuzz(MATERIALS, 2, |text| obj::parse(ORDINARY, |_| Ok(Some(text.to_owned()))).is_ok());
}

#[test]
fn shaders() {
    let built_in = |file: &str| BUILT_IN_SHADERS.iter().find(|(name, _)| *name == file).unwrap().1;
    fuzz(built_in("mesh.wgsl"), 100, |text| {
        Shaders::load(|file| Ok(if file == "mesh.wgsl" { text } else { built_in(file) }.to_owned()))
            .is_ok()
    });
}
