//! The picture, through odd sizes, other drivers and a lost device.

use std::process::Command;

use crate::desktop::Desktop;
use crate::game::{Game, OPEN_BOARD, WINDOW};
use crate::home::Home;
use crate::picture::Picture;

/// For a game on [`OPEN_BOARD`] in which the robot has not moved.
#[track_caller]
fn assert_plays_and_draws(game: &Game) {
    game.wait_to_look_like(&Picture::expected(OPEN_BOARD));
    assert_eq!(game.answer_to("Down").at, [0, 3]);
    game.wait_to_look_like(&Picture::expected(&format!("{OPEN_BOARD} --moves D")));
}

fn resize(game: &Game, size: &str) -> String {
    format!("windowsize {} {} ", game.window, size.replace('x', " "))
}

/// Runs `test` with a swapchain, and then without, as software Vulkan usually runs.
fn both_ways(test: impl Fn(&Desktop, Game)) {
    for has_swapchain in [true, false] {
        let desktop = Desktop::new();
        let mut command = Game::command(&desktop, OPEN_BOARD);
        if !has_swapchain {
            command.env_remove("WOBBOT_SWAPCHAIN");
        }
        let game = Game::start_command(&desktop, &mut command);
        game.reach_play();
        test(&desktop, game);
    }
}

#[test]
fn tiny_and_huge_windows_keep_playing() {
    both_ways(|desktop, game| {
        // The last is wider than any texture may be.
        for size in ["1x1", "1x700", "700x1", "3840x2160", "32767x40"] {
            desktop.xdotool(&resize(&game, size));
            // Each key asks for a frame, which is drawn before the next key is answered.
            assert_eq!(["Down", "z"].map(|key| game.answer_to(key).moves), [1, 0], "at {size}");
        }
        desktop.xdotool(&resize(&game, WINDOW));
        assert_plays_and_draws(&game);
        assert_eq!(game.close().messages, "");
    });
}

#[test]
fn a_storm_of_resizes_ends_in_the_right_picture() {
    both_ways(|desktop, game| {
        let size = |step: u32| format!("{}x{}", 1 + step * 373 % 1000, 1 + step * 241 % 750);
        let storm: String =
            (0..300).map(|step| resize(&game, &size(step)) + "sleep 0.004 ").collect();
        desktop.xdotool(&(storm + &resize(&game, WINDOW)));
        assert_plays_and_draws(&game);
        assert_eq!(game.close().messages, "");
    });
}

fn without_vulkan(command: &mut Command) -> &mut Command {
    command.env("VK_DRIVER_FILES", "missing.json").env("VK_ICD_FILENAMES", "missing.json")
}

#[test]
fn gl_draws_the_same_picture() {
    let desktop = Desktop::new();
    let mut command = Game::command(&desktop, OPEN_BOARD);
    let game = Game::start_command(&desktop, command.env("WGPU_BACKEND", "gl"));
    game.reach_play();
    assert_plays_and_draws(&game);
    // The robot, the star and the score are repainted apart.
    game.answer_to("Up Right");
    game.wait_to_look_like(&Picture::expected(&format!("{OPEN_BOARD} --moves DUR")));
    game.close();
}

#[test]
fn gl_is_used_where_there_is_no_vulkan() {
    let desktop = Desktop::new();
    let mut command = Game::command(&desktop, &format!("{OPEN_BOARD} --vsync off"));
    let game = Game::start_command(&desktop, without_vulkan(&mut command));
    let adapter = game.message_with("present mode");
    assert!(adapter.contains("(Gl)"), "{adapter}");
    game.win(&game.reach_play());
    game.close();
}

#[test]
fn play_carries_on_after_the_device_is_lost() {
    both_ways(|_, game| {
        for _ in 0..2 {
            game.press("ctrl+F3");
            game.message_with("device was lost");
        }
        assert_plays_and_draws(&game);
        game.close();
    });
}

#[test]
fn a_look_under_which_the_device_is_lost_twice_is_set_aside() {
    let desktop = Desktop::new();
    let (game, _) = Game::playing(&desktop, &format!("{OPEN_BOARD} --look toon"));
    game.press("ctrl+F3");
    game.message_with("device was lost");
    game.wait_to_look_like(&Picture::expected(&format!("{OPEN_BOARD} --look toon")));
    game.press("ctrl+F3");
    game.message_with("the built-in shaders stand in");
    assert_eq!(game.answer_to("Down").at, [0, 3]);
    game.close();
}

#[track_caller]
fn assert_fails_with_advice(command: &mut Command, advice: &str) {
    let output = command.args(["--quit-after", "5"]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(advice), "{message}");
}

#[test]
fn with_no_display_it_says_what_to_do() {
    assert_fails_with_advice(&mut Home::new().wobbot("stickochet"), "set DISPLAY");
}

#[test]
fn with_no_driver_it_says_what_to_install() {
    let desktop = Desktop::new();
    let mut command = Game::command(&desktop, "stickochet");
    without_vulkan(&mut command).env("__EGL_VENDOR_LIBRARY_FILENAMES", "missing.json");
    assert_fails_with_advice(&mut command, "mesa-vulkan-drivers");
}
