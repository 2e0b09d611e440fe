//! The daily challenge from day to day: its streak, its calendar and its shared line.

use std::path::Path;

use jiff::civil::date;
use tempfile::tempdir;
use wobbot::rules::{Difficulty, Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch, Wake};

use crate::cli::Shell;
use crate::saves::records;
use crate::support::{Tester, launch_in};

fn on(day: i8, home: &Path, first: FirstScreen) -> Tester {
    Tester::new(Launch { date: Some(date(2027, 1, day)), ..launch_in(home) }, first)
}

fn play(day: i8, home: &Path) {
    on(day, home, FirstScreen::Daily(Mode::Stickochet)).win_rounds(5).close();
}

#[test]
fn the_day_changes_at_the_players_own_midnight() {
    // These zones are 24 hours apart, so their dates always differ.
    let levels = |zone| Shell::new().run_with(("TZ", zone), "generate stickochet --daily");
    let [ahead, behind] = ["AAA-13", "BBB11"].map(levels);
    assert!(ahead.contains("level 5") && behind.contains("level 5"));
    assert_ne!(ahead, behind);
}

#[test]
fn a_streak_counts_days_in_a_row_and_lasts_until_one_is_missed() {
    let home = tempdir().unwrap();
    for day in [1, 2, 3, 5, 6] {
        play(day, home.path());
    }
    let menu = |day| on(day, home.path(), FirstScreen::Title).click("daily-stickochet").text();
    assert!(menu(6).contains("Streak: 2 days. The next one comes in 12 h 0 min."));
    assert!(menu(7).contains("Streak: 2 days. Today's is open for another 12 h"));
    assert!(!menu(8).contains("Streak"));
    on(7, home.path(), FirstScreen::Title)
        .click("records other-page")
        .sees("played 5 0")
        .sees("now 2 0")
        .sees("at most 3 0");
}

#[test]
fn a_half_played_day_is_marked_until_it_is_finished_or_over() {
    let home = tempdir().unwrap();
    on(2, home.path(), FirstScreen::Daily(Mode::DrunkSim))
        .win_rounds(2)
        .leave()
        .sees("Daily 2/5")
        .close();
    assert!(!on(3, home.path(), FirstScreen::Title).text().contains("2/5"));
    let mut tester = on(2, home.path(), FirstScreen::Title);
    tester
        .sees("Daily 2/5")
        .click("daily-drunk-sim")
        .sees("at round 3")
        .press("Enter")
        .win_rounds(3);
    tester.wait(1.5).click("title-screen").sees("Daily ✓");
}

#[test]
fn an_attempt_that_midnight_cuts_in_two_can_be_finished_the_next_day() {
    let home = tempdir().unwrap();
    on(2, home.path(), FirstScreen::Daily(Mode::Stickochet)).win_rounds(4).close();
    let mut tester = on(3, home.path(), FirstScreen::Title);
    tester
        .click("daily-stickochet")
        .press("Enter")
        .win()
        .wait(1.5)
        .sees("Streak: 1 day. Today's is open");
}

#[test]
fn time_spent_on_the_next_level_stays_on_the_clock_when_a_round_is_taken_back() {
    let home = tempdir().unwrap();
    let mut tester = on(2, home.path(), FirstScreen::Daily(Mode::Stickochet));
    tester.press("H").win().wait(0.6).wait(30.0).press("Z").sees("TIME 0:30");
}

#[test]
fn the_calendar_plays_past_days_for_fun_and_shows_played_ones() {
    let home = tempdir().unwrap();
    play(1, home.path());
    on(2, home.path(), FirstScreen::Daily(Mode::Stickochet)).win().close();
    let mut tester = on(2, home.path(), FirstScreen::Title);
    tester.click("daily-stickochet").sees("January 2027");
    assert!(tester.app.widgets().find("day-2027-01-03").unwrap().action.is_none());
    tester.click("day-2027-01-01 row-4").sees("Your route is a shortest one").press("Esc Esc");
    tester.click("previous-month").sees("December 2026").click("day-2026-12-25");
    tester
        .win_rounds(5)
        .wait(1.5)
        .sees("just for fun")
        .click("title-screen")
        .sees("Daily 1/5")
        .close();
    assert_eq!(records(home.path()).daily_dates(Mode::Stickochet).count(), 1);
}

#[test]
fn the_shared_line_has_the_time_and_the_undos() {
    let home = tempdir().unwrap();
    let mut tester = on(2, home.path(), FirstScreen::Daily(Mode::Stickochet));
    let first = tester.solution()[..1].to_owned();
    tester.wait(70.0).sees("TIME 1:10").go(&first).press("Z").go(&first).press("R");
    for _ in 0..4 {
        tester.win().wait(0.6);
    }
    let text = tester.wait(5.0).win().wait(1.5).copied();
    assert_eq!(text, "Wobbot Stickochet 2027-01-02\n⭐⭐⭐⭐⭐ 5/5 cleared at par, 1:15, 2 undos");
}

#[test]
fn a_dailys_result_stands_when_its_last_move_is_taken_back_until_it_ends_again() {
    let home = tempdir().unwrap();
    let mut tester = on(2, home.path(), FirstScreen::Daily(Mode::Stickochet));
    tester.win_rounds(4).reach_play().press("H").win().wait(1.5).sees("5/5 cleared");
    tester.press("Z").wait_until(|tester| tester.app.wake_for_work() == Wake::Never);
    assert!(records(home.path()).daily(Mode::Stickochet, date(2027, 1, 2)).is_some());
    tester.press("N").wait(1.5).sees("4/5 cleared").sees("Streak").close();
    let records = records(home.path());
    assert_eq!(records.daily(Mode::Stickochet, date(2027, 1, 2)).unwrap()[4].medal(), None);
}

#[test]
fn the_records_keep_drunk_sims_best_pace() {
    let home = tempdir().unwrap();
    // Hard paths are all long enough to count.
    let overrides =
        OptionOverrides { difficulty: Some(Difficulty::Hard), ..OptionOverrides::default() };
    let mut tester = Tester::new(
        Launch { overrides, ..launch_in(home.path()) },
        FirstScreen::Game(Mode::DrunkSim),
    );
    for steps_a_second in [1.0, 2.0, 0.5] {
        tester.wait(0.6).press("Space").wait(0.4);
        let steps = tester.solution().len() as f64;
        tester.wait(steps / steps_a_second).win();
    }
    tester.press("Esc").click("records other-page").sees("– 2.00");
}
