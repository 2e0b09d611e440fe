//! What each menu says and offers.

use jiff::civil::Date;

use super::runs::{Origin, Sitting};
use super::{App, Editor, Screen};
use crate::rules::stickochet::par_band;
use crate::rules::{Difficulty, Grade, Mode};
use crate::session::{RoundResult, daily, seconds};
use crate::store::bindings::{Control, KeyName};
use crate::view::menu::{Menu, Row};
use crate::view::{Action, Edit, Field, Page};

/// The most that fit a card.
const TABLE_ROWS: usize = 8;

fn back() -> Row {
    Row::new("Back", Action::Back)
}

fn open(label: &str, page: Page) -> Row {
    Row::new(label, Action::Open(page))
}

fn field(label: &str, value: impl ToString, field: Field) -> Row {
    Row::with_value(label, value, Action::Change(field, 1))
}

fn switch(label: &str, is_on: bool, of: Field) -> Row {
    field(label, if is_on { "on" } else { "off" }, of)
}

fn other(mode: Mode) -> Mode {
    Mode::ALL[(mode as usize + 1) % Mode::ALL.len()]
}

impl App {
    pub(super) fn menu(&self, page: Page) -> Menu {
        let sitting = match &self.screen {
            Screen::Game(sitting) => Some(sitting),
            _ => None,
        };
        match page {
            Page::Pause => self.pause_menu(sitting),
            Page::Options(mode) => self.options_menu(mode),
            Page::HowToPlay(mode) => self.how_to_play(mode),
            Page::Records(page) => self.records_menu(page),
            Page::Settings => self.settings_menu(),
            Page::Keys => self.keys_menu(),
            Page::Rebind(index) => {
                Menu::new("Press a key", vec![Row::with_value("Cancel", "Esc", Action::Back)])
                    .saying(format!("It becomes the key for “{}”.", Control::all()[index].title()))
            }
            Page::ConfirmNewRun => {
                let rows = vec![
                    Row::new("Keep this run", Action::Back),
                    Row::new("Start a new run", Action::StartOver),
                ];
                Menu::new("New run?", rows)
                    .saying("The score starts again from 0. Your records stay.")
            }
            Page::Unsaved => {
                let quit = |label, save| Row::new(label, Action::QuitEditor { save });
                let rows = vec![
                    quit("Save and quit", true),
                    quit("Discard and quit", false),
                    Row::new("Stay", Action::Back),
                ];
                Menu::new("Unsaved levels", rows)
                    .saying("The editor holds changes that are not saved.")
            }
            Page::Result => sitting.map(result_menu).unwrap_or_default(),
            Page::Daily(mode) => self.daily_menu(mode, sitting),
        }
    }

    fn pause_menu(&self, sitting: Option<&Sitting>) -> Menu {
        let mut rows = vec![Row::new("Resume", Action::Back)];
        if let Some(sitting) = sitting {
            let mode = sitting.stage.mode();
            rows.extend(match sitting.origin {
                Origin::Endless if sitting.stage.run().banked > 0 => {
                    Some(open("New run", Page::ConfirmNewRun))
                }
                Origin::Endless => Some(Row::new("New run", Action::StartOver)),
                Origin::List(_) => Some(Row::new("Start again", Action::StartOver)),
                Origin::Daily(_) | Origin::Test => None,
            });
            rows.extend([
                open("Difficulty and variants", Page::Options(mode)),
                Row::new(&format!("Play {}", other(mode).title()), Action::Play(other(mode))),
                open("How to play", Page::HowToPlay(mode)),
                open("Records", Page::Records(0)),
            ]);
        }
        let is_editing = matches!(self.screen, Screen::Editor);
        let editing = [("Save", Edit::Save), ("Remove this level, or bring it back", Edit::Remove)];
        rows.extend(
            editing
                .into_iter()
                .filter(|_| is_editing)
                .map(|(label, edit)| Row::new(label, Action::Edit(edit))),
        );
        rows.extend([
            open("Settings", Page::Settings),
            Row::new("Title screen", Action::Title),
            Row::new("Quit", Action::Quit),
        ]);
        if !is_editing {
            return Menu::new("Paused", rows);
        }
        Menu::new("Editor", rows).saying(self.editor.as_ref().map(Editor::file_name).unwrap_or_default())
            .saying("Arrows move, 1 to 6 choose a brush, Space paints and Delete erases; or drag with either mouse button.")
            .saying("Shift with an arrow resizes, G makes goop melt, N adds a level, Shift-Delete removes one, and Page Up and Page Down turn to the others.")
    }

