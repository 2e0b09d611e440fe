//! Chooses a game's difficulty, size and variants.

use super::rows::{self, action};
use super::{Context, Screen, Widget, words};
use crate::rules::stickochet::par_band;
use crate::rules::{Difficulty, Mode, Options};
use crate::store::setting_values::{SettingValue, cycled};
use crate::ui::Menu;

pub struct OptionsMenu(pub Mode);

impl Screen for OptionsMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let OptionsMenu(mode) = *self;
        let options = context.chosen[mode as usize];
        let stepper = |id, label, value: String, step: fn(Mode, &mut Options, i32)| {
            Widget::stepper(id, label, value, |by| {
                action(move |context| step(mode, &mut context.chosen[mode as usize], by))
            })
        };
        let mut rows = vec![
            stepper(
                "difficulty",
                "Difficulty",
                words::difficulty(options).to_owned(),
                step_difficulty,
            ),
            stepper("size", "Board size", words::board_size(options), step_size),
        ];
        if mode.has_variants() {
            let (melting, scrambled) =
                (options.melting_goop.in_menu(), options.scrambled.in_menu());
            rows.extend([
                stepper("melting-goop", "Melting goop", melting, |_, options, by| {
                    options.melting_goop.step(by)
                }),
                stepper("scrambled", "Scrambled keys", scrambled, |_, options, by| {
                    options.scrambled.step(by)
                }),
            ]);
        }
        rows.extend([Widget { label: "Play".to_owned(), ..rows::play(mode) }, rows::back()]);
        Menu::new("options-menu", mode.title(), rows)
            .saying(about(mode, options))
            .saying("Each choice keeps its own run and records.")
            .lay_out(&context.viewport())
    }
}

fn step_difficulty(mode: Mode, options: &mut Options, by: i32) {
    let mut choices = Difficulty::ALL.map(Some).to_vec();
    if mode.has_variants() {
        choices.insert(0, None);
    }
    options.difficulty = cycled(&choices, &options.difficulty, by);
}

fn step_size(mode: Mode, options: &mut Options, by: i32) {
    options.size = cycled(&mode.sizes().collect::<Vec<_>>(), &options.size, by);
}

fn about(mode: Mode, options: Options) -> String {
    let Some(difficulty) = options.difficulty else {
        return "Starts easy, rises as you clear, eases if you give up.".to_owned();
    };
    let moves = || par_band(options.size, difficulty).into_inner();
    match (mode, difficulty) {
        (Mode::Stickochet, Difficulty::Expert) => {
            format!("Levels take {} moves or more.", moves().0)
        }
        (Mode::Stickochet, _) => format!("Levels take {} to {} moves.", moves().0, moves().1),
        (Mode::DrunkSim, Difficulty::Easy) => {
            "Keys are only turned or mirrored, and stay on show.".into()
        }
        (Mode::DrunkSim, Difficulty::Normal) => "Any scramble, any path.".into(),
        (Mode::DrunkSim, Difficulty::Hard) => {
            "No key keeps its meaning, and paths are long.".into()
        }
        (Mode::DrunkSim, Difficulty::Expert) => {
            "The lights go out: walk the path from memory.".into()
        }
    }
}
