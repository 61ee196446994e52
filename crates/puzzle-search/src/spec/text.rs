//! The text that names a variant.

use std::fmt;
use std::str::FromStr;

use puzzle_core::UnknownName;

/// The longest spec. It also bounds how deeply specs nest.
const MAX_LENGTH: usize = 1000;

/// An algorithm or heuristic by name, with its parameters: `name[:key=value,…]`.
///
/// A value that is itself a spec with parameters goes in parentheses, as in
/// `max:of=manhattan+(pdb:mirror=false)`. A key alone means `key=true`. The default is `auto`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub(crate) name: String,
    pub(crate) values: Vec<(String, String)>,
}

/// Why a spec names nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum SpecError {
    #[error("`{spec}` is not of the form name[:key=value,…]: {fault}")]
    Syntax { spec: String, fault: &'static str },
    #[error("a spec can have at most {MAX_LENGTH} characters")]
    TooLong,
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{0}` takes no parameters")]
    TakesNone(String),
    #[error("`{0}` takes one heuristic; `max` takes several")]
    TakesOne(String),
    #[error("`{name}` needs `{key}`, which is {expected}")]
    Missing { name: String, key: &'static str, expected: String },
    #[error("`{key}` of `{name}` is {expected}, not `{value}`")]
    Value { name: String, key: &'static str, expected: String, value: String },
}

impl Spec {
    /// The part before the colon.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the choice is left to the solver.
    pub fn is_auto(&self) -> bool {
        self.name == "auto"
    }

    /// The value that it gives a parameter, as it was written.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(given, _)| given == key).map(|(_, value)| value.as_str())
    }

    /// A copy with another value for a parameter, or with none.
    pub fn with_value(&self, key: &str, value: Option<&str>) -> Self {
        let others = self.values.iter().filter(|(given, _)| given != key).cloned();
        let values = others.chain(value.map(|it| (key.to_owned(), it.to_owned()))).collect();
        Self { name: self.name.clone(), values }
    }

    /// Reads specs joined by `+`, each in parentheses or not.
    pub(crate) fn parse_list(text: &str) -> Result<Vec<Spec>, SpecError> {
        let bare = |part: &str| -> Result<Spec, SpecError> {
            part.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(part).parse()
        };
        split_outside_parentheses(text, '+')?.into_iter().map(bare).collect()
    }
}

fn syntax(spec: &str, fault: &'static str) -> SpecError {
    SpecError::Syntax { spec: spec.to_owned(), fault }
}

fn split_outside_parentheses(text: &str, separator: char) -> Result<Vec<&str>, SpecError> {
    let (mut depth, mut went_negative): (isize, bool) = (0, false);
    let parts = text.split(|symbol: char| {
        depth += isize::from(symbol == '(') - isize::from(symbol == ')');
        went_negative |= depth < 0;
        symbol == separator && depth == 0
    });
    let parts: Vec<&str> = parts.map(str::trim).collect();
    if depth == 0 && !went_negative {
        Ok(parts)
    } else {
        Err(syntax(text, "the parentheses do not match"))
    }
}

impl Default for Spec {
    fn default() -> Self {
        Self { name: "auto".to_owned(), values: Vec::new() }
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.len() > MAX_LENGTH {
            return Err(SpecError::TooLong);
        }
        let (name, pairs) = match text.split_once(':') {
            Some((name, rest)) => (name, split_outside_parentheses(rest, ',')?),
            None => (text, Vec::new()),
        };
        let mut spec = Spec { name: name.trim().to_ascii_lowercase(), values: Vec::new() };
        for pair in pairs {
            let (key, value) = pair.split_once('=').unwrap_or((pair, "true"));
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim().to_owned());
            if key.is_empty() || value.is_empty() {
                return Err(syntax(text, "a key or a value is empty"));
            }
            if spec.values.iter().any(|(earlier, _)| *earlier == key) {
                return Err(syntax(text, "a key is given twice"));
            }
            spec.values.push((key, value));
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (key, value)) in self.values.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
