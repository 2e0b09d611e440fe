//! The level editor's screen.

mod board_menu;
pub mod messages;
mod new_level;
mod pack_menu;
mod rename;

pub use board_menu::BoardMenu;
pub use pack_menu::PackMenu;

use glam::{Vec2, vec2};

use super::hud::layout::{Layout, Parts};
use super::hud::{StatusLine, code_widget, heading_widget, message_widget};
use super::pause::Pause;
use super::rows::{key_hint, open as open_menu, shortcut};
use super::{Action, Context, Screen, Wake, Widget, game, pack, route, speech, title, words};
use crate::editor::{Edit, Editor};
use crate::input::{Dragging, Intent, KeyContext, Stroke};
use crate::rules::Dir;
use crate::rules::stickochet::{Brush, Cell, Level};
use crate::scene::{Rect, Scene};
use crate::session::share;
use crate::store::level_file::LevelFile;
use crate::store::pack::Source;
use crate::store::setting_values::{SettingValue, cycled};
use crate::ui::{Align, BODY, Role, Theme, Urgency, arrange_shortcuts};
use crate::view::{self, Placement};
use rename::Rename;

const BRUSH_NAMES: [&str; Brush::ALL.len()] = ["floor", "wall", "goop", "star", "heart", "robot"];
const ERASER: Brush = Brush::Cell(Cell::Floor);
/// A longer solution is cut short in the message.
const MOST_ARROWS: usize = 60;
/// A quick drag reports few places, and must still paint the tiles between them.
const STROKE_STEPS: u32 = 24;

/// Its work is the context's, which keeps it while other screens are shown.
struct EditorScreen {
    /// The level that was last noted as looked up.
    noted: Option<Level>,
}

/// With the file that was open before, or else the player's own collection.
pub fn open(context: &mut Context) -> Box<dyn Screen> {
    if context.editor.is_none() {
        match Editor::open(None, context.data_folder()) {
            Ok(editor) => context.editor = Some(editor),
            Err(error) => {
                context.effects.warn(error);
                return title::open(context);
            }
        }
    }
    Box::new(EditorScreen { noted: None })
}

fn editor(context: &Context) -> &Editor {
    context.editor.as_ref().expect("it is open while its screen is")
}

fn edit(edit: Edit, context: &mut Context) {
    if let Some(editor) = &mut context.editor {
        editor.edit(edit);
    }
}

fn layout(context: &Context) -> (Layout, Placement) {
    let (tray, style) = (view::editor::tray(editor(context).level()), context.preferences().style);
    let layout = Layout::new(
        &context.viewport(),
        tray.outline(&style),
        Parts { has_palette: true, has_heading: true },
    );
    let place = Placement::new(tray, layout.board, &style);
    (layout, place)
}

impl Screen for EditorScreen {
    fn widgets(&self, context: &Context) -> Widget {
        let (editor, (layout, _), viewport) =
            (editor(context), layout(context), context.viewport());
        let key = |id, label, intent| shortcut(id, label, intent, KeyContext::Editor, context);
        let shortcuts = vec![
            key_hint(&context.key_for(&Intent::Confirm, KeyContext::Editor), "paint"),
            key_hint(if context.window().uses_pad { "LB RB" } else { "" }, "brush"),
            key("undo", "undo", Intent::Undo),
            key("redo", "redo", Intent::Redo),
            key("test", "test", Intent::Test),
            key("harder", "harder", Intent::Harder),
            key("save", "save", Intent::Save),
            key("menu", "menu", Intent::Menu),
        ];
        let mut widgets = vec![board(context), brushes(editor, &layout, context)];
        widgets.extend(layout.place_figures(figures(editor)));
        widgets.extend([
            controls(editor, &layout),
            code_widget(editor.deal().code(), &layout),
            title_widget(editor, &layout, context),
            message_widget(message(editor, context), &layout),
            arrange_shortcuts(shortcuts, layout.shortcuts, BODY * layout.unit, &viewport),
        ]);
        Widget::group("editor-screen", viewport.window, widgets)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let (editor, (layout, place), preferences) =
            (editor(context), layout(context), context.preferences());
        let ink = Theme::new(preferences.style.inks, preferences.high_contrast).text;
        view::editor::draw_level(scene, &preferences, place, editor.level(), editor.assessment());
        if let Some(assessment) = editor.assessment() {
            let moves = assessment.solution.as_deref().unwrap_or_default();
            route::draw(scene, context, (place, 0.0), route::legs(&assessment.route, moves));
        }
        view::editor::draw_cursor(scene, &preferences, place, editor.cursor(), ink);
        for (index, brush) in Brush::ALL.into_iter().enumerate() {
            let (_, icon) = brush_rects(index, &layout);
            view::editor::draw_brush(scene, &preferences, icon, brush, editor.level().melts());
        }
    }

