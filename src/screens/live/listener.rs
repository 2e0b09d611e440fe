//! Hears each event while the session is in the state that the event left.

use crate::job::Latest;
use crate::rules::{Advice, Outcome};
use crate::screens::effects::Effects;
use crate::screens::speech::{self, Speech};
use crate::screens::{Request, ToolRequest};
use crate::session::replay::ReplayEntry;
use crate::session::{Event, Phase, Session, Status, seconds};
use crate::view::{Cue, EventTimes};

pub struct Listener<G: Speech> {
    times: EventTimes<G>,
    advice: Latest<Advice>,
    events: Vec<Event<G>>,
    /// Seconds that have passed while the session stood still.
    idle: f64,
}

impl<G: Speech> Listener<G> {
    pub fn new(session: &Session<G>) -> Listener<G> {
        let times = EventTimes::new(session);
        let mut listener =
            Listener { times, advice: Latest::default(), events: Vec::new(), idle: 0.0 };
        listener.ask_for_advice(session);
        listener
    }

    pub fn hear(&mut self, session: &Session<G>, event: Event<G>, effects: &mut Effects) {
        self.times.note(session, event, self.time_of(session));
        self.events.push(event);
        effects.say(|| speech::of_event(session, event));
        for cue in Cue::of(session, event) {
            effects.request(Request::Sound(cue));
        }
        if !session.run().kind.is_an_aside() {
            report(session, event, effects);
        }
        match event {
            Event::Stepped { outcome, .. } => {
                let name = if outcome == Outcome::Blocked { "blocked move" } else { "move" };
                effects.ask_tools(ToolRequest::Mark(name));
                self.ask_for_advice(session);
            }
            Event::Restored { .. } | Event::TookBack => {
                effects.ask_tools(ToolRequest::Mark("undo, redo or reset"));
                self.ask_for_advice(session);
            }
            Event::PhaseBegan => self.ask_for_advice(session),
            Event::BoardShown => effects.ask_tools(ToolRequest::Mark("board change")),
            _ => {}
        }
    }

    pub fn take_events(&mut self) -> Vec<Event<G>> {
        std::mem::take(&mut self.events)
    }

    pub fn times(&self) -> &EventTimes<G> {
        &self.times
    }

    /// The session's tick, on the clock that animations go by.
    pub fn time_of(&self, session: &Session<G>) -> f64 {
        seconds(session.tick()) + self.idle
    }

    pub fn stand_still(&mut self, seconds: f64) {
        self.idle += seconds;
    }

    pub fn advice(&self) -> Option<Advice> {
        self.advice.answer().copied()
    }

    pub fn wait_for_advice(&mut self) -> Option<Advice> {
        self.advice.wait();
        self.advice()
    }

    pub fn poll(&mut self) {
        self.advice.poll();
    }

    pub fn is_busy(&self) -> bool {
        self.advice.is_busy()
    }

    fn ask_for_advice(&mut self, session: &Session<G>) {
        let (board, state) = (session.in_play().board.clone(), session.in_play().state());
        let has_goal_ahead = matches!(session.phase(), Phase::Play | Phase::WARM_UP)
            && Some(G::robot(&board, state)) != G::goal(&board);
        if has_goal_ahead && G::is_slow_to_advise(&board) {
            self.advice.ask(move || G::advise(&board, state));
        } else {
            self.advice.set(has_goal_ahead.then(|| G::advise(&board, state)));
        }
    }
}

/// To `--events` and the replay.
fn report<G: Speech>(session: &Session<G>, event: Event<G>, effects: &mut Effects) {
    if let Some(name) = event.name() {
        effects.print(|| Status::line(session, name));
    }
    match event {
        Event::PhaseBegan | Event::TimeUp => effects.record(|| ReplayEntry::tick(session.tick())),
        Event::Dealt => effects.record(|| ReplayEntry::deal(session.tick(), &session.round().deal)),
        _ => {}
    }
}
