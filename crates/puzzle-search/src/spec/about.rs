//! How an entry of the registry describes itself.

use puzzle_core::UnknownName;

use super::parameter::Kind;
use super::{Parameter, Parameters, Spec, SpecError};

/// The name, summary and parameters of an algorithm or heuristic. Listings, help and error messages
/// are all made from these.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct About {
    /// The name in a spec.
    pub name: &'static str,
    /// Another name for the same.
    pub alias: Option<&'static str>,
    /// What it is, in a line.
    pub summary: &'static str,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
    /// Its [revision](About::with_revision), if it states one.
    pub revision: Option<u32>,
    /// A heuristic counts single moves, and is adapted to other metrics, unless this is set.
    pub(crate) knows_metrics: bool,
    /// A heuristic is refused for a goal with open cells, unless this is set.
    pub(crate) knows_open_cells: bool,
}

impl About {
    /// An entry without parameters.
    pub fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, ..Self::default() }
    }

    /// Adds another name.
    pub fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// Adds a parameter.
    pub fn with(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Gives its code a number, which you raise whenever a change gives other results. Checkpoints and
    /// comparison folders then know it by that number. Otherwise they know it by the hash of the whole
    /// program, and refuse its stored results after any change to that.
    pub fn with_revision(self, revision: u32) -> Self {
        Self { revision: Some(revision), ..self }
    }

    /// Says that a heuristic estimates in the [target's](crate::Target) metric. Otherwise it is taken
    /// to count single moves, and the registry turns that into a bound for the other metrics.
    pub fn in_any_metric(self) -> Self {
        Self { knows_metrics: true, ..self }
    }

    /// Says that a heuristic heeds the [target's](crate::Target) open cells. Any other is refused for such
    /// a goal, since it would count tiles that may end anywhere.
    pub fn with_open_cells(self) -> Self {
        Self { knows_open_cells: true, ..self }
    }

    // The three heuristics that every domain has.
    pub(crate) fn zero() -> Self {
        Self::new("zero", "no knowledge at all")
    }

    pub(crate) fn max() -> Self {
        Self::new("max", "the largest of several estimates")
            .with(Parameter::heuristics("of", "the heuristics, joined by +"))
    }

    pub(crate) fn scaled() -> Self {
        Self::new("scaled", "an estimate times a factor; above 1, not admissible")
            .with(Parameter::heuristics("of", "the heuristic"))
            .with(Parameter::real("by", 2.0, 0.0..=1000.0, "the factor"))
    }

    /// The spec that is just the name, unless some parameter must be given.
    pub fn bare(&self) -> Option<Spec> {
        let spec = Spec { name: self.name.to_owned(), values: Vec::new() };
        self.read(&spec).is_ok().then_some(spec)
    }

    /// Checks a spec's keys and values against the parameters.
    pub(crate) fn read<'a>(&'a self, spec: &'a Spec) -> Result<Parameters<'a>, SpecError> {
        let name = || self.name.to_owned();
        for (key, value) in &spec.values {
            if self.parameters.is_empty() {
                return Err(SpecError::TakesNone(name()));
            }
            let choices = self.parameters.iter().map(|each| (each.key, each));
            let parameter =
                UnknownName::choose(&format!("`{}` parameter", self.name), key, choices)?;
            if !parameter.kind.accepts(value) {
                let (key, expected) = (parameter.key, parameter.expected());
                return Err(SpecError::Value { name: name(), key, expected, value: value.clone() });
            }
        }
        let parameters = Parameters { declared: &self.parameters, spec };
        let is_missing = |each: &&Parameter| {
            matches!(each.kind, Kind::Heuristics | Kind::Path { is_needed: true })
                && parameters.given(each.key).is_none()
        };
        match self.parameters.iter().find(is_missing) {
            Some(each) => {
                Err(SpecError::Missing { name: name(), key: each.key, expected: each.expected() })
            }
            None => Ok(parameters),
        }
    }
}
