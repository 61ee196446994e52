//! The parameters that an entry takes, and the values that a spec gives them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::{Spec, SpecError};

/// One `key=value` of a spec.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// The key.
    pub key: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Whether it is one that the registry adds for boards, which no other domain has a use for.
    pub is_for_tiles: bool,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The first is the default.
    Choice(&'static [&'static str]),
    Whole {
        default: usize,
        range: RangeInclusive<usize>,
    },
    Real {
        default: f64,
        range: RangeInclusive<f64>,
    },
    /// Lists of numbers, such as `1.2-3.4`, with an example.
    Lists(&'static str),
    /// Any text, with an example.
    Text(&'static str),
    Heuristics,
    Path {
        is_needed: bool,
    },
}

impl Kind {
    pub(crate) fn accepts(&self, value: &str) -> bool {
        match self {
            Kind::Choice(choices) => choices.contains(&value),
            Kind::Whole { range, .. } => value.parse().is_ok_and(|number| range.contains(&number)),
            Kind::Real { range, .. } => value.parse().is_ok_and(|number| range.contains(&number)),
            Kind::Lists(example) => lists(value).is_some_and(|lists| {
                example.contains('.') || lists.iter().all(|list| list.len() == 1)
            }),
            // The registry checks the specs within.
            Kind::Text(_) | Kind::Heuristics | Kind::Path { .. } => true,
        }
    }
}

fn lists(text: &str) -> Option<Vec<Vec<u16>>> {
    text.split('-')
        .map(|list| list.split('.').map(|number| number.parse().ok()).collect())
        .collect()
}

impl Parameter {
    fn new(key: &'static str, summary: &'static str, kind: Kind) -> Self {
        Self { key, summary, is_for_tiles: false, kind }
    }
    /// One of some words, by default the first.
    pub fn choice(
        key: &'static str,
        choices: &'static [&'static str],
        summary: &'static str,
    ) -> Self {
        Self::new(key, summary, Kind::Choice(choices))
    }

    /// `true` or `false`.
    pub fn switch(key: &'static str, default: bool, summary: &'static str) -> Self {
        Self::choice(key, if default { &["true", "false"] } else { &["false", "true"] }, summary)
    }

    /// A whole number.
    pub fn whole(
        key: &'static str,
        default: usize,
        range: RangeInclusive<usize>,
        summary: &'static str,
    ) -> Self {
        Self::new(key, summary, Kind::Whole { default, range })
    }

    /// A number that may have decimals.
    pub fn real(
        key: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
        summary: &'static str,
    ) -> Self {
        Self::new(key, summary, Kind::Real { default, range })
    }

    /// The path of a file, which must be given. One with a comma in it goes in parentheses.
    pub fn path(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, summary, Kind::Path { is_needed: true })
    }

    /// A parameter that names a file, and may be left out.
    pub fn optional_path(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, summary, Kind::Path { is_needed: false })
    }

    /// Any text, which may be left out. One with a comma in it goes in parentheses.
    pub fn text(key: &'static str, example: &'static str, summary: &'static str) -> Self {
        Self::new(key, summary, Kind::Text(example))
    }

    /// Lists of whole numbers, such as `1.2-3.4`. If the `example` has no dot, each list has one number.
    pub fn lists(key: &'static str, example: &'static str, summary: &'static str) -> Self {
        Self::new(key, summary, Kind::Lists(example))
    }

    /// The specs of other heuristics, joined by `+`, which must be given.
    pub fn heuristics(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, summary, Kind::Heuristics)
    }

    /// The values for a listing: the choices with the default first, the default, or an example.
    pub fn values(&self) -> String {
        match &self.kind {
            Kind::Choice(choices) => choices.join("|"),
            Kind::Whole { default, .. } => default.to_string(),
            Kind::Real { default, .. } => default.to_string(),
            Kind::Lists(example) | Kind::Text(example) => (*example).to_owned(),
            Kind::Heuristics => "SPEC".to_owned(),
            Kind::Path { .. } => "PATH".to_owned(),
        }
    }

    /// Every value, if there is a fixed list of them.
    pub fn choices(&self) -> &'static [&'static str] {
        if let Kind::Choice(choices) = self.kind { choices } else { &[] }
    }

    pub(crate) fn expected(&self) -> String {
        match &self.kind {
            Kind::Choice(choices) => format!("one of {}", choices.join(", ")),
            Kind::Whole { range, .. } => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Kind::Real { range, .. } => {
                format!("a number from {} to {}", range.start(), range.end())
            }
            Kind::Lists(example) => format!("numbers as in {example}"),
            Kind::Heuristics => "a heuristic".to_owned(),
            Kind::Text(_) => "any text".to_owned(),
            Kind::Path { .. } => "the path of a file".to_owned(),
        }
    }
}

