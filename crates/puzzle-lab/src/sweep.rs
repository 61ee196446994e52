//! A parameter, and the values to try it with.

use std::str::FromStr;

/// A parameter, and the values to try it with. It is written `weight=1.5,2,3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    key: String,
    values: Vec<String>,
}

impl Sweep {
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(String::as_str)
    }
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, values) = text.split_once('=').unwrap_or_default();
        let values: Vec<String> = values.split(',').map(|it| it.trim().to_owned()).collect();
        let is_plain = |word: &str| !word.is_empty() && !word.contains(['=', '/']);
        match is_plain(key.trim()) && values.iter().all(|value| is_plain(value)) {
            true => Ok(Self { key: key.trim().to_owned(), values }),
            false => Err("write one parameter with its values, such as weight=1.5,2,3"),
        }
    }
}