    fn key_context(&self) -> KeyContext {
        KeyContext::Editor
    }

    fn first_focus(&self, context: &Context) -> Option<String> {
        Some(speech::cell_id(editor(context).cursor()))
    }

    fn dragging(&self, _: &Context) -> Dragging {
        Dragging::Paints
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let (_, place) = layout(context);
        let Some(editor) = &mut context.editor else { return false };
        let paint = |brush| Edit::Paint { tile: editor.cursor(), brush, continues: false };
        match *intent {
            Intent::Move(dir) => editor.move_cursor(editor.cursor().step(dir)),
            Intent::Aim(pixel) => {
                editor.move_cursor(place.tile_at(pixel).unwrap_or(editor.cursor()))
            }
            Intent::Choose(index) => {
                editor.choose(Brush::ALL.get(index).copied().unwrap_or(editor.brush()))
            }
            Intent::Scroll(by) => editor.choose(cycled(&Brush::ALL, &editor.brush(), by)),
            Intent::Confirm => editor.edit(paint(editor.brush())),
            Intent::Erase => editor.edit(paint(ERASER)),
            Intent::Stroke(stroke) => paint_along(stroke, place, editor),
            Intent::Resize(dir) => editor.edit(Edit::Resize(dir)),
            Intent::ToggleMelting => editor.edit(Edit::ToggleMelting),
            Intent::Harder => editor.edit(Edit::Harder),
            Intent::Undo => editor.edit(Edit::Undo),
            Intent::Redo => editor.edit(Edit::Redo),
            Intent::Turn(by) => editor.edit(Edit::Turn(by)),
            Intent::MoveLevel(by) => editor.edit(Edit::Move(by)),
            Intent::Rename => {
                context.effects.open(Rename(editor.deal().title().unwrap_or_default().to_owned()))
            }
            Intent::PlayPack => {
                let file = LevelFile::parse(&editor.levels().as_text(), "The pack");
                game::show_levels(file, Source::Editor, pack::browse, context);
            }
            Intent::CopyAll => {
                let text = editor.levels().as_text();
                context.copy_levels("the whole pack", text);
            }
            Intent::NewLevel => editor.edit(Edit::NewLevel),
            Intent::RemoveLevel => editor.edit(Edit::ToggleRemoved),
            Intent::Save => editor.edit(Edit::Save),
            Intent::Import(ref source) => match game::read_levels(source) {
                Ok(file) if !file.levels.is_empty() => editor.edit(Edit::Add(file.levels)),
                // Drunk Sim's levels are played, and a mistake is told, as on any screen.
                _ => return false,
            },
            Intent::Copy => {
                let code = editor.deal().code();
                context.copy_code(Some(code));
            }
            Intent::Test => {
                let deal = editor.deal().clone();
                context.effects.show(|context| game::test(deal, context));
            }
            Intent::Menu => context.effects.open(Pause::Editor),
            _ => return false,
        }
        if matches!(intent, Intent::Choose(_) | Intent::Scroll(_)) {
            let name = brush_name(context);
            context.effects.say(|| Some(name));
        }
        true
    }

