//! A finished round: the player's route beside the shortest, a move at a time.

mod verdict;

use glam::vec2;

use super::hud::GameWords;
use super::route::{self, Ink, Leg};
use super::rows::{key_hint, shortcut};
use super::{Action, Context, Screen, Widget, game, speech};
use crate::input::{Intent, KeyContext};
use crate::rules::{Dir, Pos};
use crate::scene::{Rect, Scene};
use crate::session::review::{Review, Route};
use crate::session::{Deal, Playlist, RoundResult, code, share};
use crate::ui::{BODY, Role, arrange_shortcuts};
use crate::view::{self, Placement};

/// More would bury the move that matters. No 4×4 level has a longer par.
const LEGS_AT_ONCE: usize = 24;

struct ReviewScreen<G: GameWords> {
    review: Review<G>,
    result: RoundResult,
    /// How many moves of each route have been made.
    step: usize,
}

struct Layout {
    message: Rect,
    /// The player's, then the shortest: a caption and a board each.
    sides: [(Rect, Rect); 2],
    shortcuts: Rect,
}

/// Over whatever is on show, which waits. A result that kept no route opens nothing.
pub fn open(result: &RoundResult, context: &mut Context) {
    match result.attempt.as_ref().and_then(|attempt| code::decode(&attempt.code).ok()) {
        Some(Playlist::Stickochet(mut deals)) => open_deal(deals.remove(0), result, context),
        Some(Playlist::DrunkSim(mut deals)) => open_deal(deals.remove(0), result, context),
        None => {}
    }
}

fn open_deal<G: GameWords>(deal: Deal<G>, result: &RoundResult, context: &mut Context) {
    let Some(attempt) = &result.attempt else { return };
    // The round could still be taken back, and finished the way shown here.
    context.files.note_looked_up(deal.identity());
    context.shown_answers.insert(deal.identity());
    let screen =
        ReviewScreen { review: Review::new(deal, attempt), result: result.clone(), step: 0 };
    context.effects.cover(Box::new(screen));
}

impl Layout {
    fn new(context: &Context) -> Layout {
        let viewport = context.viewport();
        let (window, unit) = (viewport.window, viewport.unit);
        let mut rest = window.inset(vec2(window.width() * 0.025, 0.0));
        let strip = (80.0 * unit).min(window.height() * 0.15);
        let (message, shortcuts) = (rest.cut_top(strip), rest.cut_bottom(strip));
        let half = rest.height() / 2.0;
        let sides = [0, 1].map(|index| {
            let is_beside = window.width() > window.height() * 0.9;
            let mut side = if is_beside { rest.column(index, 2) } else { rest.cut_top(half) };
            side = Rect::around(side.center(), side.size().with_y(side.height().min(side.width())));
            let caption = side.cut_top((36.0 * unit).min(side.height() * 0.16));
            (caption, side.inset(vec2(side.width() * 0.025, 0.0)))
        });
        Layout { message, sides, shortcuts }
    }
}

impl<G: GameWords> ReviewScreen<G> {
    fn routes(&self) -> impl Iterator<Item = &Route<G>> {
        [&self.review.played].into_iter().chain(&self.review.shortest)
    }

    fn last_step(&self) -> usize {
        self.routes().map(|route| route.moves.len()).max().unwrap_or(0)
    }

    fn step_by(&mut self, moves: i32) {
        self.step = self.step.saturating_add_signed(moves as isize).min(self.last_step());
    }

    fn describe_step(&self) -> String {
        let Some(index) = self.step.checked_sub(1) else { return "The start.".to_owned() };
        let made =
            self.routes().zip(["You went", "The shortest goes"]).filter_map(|(route, who)| {
                let dir = route.moves.get(index)?.name();
                let [from, to] = [index, self.step]
                    .map(|step| G::robot(&self.review.board, route.state_at(step)));
                let end = if from == to {
                    "off the path".to_owned()
                } else {
                    format!("to {}", speech::place(to))
                };
                Some(format!(" {who} {dir} {end}."))
            });
        format!("Move {}.{}", self.step, made.collect::<String>())
    }

