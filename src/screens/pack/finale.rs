//! The ending of a pack.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{medal_widget, select_button};
use crate::input::Intent;
use crate::rules::{Game, Mode};
use crate::scene::{Rect, Scene};
use crate::screens::results::RoundsMenu;
use crate::screens::rows::{self, open};
use crate::screens::{Context, Screen, Wake, Widget, title};
use crate::session::{Medal, Run, Session, share};
use crate::store::pack::{Pack, Source};
use crate::ui::{Align, BODY, Role, Urgency};
use crate::view::finale;

const METALS: [Medal; 3] = [Medal::Gold, Medal::Silver, Medal::Bronze];

pub struct Finale {
    pack: Arc<Pack>,
    /// The levels that led here.
    run: Rc<Run>,
    can_take_back: bool,
    /// How many levels have gold, silver and bronze, and how many no medal.
    counts: [usize; METALS.len()],
    lacking: usize,
    age: f32,
}

struct Layout {
    unit: f32,
    heading: Rect,
    board: Rect,
    medals: Rect,
    words: Rect,
    buttons: Rect,
}

impl Layout {
    fn new(context: &Context) -> Layout {
        let viewport = context.viewport();
        let window = viewport.window;
        let unit = viewport.unit.min((window.size() / vec2(620.0, 600.0)).min_element());
        let size = (window.size() - 30.0 * unit).min(vec2(900.0, 860.0) * unit);
        let mut board = Rect::around(window.center(), size);
        let heading = board.cut_top(80.0 * unit);
        let (buttons, words) = (board.cut_bottom(52.0 * unit), board.cut_bottom(74.0 * unit));
        let medals = board.cut_bottom(56.0 * unit);
        let medals = Rect::around(medals.center(), vec2(520.0, 40.0) * unit);
        Layout { unit, heading, board, medals, words, buttons }
    }
}

impl Finale {
    pub fn new<G: Game>(pack: Arc<Pack>, session: &Session<G>, context: &Context) -> Finale {
        let medals: Vec<_> =
            pack.places().map(|place| pack.medal(place, context.files.records())).collect();
        let count = |wanted: Option<Medal>| medals.iter().filter(|&&medal| medal == wanted).count();
        let (counts, lacking) = (METALS.map(|medal| count(Some(medal))), count(None));
        let (run, can_take_back) = (Rc::new(session.run().clone()), session.can_take_back());
        Finale { pack, run, can_take_back, counts, lacking, age: 0.0 }
    }

    fn words(&self) -> String {
        let home = match self.pack.source {
            Source::Journey => "The robot is home. Thank you for playing! ",
            Source::File(_) | Source::Text | Source::Editor => "",
        };
        let [_, silver, bronze] = self.counts;
        match (self.lacking as u64, (silver + bronze) as u64) {
            (0, 0) => format!("{home}Every level is gold: nobody can do better."),
            (0, left) => {
                format!("{home}Gold is still to be won in {}.", share::counted(left, "level"))
            }
            (left, _) => format!("{home}A medal still waits in {}.", share::counted(left, "level")),
        }
    }

    fn medals(&self, layout: &Layout) -> Vec<Widget> {
        let mut widgets = Vec::new();
        for (index, (medal, count)) in METALS.into_iter().zip(self.counts).enumerate() {
            let mut cell = layout.medals.column(index, 3);
            let side = cell.height();
            widgets.push(
                medal_widget(medal.name().to_owned(), medal).at(cell.cut_left(side), side * 0.55),
            );
            cell.cut_left(side * 0.25);
            let label = Widget::new(
                format!("{}-count", medal.name()),
                Role::Text,
                format!("{count} {}", medal.name()),
            );
            widgets.push(label.at(cell, 1.2 * BODY * layout.unit).aligned(Align::Left));
        }
        widgets
    }
}

impl Screen for Finale {
    fn widgets(&self, context: &Context) -> Widget {
        let layout = Layout::new(context);
        let (size, name) =
            (BODY * layout.unit, rows::shortened(&self.pack.name(context.data_folder()), 30));
        let heading = match self.lacking == 0 {
            true => format!("{name} complete!"),
            false => format!("The end of the {name}"),
        };
        let mut widgets = vec![
            Widget::new("heading", Role::Heading, heading).at(layout.heading, 3.0 * size),
            Widget::new("words", Role::Status(Urgency::Quiet), self.words())
                .at(layout.words, 1.1 * size),
        ];
        widgets.extend(self.medals(&layout));
        let (run, pack) = (self.run.clone(), self.pack.clone());
        let rounds = open(move |_| RoundsMenu::new(&run, &pack));
        let buttons = [
            select_button(&self.pack),
            Widget::button("rounds", "Review", rounds),
            rows::play(Mode::Stickochet),
            rows::title_screen(),
        ];
        let count = buttons.len();
        for (index, button) in buttons.into_iter().enumerate() {
            widgets.push(button.at(
                layout.buttons.column(index, count).inset(Vec2::splat(4.0 * layout.unit)),
                size,
            ));
        }
        Widget::group("finale", context.viewport().window, widgets)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        finale::draw(scene, &context.preferences(), Layout::new(context).board, self.age);
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match intent {
            Intent::Menu => context.effects.show(title::open),
            Intent::Undo if self.can_take_back => {
                context.effects.close();
                context.effects.pass_down(Intent::Undo);
            }
            _ => return false,
        }
        true
    }

    fn advance(&mut self, seconds: f64, _: &mut Context) {
        self.age += seconds as f32;
    }

    fn wake(&self, context: &Context) -> Wake {
        let is_dancing = self.age < finale::SECONDS && !context.settings().reduced_motion;
        if is_dancing { Wake::NextFrame } else { Wake::Never }
    }

    fn activity(&self) -> &'static str {
        "showing an ending"
    }
}
