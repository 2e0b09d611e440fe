//! A session on show: it turns real time into ticks, and hands events to all who want them.

use super::Wake;
use crate::job::Latest;
use crate::rules::{Advice, Grade, Mode, Pos};
use crate::scene::Rect;
use crate::session::replay::{Recorder, Script};
use crate::session::{
    Command, Event, Mark, Phase, Run, Session, Status, TICKS_PER_SECOND, seconds,
};
use crate::store::saves::Saves;
use crate::view::game::{self, Trimmings};
use crate::view::{Canvas, Cue, GameView, Memory, Placement, Shot, Sound, hud};

/// Autoplay looks at a new board for this many ticks, while the last pieces rise.
const FIRST_LOOK: u64 = 6;
/// The last seconds of practice that are counted aloud.
const COUNTDOWN: u64 = 3;
/// A running clock is saved after this many ticks, so that killing the game gains next to nothing.
const CLOCK_SAVE_TICKS: u64 = 24;
/// In a long round it is saved after one part in so many, so that an idle game spares the disk.
const CLOCK_SAVE_PARTS: u64 = 50;

/// What records and screens need to know of a session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum News {
    RoundEnded { grade: Grade, score: u64, streak: u64 },
    WarmedUp,
    Finished,
}

/// What sessions have sent out since it was last emptied.
#[derive(Default)]
pub struct Outbox {
    /// The lines of `--events`, if they are wanted.
    pub events: Option<Vec<String>>,
    pub recorder: Option<Recorder>,
    pub cues: Vec<Cue>,
    /// Of listed levels that turned out to have no par.
    pub(super) skipped_lines: Vec<u32>,
    pub(super) moments: Vec<&'static str>,
    pub(super) news: Vec<News>,
    pub(super) is_unsaved: bool,
}

impl Outbox {
    pub fn new(prints_events: bool, records_replay: bool) -> Outbox {
        let (events, recorder) =
            (prints_events.then(Vec::new), records_replay.then(Recorder::default));
        Outbox { events, recorder, ..Outbox::default() }
    }
}

/// Who gives the commands.
pub enum Driver {
    Player,
    /// Rests for `pause` ticks after each move's motion.
    Autoplay {
        pause: u64,
        next_move: u64,
    },
    Replay(Script),
}

impl Driver {
    pub fn autoplay(pause: u64) -> Driver {
        Driver::Autoplay { pause, next_move: pause }
    }
}

/// A stage for either game.
pub trait AnyStage {
    fn mode(&self) -> Mode;
    fn is_night(&self) -> bool;
    fn is_forgiving(&self) -> bool;
    fn phase(&self) -> Phase;
    /// The phase, or between boards the one that the board on show belongs to.
    fn board_phase(&self) -> Phase;
    fn tick(&self) -> u64;
    fn run(&self) -> &Run;
    fn robot(&self) -> Pos;
    fn code(&self) -> Option<String>;
    /// The identity of the level, until its round ends.
    fn level_in_play(&self) -> Option<String>;
    /// The identity of the level, if watching it now gains something: time, or a way to win.
    fn level_given_away(&self) -> Option<String>;
    fn has_mark(&self, mark: Mark) -> bool;
    /// Whether switching the key diagram on would now show what the round otherwise hides.
    fn would_key_diagram_help(&self, is_running: bool) -> bool;
    fn advice(&self) -> Option<Advice>;
    fn wait_for_advice(&mut self);
    fn to_save(&self) -> String;
    /// Whether a replay has nothing more to show.
    fn has_ended(&self) -> bool;

    /// Announces the opening phase.
    fn begin(&mut self, outbox: &mut Outbox);
    /// Animations go on while the session is not running.
    fn advance(&mut self, seconds: f64, is_running: bool, outbox: &mut Outbox);
    fn command(&mut self, command: Command, outbox: &mut Outbox);
    fn wake(&self, is_running: bool) -> Wake;

    fn draw(&self, canvas: &mut Canvas, trimmings: &Trimmings) -> Placement;
    fn draw_board(&self, canvas: &mut Canvas, room: Rect);
}

pub struct Stage<G: GameView> {
    session: Session<G>,
    driver: Driver,
    audience: Audience<G>,
    /// The part of a tick that has passed beyond the session's.
    fraction: f64,
    /// What the round's clock showed when it last asked for a save.
    saved_ticks: u64,
}

/// What listens to the session.
struct Audience<G: GameView> {
    memory: Memory<G>,
    advice: Latest<Advice>,
    /// Seconds that have passed while the session stood still.
    idle: f64,
}

