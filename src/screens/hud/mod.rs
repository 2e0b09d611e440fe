//! A game's board with its figures and messages, as a game and a replay both show it.

mod drunk_sim;
mod figures;
mod key_diagram;
pub mod layout;
mod stickochet;

use glam::Vec2;

use super::live::LiveSession;
use super::speech::{self, Speech};
use super::{Action, Context, Widget, rows, words};
use crate::input::{Intent, clear_direction};
use crate::rules::Dir;
use crate::scene::{Rect, Scene};
use crate::session::{Marks, Medal, Phase};
use crate::store::pack::Pack;
use crate::ui::{Align, BODY, Role, Urgency, arrange_shortcuts};
use crate::view::score::Shelf;
use crate::view::{self, GameMoment, Placement};
pub use key_diagram::KeyDiagram;
use layout::{Layout, Parts};

pub type StatusLine = (Urgency, String);

/// What each game adds to the figures and messages.
pub trait GameWords: Speech {
    /// Whether easy rounds show where the keys go during play.
    const EASY_SHOWS_KEYS: bool;

    fn figures(moment: &GameMoment<Self>) -> [Widget; 3];
    /// What to say when nothing common to both games needs saying.
    fn message(moment: &GameMoment<Self>) -> Option<StatusLine>;
}

pub struct Hud<'a, G: GameWords> {
    moment: GameMoment<'a, G>,
    context: &'a Context,
    layout: Layout,
    place: Placement,
    is_hidden: bool,
    best: u64,
    caption: Option<String>,
    pack: Option<&'a Pack>,
    /// The key that a click would press.
    aim: Option<Dir>,
}

