//! Adds a blank or a generated level, of the present one's size and goop.

use super::{edit, editor};
use crate::editor::Edit;
use crate::rules::stickochet::{Brush, Cell, Level, Stickochet};
use crate::rules::{Difficulty, Keys, LevelRequest, Mode, Options, Pos};
use crate::screens::rows::{self, action};
use crate::screens::{Context, Screen, Widget};
use crate::session::Deal;
use crate::store::level_list::LevelList;
use crate::ui::Menu;

pub struct NewLevelMenu;

impl Screen for NewLevelMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let size = options(context).size;
        let mut rows =
            vec![Widget::button("blank", "Blank", action(|context| add(blank(context), context)))];
        for difficulty in Difficulty::ALL {
            let name = difficulty.name();
            let generate = action(move |context| add(generated(difficulty, context), context));
            rows.push(Widget::button(name, format!("Generated, {name} {size}×{size}"), generate));
        }
        rows.push(rows::back());
        Menu::new("new-level", "Add a level", rows).lay_out(&context.viewport())
    }
}

fn add(deal: Deal<Stickochet>, context: &mut Context) {
    let mut levels = LevelList::default();
    levels.push(&deal);
    edit(Edit::Add(levels), context);
    context.effects.close_menus();
}

fn blank(context: &Context) -> Deal<Stickochet> {
    let present = editor(context).level();
    let (width, height) = (present.width.max(2), present.height.max(2));
    let floor = Level::empty(width, height, Pos(0, 0), present.melts());
    let level = floor.painted(Pos(width as i8 - 1, height as i8 - 1), Brush::Cell(Cell::Goal));
    Deal::custom(level.expect("bare floor is within every limit"), Keys::PLAIN)
}

/// The nearest that the generator has.
fn options(context: &Context) -> Options {
    let (level, (least, most)) = (editor(context).level(), Mode::Stickochet.sizes().into_inner());
    let size = level.width.max(level.height).clamp(least, most);
    Options { size, melting_goop: level.melts(), ..Mode::Stickochet.default_options() }
}

fn generated(difficulty: Difficulty, context: &mut Context) -> Deal<Stickochet> {
    let request = LevelRequest::first(difficulty, options(context));
    let round = editor(context).levels().count() as u64;
    Deal::generate(&request, context.fresh_seed(), round)
}
