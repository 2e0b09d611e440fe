//! Reads the diffuse colours and textures of an MTL file. tobj refuses the whole file for a
//! statement that the game has no use for, and panics on a short `Kd`.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2, vec3};

use super::statements::{self, ParseError, number, without_comment};

#[derive(Default)]
pub struct Material {
    /// Linear.
    pub diffuse: Option<Vec3>,
    pub map: Option<TextureMap>,
}

pub struct TextureMap {
    pub file: String,
    pub scale: Vec2,
    pub offset: Vec2,
}

pub fn parse(text: &str) -> Result<BTreeMap<String, Material>, ParseError> {
    let mut materials = Vec::<(String, Material)>::new();
    statements::read_each(text, |keyword, rest| {
        match (keyword.to_ascii_lowercase().as_str(), materials.last_mut()) {
            ("newmtl", _) => materials.push((rest.to_owned(), Material::default())),
            ("kd", Some((_, material))) if !rest.is_empty() => {
                material.diffuse = Some(color(rest).ok_or("Kd takes one or three numbers")?);
            }
            ("map_kd", Some((_, material))) if !rest.is_empty() => {
                material.map = Some(texture_map(rest));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(materials.into_iter().collect())
}

/// A single number is a grey.
fn color(values: &str) -> Option<Vec3> {
    let words = without_comment(values).split_whitespace();
    match words.map(number).collect::<Result<Vec<_>, _>>().ok()?[..] {
        [grey] => Some(Vec3::splat(grey)),
        [r, g, b, ..] => Some(vec3(r, g, b)),
        _ => None,
    }
}

/// Options come first, and then the name of the file, which may hold spaces.
fn texture_map(mut rest: &str) -> TextureMap {
    let mut scale = Vec2::ONE;
    let mut offset = Vec2::ZERO;
    while rest.starts_with('-')
        && let Some((option, after)) = first_word(rest)
    {
        rest = after;
        let mut values = Vec::new();
        while let Some((word, after)) = first_word(rest)
            && let Ok(value) = number(word)
        {
            values.push(value);
            rest = after;
        }
        match (option, &values[..]) {
            ("-s", &[u, ref v @ ..]) => scale = vec2(u, *v.first().unwrap_or(&1.0)),
            ("-o", &[u, ref v @ ..]) => offset = vec2(u, *v.first().unwrap_or(&0.0)),
            // An option with no number takes a word, as in `-clamp on`.
            (_, []) => rest = first_word(rest).map_or(rest, |(_, after)| after),
            _ => {}
        }
    }
    TextureMap { file: rest.to_owned(), scale, offset }
}

/// `None` for the last word.
fn first_word(text: &str) -> Option<(&str, &str)> {
    text.split_once(char::is_whitespace).map(|(word, after)| (word, after.trim_start()))
}