impl<G: GameView> Audience<G> {
    fn hear(&mut self, session: &Session<G>, event: Event<G>, outbox: &mut Outbox) {
        self.memory.note(session, event, seconds(session.tick()) + self.idle);
        outbox.cues.extend(Cue::of(session, event));
        match event {
            Event::Stepped { .. } | Event::Restored { .. } => outbox.moments.push("move"),
            Event::BoardShown => outbox.moments.push("board change"),
            _ => {}
        }
        outbox.is_unsaved = true;
        if let (Some(lines), Some(name)) = (&mut outbox.events, event.name()) {
            lines.push(Status::line(session, name));
        }
        match (event, &mut outbox.recorder) {
            (Event::Dealt, Some(recorder)) => recorder.deal(session.tick(), &session.round().deal),
            (Event::PhaseBegan, Some(recorder)) => recorder.tick(session.tick()),
            _ => {}
        }
        match event {
            Event::RoundEnded(grade) => {
                outbox.news.push(News::RoundEnded {
                    grade,
                    score: session.score(),
                    streak: session.run().streak,
                });
            }
            Event::Dealt => outbox.skipped_lines.extend(&session.round().skipped_lines),
            Event::WarmedUp => outbox.news.push(News::WarmedUp),
            Event::Finished => outbox.news.push(News::Finished),
            Event::PhaseBegan | Event::Stepped { .. } | Event::Restored { .. } => {
                self.reconsider(session)
            }
            _ => {}
        }
    }

    fn reconsider(&mut self, session: &Session<G>) {
        let (board, state) = (session.table().board.clone(), session.table().state());
        let has_goal_ahead = matches!(session.phase(), Phase::Play | Phase::WARM_UP)
            && Some(G::robot(&board, state)) != G::goal(&board);
        if has_goal_ahead && G::is_slow_to_advise(&board) {
            self.advice.ask(move || G::advise(&board, state));
        } else {
            self.advice.set(has_goal_ahead.then(|| G::advise(&board, state)));
        }
    }
}

impl<G: GameView> Stage<G> {
    pub fn boxed(session: Session<G>, driver: Driver) -> Box<dyn AnyStage> {
        let mut audience =
            Audience { memory: Memory::new(&session), advice: Latest::default(), idle: 0.0 };
        audience.reconsider(&session);
        Box::new(Stage { session, driver, audience, fraction: 0.0, saved_ticks: 0 })
    }

    fn now(&self) -> f64 {
        seconds(self.session.tick())
            + self.fraction / f64::from(TICKS_PER_SECOND)
            + self.audience.idle
    }

    fn shot(&self, canvas: &Canvas) -> Shot<'_, G> {
        let (session, memory) = (&self.session, &self.audience.memory);
        Shot { session, memory, advice: self.advice(), now: self.now(), prefs: canvas.prefs }
    }

    fn pass(&mut self, ticks: u64, outbox: &mut Outbox) {
        let mut observer = |session: &Session<G>, event| self.audience.hear(session, event, outbox);
        match &mut self.driver {
            Driver::Replay(script) => script.play(&mut self.session, ticks, &mut observer),
            _ => self.session.advance(ticks, &mut observer),
        }
    }

    fn obey(&mut self, command: Command, outbox: &mut Outbox) {
        if let Some(recorder) = &mut outbox.recorder {
            recorder.command(self.session.tick(), command);
        }
        self.session.command(command, &mut |session: &Session<G>, event| {
            self.audience.hear(session, event, outbox)
        });
    }

    /// Makes autoplay's move if one is due at this tick.
    fn autoplay(&mut self, outbox: &mut Outbox) {
        let (tick, phase) = (self.session.tick(), self.session.phase());
        let Driver::Autoplay { pause, next_move } = self.driver else { return };
        let wait = match phase {
            Phase::Play if tick < next_move => return,
            Phase::Play => {
                self.wait_for_advice();
                let (keys, from) = (self.session.table().keys, self.session.table().state());
                let command = match self.advice() {
                    Some(Advice::Go(dir) | Advice::StarLost(dir)) => Command::Move(keys.key(dir)),
                    _ => Command::GiveUp,
                };
                self.obey(command, outbox);
                let table = self.session.table();
                crate::session::ticks(G::move_seconds(&table.board, from, table.state()).into())
                    .into()
            }
            _ => FIRST_LOOK,
        };
        self.driver = Driver::Autoplay { pause, next_move: tick + wait + pause };
    }

    fn save_running_clock(&mut self, outbox: &mut Outbox) {
        let ticks = self.session.round().ticks;
        let interval = CLOCK_SAVE_TICKS.max(ticks / CLOCK_SAVE_PARTS);
        if G::TIMED && ticks.abs_diff(self.saved_ticks) >= interval {
            self.saved_ticks = ticks;
            outbox.is_unsaved = true;
        }
    }

    /// Whether the game is saying, unasked, all that a hint would say.
    fn is_warning_shown(&mut self) -> bool {
        self.wait_for_advice();
        matches!(self.advice(), Some(Advice::Stuck | Advice::StarLost(_)))
    }

    /// The whole seconds of practice that are left.
    fn countdown(&self) -> Option<u64> {
        let ticks =
            self.session.ticks_left().filter(|_| matches!(self.phase(), Phase::Practice { .. }))?;
        Some(ticks.div_ceil(TICKS_PER_SECOND.into()))
    }
}

