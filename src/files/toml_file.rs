//! What the TOML formats share: errors that name a line, and checked numbers.

use super::text::{at_line, quoted};
use anyhow::Result;
use glam::DVec2;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

/// The text of a TOML file, and its name for messages.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            match (error.message(), self.text.get(span.clone())) {
                ("duplicate key", Some(key)) => self
                    .error(span, format!("duplicate key: {} is already set above; keep one of the two", quoted(key))),
                (message, _) => self.error(span, in_plain_words(message)),
            }
        })
    }

    pub fn error(self, span: Range<usize>, cause: impl Display) -> anyhow::Error {
        at_line(self.path, self.line(span), cause)
    }

    pub fn line(self, span: Range<usize>) -> u64 {
        self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() as u64 + 1
    }
}

/// Replaces the names of Rust's types in a message of serde's.
fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let number = match expected {
        "f32" | "f64" => "a number",
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative",
        "i8" | "i16" | "i32" | "i64" => "a whole number",
        _ => return message.into(),
    };
    match found.strip_prefix("invalid type: string ") {
        Some(text) => format!("expected {number}, but {text} is in quotes, which makes it text"),
        None => format!("{found}, expected {number}"),
    }
}

/// A finite number, written with or without a decimal point.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(pub f64);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        value.is_finite().then_some(Self(value)).ok_or_else(|| format!("{value} is not a finite number"))
    }
}

/// A point, written as `[x, y]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<Number>")]
pub struct Point(pub DVec2);

impl TryFrom<Vec<Number>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<Number>) -> Result<Self, String> {
        match numbers[..] {
            [Number(x), Number(y)] => Ok(Self(DVec2::new(x, y))),
            _ => Err(format!("expected two numbers, [x, y], but found {}", numbers.len())),
        }
    }
}