    fn advance(&mut self, _: f64, context: &mut Context) {
        let deal = editor(context).deal();
        if self.noted.as_ref() != Some(&deal.level) {
            self.noted = Some(deal.level.clone());
            context.files.note_looked_up(deal.identity());
        }
    }

    fn wake(&self, context: &Context) -> Wake {
        if editor(context).is_busy() { Wake::NextFrame } else { Wake::Never }
    }

    fn activity(&self) -> &'static str {
        "editing"
    }
}

fn brush_name(context: &Context) -> String {
    let index = Brush::ALL.iter().position(|&brush| brush == editor(context).brush());
    format!("Brush: {}.", BRUSH_NAMES[index.unwrap_or(0)])
}

fn paint_along(stroke: Stroke, place: Placement, editor: &mut Editor) {
    let brush = if stroke.erases { ERASER } else { editor.brush() };
    if stroke.is_first {
        editor.edit(Edit::EndStroke);
    }
    let pixels = (1..=STROKE_STEPS)
        .map(|step| stroke.from.lerp(stroke.to, step as f32 / STROKE_STEPS as f32));
    let mut tiles: Vec<_> = pixels.filter_map(|pixel| place.tile_at(pixel)).collect();
    tiles.dedup();
    for tile in tiles {
        editor.move_cursor(tile);
        editor.edit(Edit::Paint { tile, brush, continues: true });
    }
}

fn board(context: &Context) -> Widget {
    let (level, (layout, place)) = (editor(context).level(), layout(context));
    let mut board = Widget::new("board", Role::Board, "Level").at(layout.board, 0.0);
    if context.has_reader() {
        let describe = |tile| speech::describe_cell(level, tile, false, level.robot);
        board.children = speech::grid((level.width, level.height), place, describe);
    }
    board
}

fn figures(editor: &Editor) -> [Widget; 3] {
    let (level, levels) = (editor.level(), editor.levels());
    let par = match editor.assessment().map(|assessment| &assessment.solution) {
        None => "…".to_owned(),
        Some(None) => "none".to_owned(),
        Some(Some(moves)) => moves.len().to_string(),
    };
    let solved = editor.assessment().filter(|assessment| assessment.solution.is_some());
    let forks = solved
        .map_or_default(|solved| format!("with {}", share::counted(solved.forks.into(), "fork")));
    let state = if editor.is_saving() {
        "saving…"
    } else if levels.is_current_unsaved() {
        "unsaved"
    } else {
        ""
    };
    [
        Widget::figure("par", "PAR", par, forks),
        Widget::figure(
            "level",
            "LEVEL",
            format!("{}/{}", levels.current() + 1, levels.count()),
            state,
        ),
        Widget::figure("size", "SIZE", format!("{}×{}", level.width, level.height), ""),
    ]
}

fn title_widget(editor: &Editor, layout: &Layout, context: &Context) -> Widget {
    let key = context.shortcut_for(&Intent::Rename, KeyContext::Editor);
    let advice = key.map_or_default(|key| format!(" ({key} names it)"));
    let widget = match editor.deal().title() {
        Some(title) => heading_widget(title, layout),
        None => {
            Widget { role: Role::Caption, ..heading_widget(&format!("Untitled{advice}"), layout) }
        }
    };
    widget.doing(Action::Intent(Intent::Rename))
}

fn message(editor: &Editor, context: &Context) -> StatusLine {
    if editor.levels().is_current_removed() {
        let key = context.shortcut_for(&Intent::RemoveLevel, KeyContext::Editor);
        let key = key.unwrap_or_else(|| "The pack's menu".to_owned());
        return (
            Urgency::Alarm,
            format!("Saving will remove this level, its title and its note. {key} keeps it."),
        );
    }
    if editor.is_searching() {
        return (Urgency::Quiet, "Trying every change…".to_owned());
    }
    let Some(assessment) = editor.assessment() else {
        return (Urgency::Quiet, "Solving…".to_owned());
    };
    let Some(moves) = &assessment.solution else {
        return (Urgency::Alarm, format!("No par: {}.", assessment.obstacle(editor.level())));
    };
    let arrows: Vec<&str> = moves.iter().take(MOST_ARROWS).map(|&dir| words::arrow(dir)).collect();
    let more = if moves.len() > MOST_ARROWS { " …" } else { "" };
    (Urgency::Quiet, format!("Shortest: {}{more}", arrows.join(" ")))
}

