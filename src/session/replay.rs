//! Replays: the start of a session, the levels dealt and the commands given, a line each.
//!
//! Each line is a JSON object with a `check`: the CRC-32 of all lines so far, without their
//! checks. So an edit is found at its line, and a file that is only cut short still plays.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::upgrades::{self, Upgrade};
use super::{Command, Deal, Dealer, Observer, Session, Start};
use crate::rules::{Game, Mode};

/// Each is given every line after the first.
const UPGRADES: &[Upgrade] = &[add_marks, upgrades::only_adds];
const VERSION: u64 = upgrades::newest_version(UPGRADES);
const SIGNATURE: &str = r#"{"wobbot-replay":"#;
const CHECK_FIELD: &str = r#","check":""#;
/// About a year of play: more than any replay, and too little to overflow anything.
const MOST_TICKS: u64 = 1 << 32;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a Wobbot replay")]
    NotAReplay,
    #[error("this replay comes from a newer version of Wobbot (format {0})")]
    Newer(u64),
    #[error("line {0} was altered or damaged")]
    Altered(usize),
    #[error("the replay ends before its first run begins")]
    Empty,
    #[error("the run that begins on line {0} cannot be played")]
    Impossible(usize),
}

/// A line after the first. `S` and `D` are a game's start and deal, or JSON not yet read as them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Entry<S, D> {
    /// The player started or resumed a run; ticks count from 0 again.
    Run {
        mode: Mode,
        start: S,
        deal: D,
    },
    Deal {
        tick: u64,
        deal: D,
    },
    Command {
        tick: u64,
        command: Command,
    },
    /// Time passed until here.
    Tick(u64),
}

/// Something that happened, as JSON that a [`Recorder`] has yet to add its check to.
#[derive(Clone, Debug, PartialEq)]
pub struct ReplayEntry(String);

impl ReplayEntry {
    pub fn run<G: Game>(start: &Start<G>, deal: &Deal<G>) -> ReplayEntry {
        ReplayEntry::of(Entry::Run { mode: G::MODE, start, deal })
    }

    pub fn deal<G: Game>(tick: u64, deal: &Deal<G>) -> ReplayEntry {
        ReplayEntry::of(Entry::<(), _>::Deal { tick, deal })
    }

    pub fn command(tick: u64, command: Command) -> ReplayEntry {
        ReplayEntry::of(Entry::<(), ()>::Command { tick, command })
    }

    pub fn tick(tick: u64) -> ReplayEntry {
        ReplayEntry::of(Entry::<(), ()>::Tick(tick))
    }

    fn of(entry: Entry<impl Serialize, impl Serialize>) -> ReplayEntry {
        ReplayEntry(serde_json::to_string(&entry).expect("an entry is plain data"))
    }
}

/// Turns entries into the lines of a replay.
pub struct Recorder {
    digest: crc::Digest<'static, u32>,
    text: String,
}

impl Default for Recorder {
    fn default() -> Recorder {
        let mut recorder = Recorder { digest: CRC.digest(), text: String::new() };
        recorder.seal(&format!("{SIGNATURE}{VERSION}"));
        recorder
    }
}

impl Recorder {
    pub fn add(&mut self, ReplayEntry(json): &ReplayEntry) {
        self.seal(&json[..json.len() - 1]);
    }

    /// The lines written since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn seal(&mut self, unclosed: &str) {
        self.text.extend([unclosed, CHECK_FIELD, &ending(&mut self.digest, unclosed), "\n"]);
    }
}

/// What follows [`CHECK_FIELD`] on a line.
fn ending(digest: &mut crc::Digest<'static, u32>, unclosed: &str) -> String {
    digest.update(unclosed.as_bytes());
    format!("{:08x}\"}}", digest.clone().finalize())
}

/// One run of a replay.
#[derive(Clone, Debug)]
pub struct RecordedRun {
    pub mode: Mode,
    pub last_tick: u64,
    line: usize,
    start: Value,
    deals: Vec<Value>,
    commands: Vec<(u64, Command)>,
}

