//! Results in words, to read and to paste to a friend. They give nothing of the levels away.

use jiff::civil::Date;

use super::{Marks, RoundResult, seconds};
use crate::rules::{Grade, Mode};

pub fn daily(mode: Mode, date: Date, results: &[RoundResult]) -> String {
    format!("Wobbot {} {date}\n{} {}", mode.title(), symbols(results), summary(mode, results))
}

pub fn rush(mode: Mode, score: u64, results: &[RoundResult], marks: Marks) -> String {
    let line = with_marks(format!("Wobbot {} Rush: {score}", mode.title()), marks);
    format!("{line}\n{}", symbols(results)).trim_end().to_owned()
}

/// For example `4/5 cleared, 3 over par, 4:12, 7 undos`.
pub fn summary(mode: Mode, results: &[RoundResult]) -> String {
    let marks = results.iter().flat_map(|result| result.marks.iter()).collect();
    with_marks(figures(mode, results), marks)
}

/// Whole seconds, as `4:07`.
pub fn clock(ticks: u64) -> String {
    let whole = seconds(ticks) as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

/// For example `1 undo` and `7 undos`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn with_marks(text: String, marks: Marks) -> String {
    match marks.phrase() {
        Some(phrase) => format!("{text}, {phrase}"),
        None => text,
    }
}

fn symbols(results: &[RoundResult]) -> String {
    let symbol = |result: &RoundResult| match result.grade {
        Grade::Perfect => '⭐',
        Grade::Cleared => '✅',
        Grade::Partial => '➖',
        Grade::GaveUp | Grade::OutOfMoves | Grade::OutOfTime | Grade::Fell => '❌',
    };
    results.iter().map(symbol).collect()
}

fn figures(mode: Mode, results: &[RoundResult]) -> String {
    let cleared = || results.iter().filter(|result| result.grade >= Grade::Cleared);
    let head = format!("{}/{} cleared", cleared().count(), results.len());
    if cleared().next().is_none() {
        return head;
    }
    match mode {
        Mode::Stickochet => {
            let par = match cleared().map(RoundResult::over_par).sum::<u64>() {
                0 => " at par".to_owned(),
                over => format!(", {over} over par"),
            };
            let help = if cleared().any(|result| result.hinted) { ", with hints" } else { "" };
            format!("{head}{par}{help}, {}", effort(results))
        }
        Mode::DrunkSim => {
            format!("{head} in {:.1} s", cleared().map(|result| seconds(result.ticks)).sum::<f64>())
        }
    }
}

/// The time of all the rounds, and their undos if those were counted.
fn effort(results: &[RoundResult]) -> String {
    let time = clock(results.iter().fold(0, |sum, result| result.ticks.saturating_add(sum)));
    let undos = results.iter().map(|result| Some(u64::from(result.attempt.as_ref()?.undos)));
    match undos.sum::<Option<u64>>() {
        Some(undos) => format!("{time}, {}", counted(undos, "undo")),
        None => time,
    }
}