/// The checked values of a spec, with defaults for those it leaves out.
///
/// Each method panics if the entry declares no parameter of that key and kind.
pub struct Parameters<'a> {
    pub(crate) declared: &'a [Parameter],
    pub(crate) spec: &'a Spec,
}

impl Parameters<'_> {
    pub(crate) fn given(&self, key: &str) -> Option<&str> {
        self.spec.value(key)
    }

    fn kind(&self, key: &str) -> Option<&Kind> {
        self.declared.iter().find(|each| each.key == key).map(|each| &each.kind)
    }

    /// The value of a [`Parameter::choice`].
    pub fn choice(&self, key: &str) -> &str {
        let Some(Kind::Choice(choices)) = self.kind(key) else { panic!("`{key}` is not a choice") };
        self.given(key).unwrap_or(choices[0])
    }

    /// The value of a [`Parameter::switch`].
    pub fn is_set(&self, key: &str) -> bool {
        self.choice(key) == "true"
    }

    /// The value of a [`Parameter::whole`].
    pub fn whole(&self, key: &str) -> usize {
        let Some(Kind::Whole { default, .. }) = self.kind(key) else {
            panic!("`{key}` is not whole")
        };
        self.given(key).and_then(|value| value.parse().ok()).unwrap_or(*default)
    }

    /// The value of a [`Parameter::real`].
    pub fn real(&self, key: &str) -> f64 {
        let Some(Kind::Real { default, .. }) = self.kind(key) else {
            panic!("`{key}` is not real")
        };
        self.given(key).and_then(|value| value.parse().ok()).unwrap_or(*default)
    }

    /// The value of a [`Parameter::path`].
    pub fn path(&self, key: &str) -> &Path {
        Path::new(self.text(key).unwrap_or_else(|| panic!("`{key}` is not a path")))
    }

    /// The value of a [`Parameter::text`] or a [`Parameter::optional_path`], if it is given.
    pub fn text(&self, key: &str) -> Option<&str> {
        let text: &str = self.given(key)?;
        Some(text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text))
    }

    /// All the paths that are given, each with its key.
    pub(crate) fn paths(&self) -> Vec<(&'static str, PathBuf)> {
        let paths = self.declared.iter().filter(|each| matches!(each.kind, Kind::Path { .. }));
        paths.filter_map(|each| Some((each.key, self.text(each.key)?.into()))).collect()
    }

    /// The value of a [`Parameter::lists`], if it is given.
    pub fn lists(&self, key: &str) -> Option<Vec<Vec<u16>>> {
        self.given(key).and_then(lists)
    }

    /// The value of its [`Parameter::heuristics`]: the specs of those that this one is made of.
    pub fn parts(&self) -> Result<Vec<Spec>, SpecError> {
        let key = self.declared.iter().find(|each| each.kind == Kind::Heuristics);
        key.and_then(|each| self.given(each.key)).map_or(Ok(Vec::new()), Spec::parse_list)
    }

    /// The spec of the one heuristic that this one is made of.
    pub(crate) fn only_part(&self) -> Result<Spec, SpecError> {
        let parts = <[Spec; 1]>::try_from(self.parts()?);
        parts.map(|[only]| only).map_err(|_| SpecError::TakesOne(self.spec.name.clone()))
    }
}
