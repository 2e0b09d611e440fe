//! Runs and records outlive the process, however it ends.

use std::thread::sleep;
use std::time::{Duration, Instant};

use wobbot::rules::Dice;

use crate::desktop::Desktop;
use crate::game::{Event, Game, arrows};
use crate::process::{Process, wait_until};

const MOST_LOST: Duration = Duration::from_millis(250);

#[test]
fn signals_and_the_close_button_lose_nothing() {
    let desktop = Desktop::new();
    let (mut game, opening) = Game::playing(&desktop, "stickochet");
    game.win(&opening);
    let opening = game.reach_play();
    let solved = desktop.home.ask(&format!("solve {} --json", opening.level.as_ref().unwrap()));
    let solution = solved["solution"].as_str().unwrap();

    for (step, signal) in [Some("TERM"), Some("INT"), None].into_iter().enumerate() {
        let last = game.answer_to(&arrows(&solution[step..=step]));
        match signal {
            Some(signal) => game.process.signal(signal),
            None => desktop.ask_to_close(game.window),
        }
        game.ends_cleanly();
        game = Game::start(&desktop, "stickochet");
        assert_eq!(game.next_event().state(), last.state(), "after {signal:?}");
    }
    assert_eq!(game.answer_to("z z z").state(), opening.state(), "the undo history");
}

#[test]
fn drunk_sim_resumes_on_the_same_tile_after_fresh_practice() {
    let desktop = Desktop::new();
    let (game, opening) = Game::playing(&desktop, "drunk-sim");
    let last = game.answer_to(&opening.keys_for(&opening.path.as_ref().unwrap()[..2]));
    game.close();

    let game = Game::start(&desktop, "drunk-sim");
    assert_eq!(game.next_event().phase, "practice");
    game.press("space");
    assert_eq!(game.reach_play().state(), last.state());
}

/// Only grows while nothing but arrows is pressed. A finished round resumes as the next one.
fn progress(event: &Event) -> (u64, u32) {
    let is_over = event.name == "won" || event.phase == "regenerate";
    if is_over { (event.round + 1, 0) } else { (event.round, event.moves) }
}

/// `WOBBOT_KILLS=200` makes a long trial of it, and `--nocapture` shows the figures.
#[test]
fn a_kill_in_fast_play_loses_at_most_a_quarter_second() {
    let kills = std::env::var("WOBBOT_KILLS").map_or(5, |count| count.parse().unwrap());
    let (desktop, mut dice) = (Desktop::new(), Dice::new(1, 0));
    let arguments = "stickochet --difficulty expert";
    Game::playing(&desktop, arguments).0.close();
    let (mut game, mut opening) = Game::playing(&desktop, arguments);
    let mut losses = Vec::new();
    for _ in 0..kills {
        let letters: String =
            (0..60).map(|_| ['U', 'D', 'L', 'R'][dice.bits() as usize % 4]).collect();
        let typing = format!("key --delay 10 {}", arrows(&letters));
        let mut typist = Process::start(&mut desktop.command("xdotool", &typing));
        let mut events = vec![opening, game.next_event()];
        sleep(Duration::from_millis(dice.bits() % 600));
        let killed = Instant::now();
        let remains = game.kill();
        assert_eq!(remains.messages, "");
        events.extend(remains.events);
        typist.wait();

        (game, opening) = Game::playing(&desktop, arguments);
        let resumed = progress(&opening);
        assert!(resumed >= progress(&events[0]), "{opening:?} is behind the last start");
        // The save may be ahead of the last line printed, and then there is none to compare.
        let is_same_moment = |event: &&Event| (event.round, event.moves) == resumed;
        if let Some(same) = events.iter().find(is_same_moment).filter(|e| e.phase == "play") {
            assert_eq!(opening.state(), same.state());
        }
        let first_lost = events.iter().find(|event| progress(event) > resumed);
        losses.extend(first_lost.map(|lost| killed.saturating_duration_since(lost.arrived)));
    }
    let worst = losses.iter().copied().max().unwrap_or_default();
    println!("{} of {kills} kills lost a move; the oldest was {worst:?} old", losses.len());
    assert!(worst <= MOST_LOST);
    assert_eq!(game.close().messages, "");
}

#[test]
fn a_run_is_one_copys_until_that_is_killed_and_its_clock_survives() {
    let desktop = Desktop::new();
    let (first, _) = Game::playing(&desktop, "drunk-sim --practice-seconds 0");
    let save = "data/wobbot/runs/drunk-sim-normal-5x5.json";
    let ticks = || desktop.home.read_json(save)["round"]["ticks"].as_u64().unwrap();
    wait_until("a second on the saved clock", || desktop.home.path(save).exists() && ticks() > 120);
    assert!(Game::start(&desktop, "drunk-sim").close().messages.contains("Another window"));
    first.kill();
    assert_eq!(Game::start(&desktop, "drunk-sim").close().messages, "");
    assert!(ticks() > 120);
}

#[test]
fn moves_from_the_command_line_reach_no_save_and_no_record() {
    let desktop = Desktop::new();
    let (game, _) = Game::playing(&desktop, "stickochet --moves NN");
    assert!(game.close().events.iter().any(|event| event.round == 2));
    assert!(!desktop.home.path("data/wobbot").exists());
}

#[test]
fn two_copies_at_once_lose_no_record() {
    const ROUNDS_EACH: u64 = 3;
    let desktops = [Desktop::new(), Desktop::new()];
    let home = &desktops[0].home;
    std::thread::scope(|scope| {
        for desktop in &desktops {
            scope.spawn(move || {
                let mut command = Game::command(desktop, "drunk-sim --practice-seconds 0");
                let game =
                    Game::start_command(desktop, command.env("XDG_DATA_HOME", home.path("data")));
                for _ in 0..ROUNDS_EACH {
                    game.win(&game.reach_play());
                }
                let messages = game.close().messages;
                assert!(messages.lines().all(|line| line.contains("Another window")), "{messages}");
            });
        }
    });
    let records = home.read_json("data/wobbot/records.json");
    let rounds: Vec<_> =
        records["tallies"].as_object().unwrap().values().map(|tally| &tally["rounds"]).collect();
    assert_eq!(rounds, [2 * ROUNDS_EACH]);

    let (game, resumed) = Game::playing(&desktops[0], "drunk-sim");
    assert!(resumed.score >= ROUNDS_EACH);
    assert_eq!(game.close().messages, "");
}
