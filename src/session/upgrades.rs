//! Brings the JSON of older formats up to today's, one version at a time.

use serde_json::{Value, json};

/// Turns one format into the next. It gives `None` for JSON that is not of the older format.
pub type Upgrade = fn(&mut Value) -> Option<()>;

/// Formats count from 1, and each upgrade makes one more.
pub const fn newest_version(upgrades: &[Upgrade]) -> u64 {
    upgrades.len() as u64 + 1
}

/// Applies those of `upgrades` that came after format `version`.
pub fn apply(upgrades: &[Upgrade], version: u64, json: &mut Value) -> Option<()> {
    for (from, upgrade) in (1..).zip(upgrades) {
        if from >= version {
            upgrade(json)?;
        }
    }
    Some(())
}

pub fn add_field(object: &mut Value, name: &str, value: Value) -> Option<()> {
    object.as_object_mut()?.insert(name.to_owned(), value);
    Some(())
}

/// Format 2 gave marks to each run, round and result.
pub fn add_marks_to_snapshot(snapshot: &mut Value) -> Option<()> {
    if let Some(round) = snapshot.get_mut("round").filter(|round| !round.is_null()) {
        add_field(round, "marks", json!([]))?;
    }
    let run = snapshot.get_mut("run")?;
    add_field(run, "marks", json!([]))?;
    add_marks_to_results(run.get_mut("results")?)
}

pub fn add_marks_to_results(results: &mut Value) -> Option<()> {
    for result in results.as_array_mut()? {
        add_field(result, "marks", json!([]))?;
    }
    Some(())
}

/// For a format whose new fields all have defaults. Its number keeps older games from dropping them.
pub fn only_adds(_: &mut Value) -> Option<()> {
    Some(())
}

/// Format 3 has a longer ramp, on which a run keeps its difficulty.
pub fn stretch_heat(snapshot: &mut Value) -> Option<()> {
    let heat = snapshot.pointer_mut("/run/heat")?;
    *heat = json!(match heat.as_u64()? {
        easy @ ..2 => easy * 3,
        normal @ ..7 => normal + 4,
        hard @ ..14 => hard + 7,
        expert => expert.min(16) + 10,
    });
    Some(())
}