    fn options_menu(&self, mode: Mode) -> Menu {
        let options = self.chosen[mode as usize];
        let mut rows = vec![
            field(
                "Difficulty",
                options.difficulty.map_or("ramp", Difficulty::name),
                Field::Difficulty(mode),
            ),
            field("Board size", format!("{0}×{0}", options.size), Field::Size(mode)),
        ];
        if mode.has_variants() {
            rows.push(switch("Melting goop", options.melting_goop, Field::MeltingGoop(mode)));
            rows.push(switch("Scrambled keys", options.scrambled, Field::Scrambled(mode)));
        }
        rows.extend([Row::new("Play", Action::Play(mode)), back()]);
        let about = match (mode, options.difficulty) {
            (_, None) => "Starts easy, rises as you clear, eases if you give up.".to_owned(),
            (Mode::Stickochet, Some(difficulty)) => {
                match par_band(options.size, difficulty).into_inner() {
                    (least, _) if difficulty == Difficulty::Expert => {
                        format!("Levels take {least} moves or more.")
                    }
                    (least, most) => format!("Levels take {least} to {most} moves."),
                }
            }
            (Mode::DrunkSim, Some(difficulty)) => [
                "Keys are only turned or mirrored, and stay on show.",
                "Any scramble, any path.",
                "No key keeps its meaning, and paths are long.",
                "The lights go out: walk the path from memory.",
            ][difficulty as usize]
                .to_owned(),
        };
        Menu::new(mode.title(), rows)
            .saying(about)
            .saying("Each choice keeps its own run and records.")
    }

    fn how_to_play(&self, mode: Mode) -> Menu {
        let key = |control| self.key_for(control);
        let mut rows = vec![
            back(),
            open(&format!("How to play {}", other(mode).title()), Page::HowToPlay(other(mode))),
        ];
        let paragraphs = match mode {
            Mode::Stickochet => {
                rows.insert(1, Row::new("Try the warm-up", Action::WarmUp));
                [
                    "Press an arrow key, click or swipe, and the robot slides until it meets a wall, the edge or goop.".to_owned(),
                    "Stars and the heart count only when you stop on them. Take the stars first: the heart ends the round.".to_owned(),
                    "Par is the fewest moves that take every star. Match it with no hint for a perfect; undoing is free.".to_owned(),
                    format!(
                        "{} undoes, {} redoes, {} resets, {} gives a hint and {} gives up.",
                        key(Control::Undo), key(Control::Redo), key(Control::Reset), key(Control::Hint), key(Control::GiveUp)
                    ),
                ]
            }
            Mode::DrunkSim => [
                "Each round scrambles the arrow keys. Clicks and swipes are scrambled too.".to_owned(),
                format!("First you practise where nobody can fall. {} ends practice early.", key(Control::EndPractice)),
                "Then walk the path to the star with the same keys. Black is a fall, and so is cutting across a gap.".to_owned(),
                format!("A star scores one, and no wasted step is a perfect. A fall costs only your streak, as does giving up with {}.", key(Control::GiveUp)),
            ],
        };
        let sharing = "Ctrl-C copies a level's code for a friend, and Ctrl-V plays one.";
        Menu { paragraphs: paragraphs.into(), ..Menu::new(mode.title(), rows) }.saying(sharing)
    }

    fn records_menu(&self, page: usize) -> Menu {
        let mut tallies: Vec<_> = self.player.book.records.tallies.values().collect();
        tallies.sort_by_key(|tally| (tally.mode, tally.options, tally.key_diagram));
        let pages = tallies.len().div_ceil(TABLE_ROWS);
        let more = (pages > 1).then(|| {
            open(&format!("More ({} of {pages})", page + 1), Page::Records((page + 1) % pages))
        });
        let mut menu = Menu::new("Records", more.into_iter().chain([back()]).collect());
        if tallies.is_empty() {
            return menu.saying("Finish a round, and your records start here.");
        }
        menu.table.push(["Game", "Best", "Streak", "Perfects", "Rounds"].map(String::from).into());
        for tally in tallies.iter().skip(page * TABLE_ROWS).take(TABLE_ROWS) {
            let aid = if tally.key_diagram { ", key diagram" } else { "" };
            let name = format!("{} {}{aid}", tally.mode.title(), tally.options.words().join(" "));
            let figures = [tally.best_score, tally.best_streak, tally.perfects, tally.rounds];
            menu.table
                .push([name].into_iter().chain(figures.map(|figure| figure.to_string())).collect());
        }
        menu
    }

