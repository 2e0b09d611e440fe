//! The rules of each game.

use super::rows::{self, action, pass_down};
use super::{Action, Context, READERS_KEYS, Screen, Widget, game, words};
use crate::input::{Intent, KeyContext};
use crate::rules::Mode;
use crate::ui::Menu;

pub struct HowToPlay {
    shown: Mode,
    /// The game under the menus.
    playing: Option<Mode>,
}

impl HowToPlay {
    pub fn from_title() -> HowToPlay {
        HowToPlay { shown: Mode::Stickochet, playing: None }
    }

    pub fn during(mode: Mode) -> HowToPlay {
        HowToPlay { shown: mode, playing: Some(mode) }
    }

    fn warm_up(&self) -> Action {
        if self.playing == Some(Mode::Stickochet) {
            return pass_down(Intent::WarmUp);
        }
        action(|context| {
            context.effects.show(|context| game::endless(Mode::Stickochet, context));
            context.effects.pass_down(Intent::WarmUp);
        })
    }
}

impl Screen for HowToPlay {
    fn widgets(&self, context: &Context) -> Widget {
        let mut rows = vec![rows::back()];
        if self.shown == Mode::Stickochet {
            rows.push(Widget::button("warm-up", "Try the warm-up", self.warm_up()));
        }
        let other = format!("How to play {}", words::other_game(self.shown).title());
        rows.push(Widget::button("other-game", other, Action::Intent(Intent::Turn(1))));

        let mut menu = Menu::new("rules", self.shown.title(), rows);
        for paragraph in rules(self.shown, context) {
            menu = menu.saying(paragraph);
        }
        if context.has_reader() {
            menu = menu.saying(READERS_KEYS);
        }
        if context.window().uses_pad {
            let buttons = "In a menu A chooses, B goes back, and LB and RB turn the page.";
            return menu.saying(buttons).lay_out(&context.viewport());
        }
        let [copy, paste] =
            [Intent::Copy, Intent::Paste].map(|intent| context.key_for(&intent, KeyContext::Game));
        menu.saying(format!("{copy} copies a level's code for a friend, and {paste} plays one."))
            .lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, _: &mut Context) -> bool {
        let turns = matches!(intent, Intent::Turn(_));
        if turns {
            self.shown = words::other_game(self.shown);
        }
        turns
    }
}

fn rules(mode: Mode, context: &Context) -> [String; 4] {
    let key = |intent| context.key_for(&intent, KeyContext::Game);
    let [undo, redo, reset, hint, give_up, review, ready] = [
        Intent::Undo,
        Intent::Redo,
        Intent::Reset,
        Intent::Hint,
        Intent::GiveUp,
        Intent::Review,
        Intent::EndPractice,
    ]
    .map(key);
    let (steer, scrambled) = if context.window().uses_pad {
        ("Press the D-pad or push the stick", "the D-pad and the stick")
    } else {
        (
            "Press an arrow key, click or swipe",
            "the arrow keys. Clicks and swipes are scrambled too",
        )
    };
    match mode {
        Mode::Stickochet => [
            format!("{steer}, and the robot slides until it meets a wall, the edge or goop."),
            "Stars and the heart count only when you stop on them. Take the stars first: the heart ends the round.".to_owned(),
            "Par is the fewest moves that take every star. Match it with no hint for a perfect; undoing is free.".to_owned(),
            format!("{undo} undoes, {redo} redoes, {reset} resets, {hint} hints, {give_up} gives up and {review} reviews the last round."),
        ],
        Mode::DrunkSim => [
            format!("Each round scrambles {scrambled}."),
            format!("First you practise where nobody can fall. {ready} ends practice early."),
            "Then walk the path to the star with the same keys. Black is a fall, and so is cutting across a gap.".to_owned(),
            format!("A star scores one, and no wasted step is a perfect. A fall costs only your streak, as does giving up with {give_up}. {review} reviews the last round."),
        ],
    }
}