pub fn parse(text: &str) -> Result<Vec<RecordedRun>, ReplayError> {
    let head = text.strip_prefix(SIGNATURE).ok_or(ReplayError::NotAReplay)?;
    let version = head.split(',').next().and_then(|digits| digits.parse().ok()).unwrap_or(VERSION);
    if version > VERSION {
        return Err(ReplayError::Newer(version));
    }
    let mut digest = CRC.digest();
    let mut runs = Vec::<RecordedRun>::new();
    for (line, whole) in (1..).zip(text.split_inclusive('\n')) {
        let altered = || ReplayError::Altered(line);
        let parts = whole.trim_end().rsplit_once(CHECK_FIELD);
        let unclosed = match parts {
            Some((unclosed, end)) if end == ending(&mut digest, unclosed) => unclosed,
            _ if whole.trim().is_empty() => continue,
            // Only the last line can lack its newline: a crash cut it short.
            _ if !whole.ends_with('\n') && parts.is_none_or(|(_, end)| !end.ends_with('}')) => {
                break;
            }
            _ => return Err(altered()),
        };
        if line == 1 {
            continue;
        }
        let entry = read_entry(unclosed, version).ok_or_else(altered)?;
        if let Entry::Run { mode, start, deal } = entry {
            runs.push(RecordedRun {
                mode,
                last_tick: 0,
                line,
                start,
                deals: vec![deal],
                commands: vec![],
            });
        } else {
            runs.last_mut().and_then(|run| run.add(entry)).ok_or_else(altered)?;
        }
    }
    if runs.is_empty() { Err(ReplayError::Empty) } else { Ok(runs) }
}

fn read_entry(unclosed: &str, version: u64) -> Option<Entry<Value, Value>> {
    let mut json = serde_json::from_str(&format!("{unclosed}}}")).ok()?;
    upgrades::apply(UPGRADES, version, &mut json)?;
    serde_json::from_value(json).ok()
}

fn add_marks(entry: &mut Value) -> Option<()> {
    match entry.get_mut("run") {
        Some(run) => upgrades::add_marks_to_snapshot(run.pointer_mut("/start/snapshot")?),
        None => Some(()),
    }
}

impl RecordedRun {
    fn add(&mut self, entry: Entry<Value, Value>) -> Option<()> {
        let tick = match entry {
            Entry::Run { .. } => return None,
            Entry::Deal { tick, deal } => {
                self.deals.push(deal);
                tick
            }
            Entry::Command { tick, command } => {
                self.commands.push((tick, command));
                tick
            }
            Entry::Tick(tick) => tick,
        };
        (self.last_tick..MOST_TICKS).contains(&tick).then(|| self.last_tick = tick)
    }

    /// The session at tick 0, and the script that plays it.
    pub fn open<G: Game>(&self) -> Result<(Session<G>, Script), ReplayError> {
        let read = || {
            let start = Start::<G>::deserialize(&self.start).ok()?;
            // A resumed round is in the snapshot already.
            let deals =
                if start.snapshot.round.is_some() { &self.deals[1..] } else { &self.deals[..] };
            let deals =
                deals.iter().map(|deal| Deal::deserialize(deal).ok()).collect::<Option<_>>()?;
            Session::new(start, Dealer::recorded(deals))
        };
        let script = Script { commands: self.commands.clone().into(), last_tick: self.last_tick };
        Ok((read().ok_or(ReplayError::Impossible(self.line))?, script))
    }
}

/// The commands still to be replayed.
pub struct Script {
    commands: std::collections::VecDeque<(u64, Command)>,
    last_tick: u64,
}

impl Script {
    /// Advances by `ticks`, or to the end, giving each command at its own tick.
    pub fn play<G: Game>(
        &mut self,
        session: &mut Session<G>,
        ticks: u64,
        observer: &mut impl Observer<G>,
    ) {
        let until = session.tick().saturating_add(ticks).min(self.last_tick);
        while let Some((tick, command)) = self.commands.pop_front_if(|(tick, _)| *tick <= until) {
            session.advance(tick - session.tick(), observer);
            session.command(command, observer);
        }
        session.advance(until - session.tick(), observer);
    }

    /// The tick of the next command, or of the end; `None` once that is reached.
    pub fn next_tick(&self, now: u64) -> Option<u64> {
        let end = Some(self.last_tick).filter(|&end| end > now);
        self.commands.front().map(|&(tick, _)| tick).or(end)
    }
}