/// A brush's button, and its picture: in a column, or in a row where the palette lies flat.
fn brush_rects(index: usize, layout: &Layout) -> (Rect, Rect) {
    let (mut palette, count) = (layout.palette, Brush::ALL.len());
    if palette.width() > 3.0 * palette.height() {
        let button = palette.column(index, count);
        let side = button.width().min(button.height() * 0.66);
        return (
            button,
            Rect::around(vec2(button.center().x, button.min.y + side / 2.0), Vec2::splat(side)),
        );
    }
    let height = (palette.height() / count as f32).min(64.0 * layout.unit);
    palette.cut_top(height * index as f32);
    let mut row = palette.cut_top(height);
    let side = height.min(row.width() * 0.33);
    let button = row.cut_left(row.width().min(side + 140.0 * layout.unit));
    (button, Rect::new(button.min.x, button.min.y, side, height))
}

fn brushes(editor: &Editor, layout: &Layout, context: &Context) -> Widget {
    let choice = |(index, (brush, name)): (usize, (Brush, &str))| {
        let (button, icon) = brush_rects(index, layout);
        let align = if icon.max.y < button.max.y { Align::Center } else { Align::Left };
        let choice = Widget::new(
            format!("brush-{}", index + 1),
            Role::Choice,
            if context.window().uses_pad {
                name.to_owned()
            } else {
                format!("{}  {name}", index + 1)
            },
        )
        .doing(Action::Intent(Intent::Choose(index)))
        .selected(brush == editor.brush())
        .aligned(align)
        .at(button, BODY * layout.unit);
        Widget { children: vec![Widget::new("picture", Role::Board, name).at(icon, 0.0)], ..choice }
    };
    let choices = Brush::ALL.into_iter().zip(BRUSH_NAMES).enumerate().map(choice);
    Widget::group("brushes", layout.palette, choices.collect())
}

fn controls(editor: &Editor, layout: &Layout) -> Widget {
    let button = |id: &str, label: &str, intent| Widget::button(id, label, Action::Intent(intent));
    let resize = |name, dir| button(name, name, Intent::Resize(dir));
    let turn = |id: &str, glyph, by| {
        let icon = Widget::new(id, Role::Icon, format!("{id} level")).with_value(glyph);
        icon.doing(Action::Intent(Intent::Turn(by)))
    };
    let goop = format!("melting goop: {}", editor.level().melts().in_menu());
    let lines = [
        vec![resize("slimmer", Dir::Left), resize("wider", Dir::Right)],
        vec![resize("shorter", Dir::Up), resize("taller", Dir::Down)],
        vec![button("melting", &goop, Intent::ToggleMelting)],
        vec![
            turn("previous", "‹", -1),
            Widget::button("pack", "pack", open_menu(|_| PackMenu)),
            turn("next", "›", 1),
        ],
    ];
    let (mut room, mut widgets) = (layout.extra, Vec::new());
    let height = (room.height() / lines.len() as f32).min(48.0 * layout.unit);
    for buttons in lines {
        let mut line = room.cut_top(height);
        let share = |button: &Widget| if button.role == Role::Icon { 1.0 } else { 2.0 };
        let width = line.width() / buttons.iter().map(share).sum::<f32>();
        for button in buttons {
            let rect = line.cut_left(width * share(&button)).inset(Vec2::splat(height * 0.06));
            widgets.push(button.at(rect, 17.0 * layout.unit));
        }
    }
    Widget::group("controls", layout.extra, widgets)
}