impl<G: GameView> AnyStage for Stage<G> {
    fn mode(&self) -> Mode {
        G::MODE
    }

    fn is_night(&self) -> bool {
        G::IS_NIGHT
    }

    fn is_forgiving(&self) -> bool {
        G::FORGIVING
    }

    fn phase(&self) -> Phase {
        self.session.phase()
    }

    fn board_phase(&self) -> Phase {
        self.session.board_phase()
    }

    fn tick(&self) -> u64 {
        self.session.tick()
    }

    fn run(&self) -> &Run {
        self.session.run()
    }

    fn robot(&self) -> Pos {
        G::robot(&self.session.table().board, self.session.table().state())
    }

    fn code(&self) -> Option<String> {
        self.session.code()
    }

    fn level_in_play(&self) -> Option<String> {
        let round = self.session.round();
        round.grade.is_none().then(|| round.deal.identity())
    }

    fn level_given_away(&self) -> Option<String> {
        let round = self.session.round();
        let is_path_shown = G::TIMED && !self.session.is_practice_shown();
        let is_won = round.grade.is_some_and(|grade| grade >= Grade::Partial);
        (is_path_shown || is_won).then(|| round.deal.identity())
    }

    fn has_mark(&self, mark: Mark) -> bool {
        self.session.round().marks.has(mark)
    }

    fn would_key_diagram_help(&self, is_running: bool) -> bool {
        let is_board_hidden = G::TIMED && !is_running;
        self.phase() == Phase::Play
            && !is_board_hidden
            && self.session.table().keys.is_scrambled()
            && !hud::always_shows_keys(&self.session)
    }

    fn advice(&self) -> Option<Advice> {
        self.audience.advice.answer().copied()
    }

    fn wait_for_advice(&mut self) {
        self.audience.advice.wait();
    }

    fn to_save(&self) -> String {
        Saves::to_text(&self.session.snapshot())
    }

    fn has_ended(&self) -> bool {
        matches!(&self.driver, Driver::Replay(script) if script.next_tick(self.tick()).is_none())
    }

    fn begin(&mut self, outbox: &mut Outbox) {
        outbox.is_unsaved = true;
        if let Some(lines) = &mut outbox.events {
            lines.push(Status::opening_line(&self.session));
        }
    }

    fn advance(&mut self, seconds: f64, is_running: bool, outbox: &mut Outbox) {
        self.audience.advice.poll();
        if !is_running || self.has_ended() {
            self.audience.idle += seconds;
            return;
        }
        // The margin keeps a whole number of ticks whole through rounding.
        let due = self.fraction + seconds * f64::from(TICKS_PER_SECOND) + 1e-9;
        let (ticks, counted) = (due as u64, self.countdown());
        self.fraction = due.fract();
        if matches!(self.driver, Driver::Autoplay { .. }) {
            for _ in 0..ticks {
                self.pass(1, outbox);
                self.autoplay(outbox);
            }
        } else {
            self.pass(ticks, outbox);
        }
        self.save_running_clock(outbox);
        if self.countdown().is_some_and(|left| left <= COUNTDOWN && Some(left) != counted) {
            outbox.cues.push(Cue::now(Sound::Countdown));
        }
    }

    fn command(&mut self, command: Command, outbox: &mut Outbox) {
        if !matches!(self.driver, Driver::Player) {
            return;
        }
        if command == Command::Hint && self.is_warning_shown() {
            self.obey(Command::FreeHint, outbox);
        } else {
            self.obey(command, outbox);
        }
    }

    fn wake(&self, is_running: bool) -> Wake {
        let is_playing_itself = is_running && matches!(self.driver, Driver::Autoplay { .. });
        if is_playing_itself
            || self.audience.memory.is_moving(self.now())
            || self.audience.advice.is_busy()
        {
            return Wake::NextFrame;
        }
        let to_next_second =
            self.session.ticks_left().map(|left| (left - 1) % u64::from(TICKS_PER_SECOND) + 1);
        let to_next_command = match &self.driver {
            Driver::Replay(script) => script.next_tick(self.tick()).map(|tick| tick - self.tick()),
            _ => None,
        };
        let ticks = to_next_second.into_iter().chain(to_next_command).min().filter(|_| is_running);
        ticks.map_or(Wake::Never, |ticks| {
            Wake::After((ticks as f64 - self.fraction).max(0.0) * seconds(1))
        })
    }

    fn draw(&self, canvas: &mut Canvas, trimmings: &Trimmings) -> Placement {
        game::draw(canvas, &self.shot(canvas), trimmings)
    }

    fn draw_board(&self, canvas: &mut Canvas, room: Rect) {
        game::draw_board(canvas, &self.shot(canvas), room, false);
    }
}