impl<'a, G: GameWords> Hud<'a, G> {
    pub fn new(
        live: &'a LiveSession<G>,
        pack: Option<&'a Pack>,
        context: &'a Context,
    ) -> Hud<'a, G> {
        let moment = live.moment(context.preferences());
        let (tray, style) = (moment.tray(), moment.preferences.style);
        // Within a pack the board keeps its place, whether or not a level has a title.
        let has_heading = pack.is_some() || moment.session.round().deal.title().is_some();
        let parts = Parts { has_palette: false, has_heading };
        let layout = Layout::new(&context.viewport(), tray.outline(&style), parts);
        let place = Placement::new(tray, layout.board, &style);
        Hud {
            moment,
            context,
            layout,
            place,
            is_hidden: false,
            best: 0,
            caption: None,
            pack,
            aim: None,
        }
    }

    /// With only the tray on show.
    pub fn hidden(self) -> Self {
        Hud { is_hidden: true, ..self }
    }

    pub fn with_best(self, best: u64) -> Self {
        Hud { best, ..self }
    }

    /// Says what kind of session this is, where nothing else needs saying.
    pub fn with_caption(self, caption: Option<String>) -> Self {
        Hud { caption, ..self }
    }

    pub fn with_aim(self, pixel: Option<Vec2>) -> Self {
        let takes_moves = !matches!(self.moment.session.phase(), Phase::Regenerate(_));
        Hud {
            aim: pixel.filter(|_| takes_moves).and_then(|pixel| self.direction_of(pixel)),
            ..self
        }
    }

    /// Which way `pixel` lies from the robot, if that is clear.
    pub fn direction_of(&self, pixel: Vec2) -> Option<Dir> {
        clear_direction(self.place.step_from(self.moment.robot(), G::DECK, pixel)?)
    }

    fn key_diagram(&self) -> KeyDiagram<'_, G> {
        KeyDiagram::new(&self.moment, self.context)
    }

    pub fn draw(&self, scene: &mut Scene) {
        let moment = &self.moment;
        scene.game = G::ID;
        scene.streak = moment.session.run().streak;
        view::game::draw_board(scene, moment, self.place, self.is_hidden);
        self.shelf().draw(scene, moment, self.place);
        if let Some(dir) = self.aim.and_then(|key| self.key_diagram().known_direction(key)) {
            view::game::draw_aim(scene, moment, self.place, dir);
        }
    }

    pub fn widgets(&self, shortcuts: Vec<Widget>) -> Widget {
        let (layout, viewport) = (&self.layout, self.context.viewport());
        let mut widgets = vec![self.board()];
        widgets.extend(self.score());
        widgets.extend(layout.place_figures(figures::figures(
            &self.moment,
            self.pack,
            self.context,
        )));
        widgets.extend(self.heading().map(|heading| heading_widget(&heading, layout)));
        if !self.is_hidden {
            widgets.extend(self.moment.session.code().map(|code| code_widget(code, layout)));
            widgets.extend(self.key_diagram().widget(layout.extra, layout.unit));
            widgets.extend(self.aimed_key());
        }
        widgets.extend(self.message().map(|message| message_widget(message, layout)));
        widgets.push(arrange_shortcuts(shortcuts, layout.shortcuts, BODY * layout.unit, &viewport));
        Widget::group("game", viewport.window, widgets)
    }

    fn board(&self) -> Widget {
        let mut board =
            Widget::new("board", Role::Board, G::MODE.title()).at(self.layout.board, 0.0);
        if self.context.has_reader() && !self.is_hidden {
            let (session, tray) = (self.moment.session, self.moment.tray());
            board.children = speech::grid((tray.columns, tray.rows), self.place, |tile| {
                G::describe_tile(session, tile)
            });
        }
        board
    }

    fn shelf(&self) -> Shelf {
        Shelf::new(self.layout.shelf, 48.0 * self.layout.unit)
    }

    fn score(&self) -> Vec<Widget> {
        let (layout, shelf, score) = (&self.layout, self.shelf(), self.moment.session.score());
        let best = if self.best > 0 { format!("Best {}", self.best) } else { String::new() };
        let mut widgets = vec![
            Widget::figure("score", "SCORE", score, best).at(layout.score, layout.figure_size()),
        ];
        if let Some((count, rect)) = shelf.overflow(&self.moment) {
            let is_roomy = self.context.viewport().is_wide();
            let words = if is_roomy { format!("+ {count} more") } else { format!("+{count}") };
            let label = Widget::new("more-stars", Role::Text, words);
            widgets.push(
                label
                    .at(rect, (rect.height() * 0.55).max(BODY * 0.7 * layout.unit))
                    .aligned(Align::Left),
            );
        }
        widgets
    }

    fn heading(&self) -> Option<String> {
        let session = self.moment.session;
        let title = session.round().deal.title();
        let chapter =
            self.pack.zip(session.place_in_list()).and_then(|(pack, place)| pack.chapter(place));
        match (chapter, title) {
            (Some(chapter), Some(title)) => {
                Some(format!("{}  ·  {title}", rows::shortened(chapter, 30)))
            }
            _ => title
                .or(chapter)
                .map(str::to_owned)
                .or_else(|| Some(self.pack?.name(self.context.data_folder()))),
        }
    }

    fn medal_won(&self) -> Option<StatusLine> {
        let is_news =
            self.pack.is_some() && self.moment.verdict().is_some() && self.moment.hint().is_none();
        let result = self.moment.session.run().last_result.as_ref().filter(|_| is_news)?;
        let over = result.over_par();
        let words = match result.medal()? {
            Medal::Gold => "★ Perfect! Gold medal ★".to_owned(),
            Medal::Silver => format!("Silver medal: {over} over par"),
            Medal::Bronze if result.had_help() => "Bronze medal: every star, with help".to_owned(),
            Medal::Bronze => format!("Bronze medal: {over} over par"),
        };
        Some((Urgency::Praise, words))
    }

    /// Until the first move of a round that is harder or easier than the last.
    fn change_of_difficulty(&self) -> Option<StatusLine> {
        let round = self.moment.session.round();
        let (earlier, now) = self.moment.times.earlier_difficulty.zip(round.deal.difficulty)?;
        let is_news = earlier != now && round.in_play.moves() == 0 && round.grade.is_none();
        is_news.then(|| match now > earlier {
            true => (Urgency::Praise, format!("Up to {}!", now.name())),
            false => (Urgency::Quiet, format!("Back to {} for a while.", now.name())),
        })
    }

    /// While the scramble is a secret, the pointer shows only the key that a click would press.
    fn aimed_key(&self) -> Option<Widget> {
        let key = self.aim.filter(|&key| self.key_diagram().known_direction(key).is_none())?;
        let side = 34.0 * self.layout.unit;
        let rect =
            Rect::around(self.context.window().aim? - Vec2::splat(0.6 * side), Vec2::splat(side));
        Some(
            Widget::new("aim", Role::KeyCap, "A click presses")
                .with_value(words::arrow(key))
                .at(rect, side * 0.6),
        )
    }

    fn message(&self) -> Option<StatusLine> {
        if self.is_hidden {
            return Some((Urgency::Quiet, "Paused".to_owned()));
        }
        let session = self.moment.session;
        let is_practice = matches!(session.board_phase(), Phase::Practice { ticks: Some(_) });
        if let Some((key, dir)) = self.moment.times.mistake {
            let next = if is_practice { " The keys are new now." } else { "" };
            let text =
                format!("You fell: the {} key went {}.{next}", words::arrow(key), dir.name());
            return Some((Urgency::Alarm, text));
        }
        if session.run().is_time_up && !self.context.launch.autoplay {
            return Some((Urgency::Praise, "Time is up!".to_owned()));
        }
        let practice = if session.is_waiting_for_a_key() {
            "Your arrows are scrambled. Try each one: practice starts with your first key."
        } else {
            "Your arrows are scrambled. Try each one now, while nothing counts."
        };
        let practice = is_practice.then(|| (Urgency::Helpful, practice.to_owned()));
        let caption = self.caption.clone().map(|caption| (Urgency::Quiet, caption));
        let message = self
            .medal_won()
            .or_else(|| G::message(&self.moment))
            .or(self.change_of_difficulty())
            .or(practice)
            .or(caption);
        let marks: Marks = session.run().marks.iter().chain(session.round().marks.iter()).collect();
        let Some(phrase) = marks.phrase() else { return message };
        Some(match message {
            Some((urgency, text)) => (urgency, format!("{text}  ·  Played {phrase}")),
            None => (Urgency::Quiet, format!("Played {phrase}")),
        })
    }
}

pub fn heading_widget(text: &str, layout: &Layout) -> Widget {
    Widget::new("level-title", Role::Heading, rows::shortened(text, 60))
        .at(layout.heading, 28.0 * layout.unit)
}

pub fn message_widget((urgency, text): StatusLine, layout: &Layout) -> Widget {
    Widget::new("message", Role::Status(urgency), text).at(layout.message, 20.0 * layout.unit)
}

pub fn code_widget(code: String, layout: &Layout) -> Widget {
    let widget = Widget::new("code", Role::Code, "LEVEL CODE")
        .with_value(code)
        .doing(Action::Intent(Intent::Copy));
    Widget { note: "COPY CODE".to_owned(), ..widget.at(layout.code, 16.0 * layout.unit) }
}
