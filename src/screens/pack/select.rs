//! A pack's levels as small boards, a chapter at a time.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{editor_button, medal_widget, progress};
use crate::input::Intent;
use crate::scene::{Rect, Scene};
use crate::screens::rows::{self, show};
use crate::screens::{Action, Context, Screen, Widget, editor, game, title};
use crate::store::pack::{Pack, Source};
use crate::ui::{BODY, Role};
use crate::view::{self, Placement};

const ON_A_PAGE: usize = 8;
/// The most pages that have a button at once.
const MOST_TABS: usize = 8;

pub struct LevelSelect {
    pack: Arc<Pack>,
    pages: Vec<Range<usize>>,
    page: usize,
    /// The level that has the focus first.
    suggested: usize,
    is_over_a_game: bool,
    /// The level that waits under this screen, with its moves.
    in_play: Option<usize>,
}

struct Layout {
    unit: f32,
    heading: Rect,
    progress: Rect,
    cells: [Rect; ON_A_PAGE],
    tabs: Rect,
    back: Rect,
}

impl Layout {
    fn new(context: &Context) -> Layout {
        let viewport = context.viewport();
        let window = viewport.window;
        let least_size = if viewport.is_wide() { vec2(860.0, 560.0) } else { vec2(560.0, 860.0) };
        let unit = viewport.unit.min((window.size() / least_size).min_element());
        let width = window.width().min(1300.0 * unit) - 32.0 * unit;
        let mut rest = Rect::around(window.center(), vec2(width, window.height() - 20.0 * unit));
        let (heading, progress) = (rest.cut_top(48.0 * unit), rest.cut_top(30.0 * unit));
        let mut tabs = rest.cut_bottom(46.0 * unit);
        let back = tabs.cut_left((210.0 * unit).min(width * 0.3)).inset(Vec2::splat(3.0 * unit));
        if viewport.is_wide() {
            tabs.cut_right(back.width());
        }
        rest.cut_bottom(6.0 * unit);

        let cell_for =
            |columns: usize| rest.size() / vec2(columns as f32, ON_A_PAGE.div_ceil(columns) as f32);
        let side = |columns: &usize| cell_for(*columns).min_element();
        let columns = [2, 3, 4].into_iter().max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(4);
        let cells = std::array::from_fn(|index| {
            let (size, slot) =
                (cell_for(columns), vec2((index % columns) as f32, (index / columns) as f32));
            let cell =
                Rect::around(rest.min + (slot + 0.5) * size, size.with_y(size.y.min(size.x * 1.1)));
            cell.inset(Vec2::splat(4.0 * unit))
        });
        Layout { unit, heading, progress, cells, tabs, back }
    }

    /// A cell's board, and the line under it.
    fn split(&self, mut cell: Rect) -> (Rect, Rect) {
        let line = cell.cut_bottom((40.0 * self.unit).min(cell.height() * 0.24));
        (
            cell.inset(vec2(12.0, 6.0) * self.unit),
            line.inset(vec2(10.0 * self.unit, line.height() * 0.1)),
        )
    }
}

impl LevelSelect {
    /// At the next level to play.
    pub fn new(pack: Arc<Pack>, context: &Context) -> LevelSelect {
        LevelSelect { is_over_a_game: false, ..LevelSelect::over_a_game(pack, None, None, context) }
    }

    /// At the level at `place`.
    pub fn over_a_game(
        pack: Arc<Pack>,
        place: Option<usize>,
        in_play: Option<usize>,
        context: &Context,
    ) -> LevelSelect {
        let suggested = place.or_else(|| pack.next_to_play(context.files.records())).unwrap_or(0);
        let pages = pack.pages(ON_A_PAGE);
        let page = pages.iter().position(|page| page.contains(&suggested)).unwrap_or(0);
        LevelSelect { pack, pages, page, suggested, is_over_a_game: true, in_play }
    }

    fn shown(&self) -> Range<usize> {
        self.pages[self.page].clone()
    }