    fn draw_route(
        &self,
        route: &Route<G>,
        at_slip: Ink,
        room: Rect,
        context: &Context,
        scene: &mut Scene,
    ) {
        let (board, preferences) = (&self.review.board, context.preferences());
        let place = Placement::new(G::tray(board), room, &preferences.style);
        view::still::draw_board::<G>(
            scene,
            &preferences,
            place,
            (board, route.state_at(self.step)),
        );

        let stops: Vec<Pos> = route.states.iter().map(|&state| G::robot(board, state)).collect();
        let inked = |leg: Leg| match leg.number - 1 {
            index if Some(index) == self.review.slip => Leg { ink: at_slip, ..leg },
            index if index < self.step => Leg { ink: Ink::Spent, ..leg },
            _ => leg,
        };
        // Of a long route, the part around the present move is shown.
        let first = self
            .step
            .saturating_sub(LEGS_AT_ONCE / 4)
            .min(route.moves.len().saturating_sub(LEGS_AT_ONCE));
        let legs = route::legs(&stops, &route.moves).skip(first).take(LEGS_AT_ONCE).map(inked);
        route::draw(scene, context, (place, G::DECK), legs);
    }
}

impl<G: GameWords> Screen for ReviewScreen<G> {
    fn widgets(&self, context: &Context) -> Widget {
        let (layout, viewport) = (Layout::new(context), context.viewport());
        let size = BODY * viewport.unit;
        let (urgency, text) = verdict::verdict(&self.review, &self.result);
        let mut widgets = vec![
            Widget::new("message", Role::Status(urgency), text).at(layout.message, size * 1.05),
        ];
        let names = [("played", "Your route"), ("shortest", "Shortest")];
        for ((route, (id, name)), (caption, board)) in self.routes().zip(names).zip(layout.sides) {
            let count = route.moves.len();
            let moves = match self.step.min(count) {
                0 => share::counted(count as u64, "move"),
                made => format!("move {made} of {count}"),
            };
            widgets.extend([
                Widget::new(id, Role::Text, format!("{name}: {moves}")).at(caption, size * 1.15),
                Widget::new(format!("{id}-board"), Role::Board, name)
                    .with_value(speech::directions(route.moves.iter().copied()))
                    .at(board, 0.0),
            ]);
        }

        let key = |id, label, intent| shortcut(id, label, intent, KeyContext::Review, context);
        let step = |id: &str, cap, label, dir| Widget {
            id: id.to_owned(),
            ..key_hint(cap, label).doing(Action::Intent(Intent::Move(dir)))
        };
        let mut shortcuts = vec![
            step("step-back", "←", "back", Dir::Left),
            step("step-on", "→", "step", Dir::Right),
        ];
        shortcuts.extend(self.review.slip.map(|_| key("slip", "go to the slip", Intent::Confirm)));
        shortcuts.extend([
            key("retry", "retry, unscored", Intent::Reset),
            key("close", "close", Intent::Menu),
        ]);
        widgets.push(arrange_shortcuts(shortcuts, layout.shortcuts, size, &viewport));
        Widget::group("review", viewport.window, widgets)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        scene.game = G::ID;
        let sides = Layout::new(context).sides;
        for ((route, at_slip), (_, room)) in self.routes().zip([Ink::Slip, Ink::Better]).zip(sides)
        {
            self.draw_route(route, at_slip, room, context, scene);
        }
    }

    fn key_context(&self) -> KeyContext {
        KeyContext::Review
    }

    fn first_focus(&self, _: &Context) -> Option<String> {
        Some("played-board".to_owned())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let step_before = self.step;
        match *intent {
            Intent::Move(Dir::Left) | Intent::Undo => self.step_by(-1),
            Intent::Move(Dir::Right) | Intent::Redo => self.step_by(1),
            Intent::Move(Dir::Up) => self.step = 0,
            Intent::Move(Dir::Down) => self.step = self.last_step(),
            Intent::Scroll(moves) => self.step_by(moves),
            Intent::Confirm => self.step = self.review.slip.unwrap_or(self.step),
            Intent::Reset => {
                let retry = game::retry(self.review.deal.clone(), context);
                context.effects.cover(retry);
            }
            Intent::Review => context.effects.close(),
            Intent::Copy => context.copy_code(Some(self.review.deal.code())),
            _ => return false,
        }
        if self.step != step_before {
            context.effects.say(|| Some(self.describe_step()));
        }
        true
    }

    fn has_dark_backdrop(&self) -> bool {
        G::HAS_DARK_BACKDROP
    }

    fn activity(&self) -> &'static str {
        "showing a review"
    }
}