    fn settings_menu(&self) -> Menu {
        let settings = self.settings();
        let muted = if self.is_muted { ", muted" } else { "" };
        let rows = vec![
            field("Look", &self.look, Field::Look),
            field("Volume", format!("{}%{muted}", settings.volume.0), Field::Volume),
            switch("Full screen", settings.fullscreen, Field::Fullscreen),
            switch("Vsync", settings.vsync, Field::Vsync),
            field(
                "Practice time",
                format!("{} s", settings.practice_seconds.0),
                Field::PracticeTime,
            ),
            switch("Key diagram in play", settings.key_diagram, Field::KeyDiagram),
            switch("Reduced motion", settings.reduced_motion, Field::ReducedMotion),
            switch("High contrast", settings.high_contrast, Field::HighContrast),
            field("Text size", format!("{}%", settings.text_size.0), Field::TextSize),
            open("Keys", Page::Keys),
            back(),
        ];
        Menu::new("Settings", rows)
    }

    fn keys_menu(&self) -> Menu {
        let row = |(index, control): (usize, Control)| {
            let keys: Vec<&str> =
                self.settings().keys.keys(control).iter().map(KeyName::as_str).collect();
            Row::with_value(&control.title(), keys.join(", "), Action::Open(Page::Rebind(index)))
        };
        let rows = Control::all().into_iter().enumerate().map(row);
        Menu::new(
            "Keys",
            rows.chain([Row::new("Restore the defaults", Action::ResetKeys), back()]).collect(),
        )
    }

    /// The day whose result is on show. Midnight may have passed since.
    pub(super) fn daily_date(&self, mode: Mode) -> Date {
        let today = self.launch.today();
        match &self.screen {
            Screen::Game(Sitting { origin: Origin::Daily(date), .. }) => *date,
            _ => self.player.book.records.last_daily(mode, today).unwrap_or(today),
        }
    }

    fn daily_menu(&self, mode: Mode, sitting: Option<&Sitting>) -> Menu {
        let date = self.daily_date(mode);
        let recorded = self.player.book.records.daily(mode, date);
        let played = sitting.map(|sitting| &sitting.stage.run().results[..]);
        let shown = recorded.or(played).unwrap_or_default();
        let mut rows = vec![
            Row::new("Play it again, for fun", Action::Daily(mode)),
            Row::new("Title screen", Action::Title),
        ];
        if recorded.is_some() {
            rows.insert(0, Row::new("Copy the result", Action::CopyResult(mode)));
        }
        let mut menu = Menu::new(&format!("{} {date}", mode.title()), rows)
            .saying(daily::summary(mode, shown));
        if recorded.is_none() {
            menu = menu.saying("An attempt with --seed or --moves is not recorded.");
        } else if let Some(again) = played.filter(|&again| again != shown) {
            menu = menu.saying(format!(
                "That first attempt stands. This time: {}",
                daily::summary(mode, again)
            ));
        }
        menu.table = results_table(shown);
        menu
    }
}

fn result_menu(sitting: &Sitting) -> Menu {
    let (mode, results) = (sitting.stage.mode(), &sitting.stage.run().results);
    let rows = vec![
        Row::new("Play again", Action::StartOver),
        Row::new(&format!("Play {}", mode.title()), Action::Play(mode)),
        Row::new("Title screen", Action::Title),
    ];
    let mut menu = Menu::new("Finished", rows).saying(daily::summary(mode, results));
    if results.len() <= TABLE_ROWS {
        menu.table = results_table(results);
    }
    menu
}

fn results_table(results: &[RoundResult]) -> Vec<Vec<String>> {
    let row = |(index, result): (usize, &RoundResult)| {
        let grade = match result.grade {
            Grade::Perfect => "perfect ★",
            Grade::Cleared if result.hinted => "cleared with a hint",
            Grade::Cleared => "cleared",
            Grade::Partial => "stars left behind",
            Grade::GaveUp => "gave up",
            Grade::Fell => "fell",
        };
        let marks = result.marks.phrase().map(|phrase| format!(", {phrase}")).unwrap_or_default();
        let par = result.par.map_or("–".to_owned(), |par| par.to_string());
        vec![
            format!("{}   {grade}{marks}", index + 1),
            result.moves.to_string(),
            par,
            format!("{:.1} s", seconds(result.ticks)),
        ]
    };
    let heading = ["Round", "Moves", "Par", "Time"].map(String::from).into();
    [heading].into_iter().chain(results.iter().enumerate().map(row)).collect()
}