    fn level(&self, place: usize, cell: Rect, layout: &Layout, context: &Context) -> Widget {
        let (number, size) = (place + 1, BODY * layout.unit);
        let name = match self.pack.deals[place].title() {
            Some(title) => format!("{number}  {}", rows::shortened(title, 26)),
            None => format!("Level {number}"),
        };
        let (_, mut line) = layout.split(cell);
        let mut children = Vec::new();
        if let Some(medal) = self.pack.medal(place, context.files.records()) {
            // Beside the name, however long that is.
            let side = line.height();
            let width =
                (context.viewport().width_of(&name, size) + 1.3 * side + 2.0).min(line.width());
            line = Rect::around(line.center(), vec2(width, side));
            children.push(
                medal_widget(format!("medal-{number}"), medal)
                    .at(line.cut_right(side), side * 0.55),
            );
            line.cut_right(side * 0.3);
        }
        children.push(Widget::new(format!("name-{number}"), Role::Text, &name).at(line, size));
        let pack = self.pack.clone();
        let play = match self.in_play == Some(place) {
            true => rows::close(),
            false => show(move |context| game::pack(pack.clone(), place, context)),
        };
        Widget {
            children,
            ..Widget::new(format!("level-{number}"), Role::Tile, name).doing(play).at(cell, size)
        }
    }

    fn tabs(&self, layout: &Layout, context: &Context) -> Vec<Widget> {
        if self.pages.len() < 2 {
            return Vec::new();
        }
        let first =
            self.page.saturating_sub(MOST_TABS / 2).min(self.pages.len().saturating_sub(MOST_TABS));
        let turn = |id: &str, glyph, by| {
            let icon = Widget::new(id, Role::Icon, format!("{id} page")).with_value(glyph);
            icon.doing(Action::Intent(Intent::Turn(by)))
        };
        let mut tabs = vec![turn("previous", "‹", -1)];
        for (index, page) in self.pages.iter().enumerate().skip(first).take(MOST_TABS) {
            let is_done =
                page.clone().all(|place| self.pack.medal(place, context.files.records()).is_some());
            let label = format!("{}{}", index + 1, if is_done { " ✓" } else { "" });
            let tab = Widget::new(format!("page-{}", index + 1), Role::Choice, &label).called(
                format!("Page {label}, {}", self.pack.chapter(page.start).unwrap_or("levels")),
            );
            tabs.push(
                tab.doing(Action::Intent(Intent::Choose(index))).selected(index == self.page),
            );
        }
        tabs.push(turn("next", "›", 1));
        let count = tabs.len();
        let width = layout.tabs.width().min(66.0 * layout.unit * count as f32);
        let strip = Rect::around(layout.tabs.center(), vec2(width, layout.tabs.height()));
        let place = |(index, tab): (usize, Widget)| {
            tab.at(
                strip.column(index, count).inset(Vec2::splat(3.0 * layout.unit)),
                BODY * layout.unit,
            )
        };
        tabs.into_iter().enumerate().map(place).collect()
    }
}

impl Screen for LevelSelect {
    fn widgets(&self, context: &Context) -> Widget {
        let layout = Layout::new(context);
        let (size, name) =
            (BODY * layout.unit, rows::shortened(&self.pack.name(context.data_folder()), 30));
        let heading = match self.pack.chapter(self.shown().start) {
            Some(chapter) => format!("{name}: {}", rows::shortened(chapter, 40)),
            None => name,
        };
        let mut widgets = vec![
            Widget::new("heading", Role::Heading, heading).at(layout.heading, 1.7 * size),
            Widget::new("progress", Role::Caption, progress(&self.pack, context))
                .at(layout.progress, size),
        ];
        for (place, cell) in self.shown().zip(layout.cells) {
            widgets.push(self.level(place, cell, &layout, context));
        }
        let back = match self.is_over_a_game {
            true => rows::back(),
            false => editor_button(&self.pack).unwrap_or_else(rows::title_screen),
        };
        widgets.push(back.at(layout.back, size));
        widgets.extend(self.tabs(&layout, context));
        Widget::group("level-select", context.viewport().window, widgets)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let (layout, preferences) = (Layout::new(context), context.preferences());
        for (deal, cell) in self.pack.deals[self.shown()].iter().zip(layout.cells) {
            let tray = view::editor::tray(&deal.level);
            let place = Placement::new(tray, layout.split(cell).0, &preferences.style);
            view::still::draw_level(scene, &preferences, place, &deal.level);
        }
    }

    fn first_focus(&self, _: &Context) -> Option<String> {
        Some(format!("level-{}", self.suggested + 1))
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let last = self.pages.len() - 1;
        match *intent {
            Intent::Turn(by) | Intent::Scroll(by) => {
                self.page = self.page.saturating_add_signed(by.signum() as isize).min(last)
            }
            Intent::Choose(page) if page <= last => self.page = page,
            Intent::Menu | Intent::Levels if self.is_over_a_game => context.effects.close(),
            Intent::Menu if self.pack.source == Source::Editor => {
                context.effects.show(editor::open)
            }
            Intent::Menu => context.effects.show(title::open),
            _ => return false,
        }
        true
    }

    fn activity(&self) -> &'static str {
        "showing the level select"
    }
}
