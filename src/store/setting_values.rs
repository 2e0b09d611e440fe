//! The types that a setting can have.

use serde::Deserialize;
use toml_edit::Value;

use crate::assets::Look;

pub trait SettingValue {
    fn in_file(&self) -> Value;
    fn in_menu(&self) -> String;
    /// For the comment in a new file.
    fn choices(&self) -> String;
    fn step(&mut self, by: i32);
}

impl SettingValue for bool {
    fn in_file(&self) -> Value {
        (*self).into()
    }

    fn in_menu(&self) -> String {
        if *self { "on" } else { "off" }.to_owned()
    }

    fn choices(&self) -> String {
        "true or false".to_owned()
    }

    fn step(&mut self, _: i32) {
        *self = !*self;
    }
}

/// From `MIN` to `MAX`. The menu changes it by `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number<const MIN: u32, const MAX: u32, const STEP: u32>(pub f64);

impl<const MIN: u32, const MAX: u32, const STEP: u32> TryFrom<f64> for Number<MIN, MAX, STEP> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (f64::from(MIN)..=f64::from(MAX)).contains(&number) {
            Ok(Number(number))
        } else {
            Err(format!("expected a number from {MIN} to {MAX}"))
        }
    }
}

impl<const MIN: u32, const MAX: u32, const STEP: u32> SettingValue for Number<MIN, MAX, STEP> {
    fn in_file(&self) -> Value {
        if self.0.fract() == 0.0 { (self.0 as i64).into() } else { self.0.into() }
    }

    fn in_menu(&self) -> String {
        self.0.to_string()
    }

    fn choices(&self) -> String {
        format!("{MIN} to {MAX}")
    }

    fn step(&mut self, by: i32) {
        self.0 = (self.0 + f64::from(by) * f64::from(STEP)).round().clamp(MIN.into(), MAX.into());
    }
}

/// The file holds only built-in looks. A folder is given on the command line, for one launch.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct LookChoice {
    current: Look,
    last_built_in: Look,
    folder: Option<Look>,
}

impl LookChoice {
    pub fn current(&self) -> &Look {
        &self.current
    }

    pub fn choose(&mut self, look: Look) {
        match look {
            Look::BuiltIn(_) => self.last_built_in = look.clone(),
            Look::Folder(_) => self.folder = Some(look.clone()),
        }
        self.current = look;
    }
}

impl TryFrom<String> for LookChoice {
    type Error = String;

    fn try_from(name: String) -> Result<LookChoice, String> {
        let mut choice = LookChoice::default();
        choice.choose(Look::named(&name)?);
        Ok(choice)
    }
}

impl SettingValue for LookChoice {
    fn in_file(&self) -> Value {
        self.last_built_in.to_string().into()
    }

    fn in_menu(&self) -> String {
        self.current.to_string()
    }

    fn choices(&self) -> String {
        Look::built_in().map(|look| look.to_string()).collect::<Vec<_>>().join(", ")
    }

    fn step(&mut self, by: i32) {
        let looks: Vec<Look> = Look::built_in().chain(self.folder.clone()).collect();
        self.choose(cycled(&looks, &self.current, by));
    }
}

/// The choice that is `by` after `current`, going round at the ends.
pub fn cycled<T: Clone + PartialEq>(choices: &[T], current: &T, by: i32) -> T {
    let index = choices.iter().position(|choice| choice == current).unwrap_or(0) as i32;
    choices[(index + by).rem_euclid(choices.len() as i32) as usize].clone()
}
