//! Choosing among a fixed set of things by name.

/// A name that is not one of those on offer. The message lists the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{name}`; choose from {valid}")]
pub struct UnknownName {
    kind: String,
    name: String,
    valid: String,
}

impl UnknownName {
    /// Finds `name` among `choices`, ignoring ASCII case, or else returns an error that lists them.
    /// `kind` says in that error what the choices are, such as "metric".
    pub fn choose<'a, T>(
        kind: &str,
        name: &str,
        choices: impl IntoIterator<Item = (&'a str, T)>,
    ) -> Result<T, UnknownName> {
        let mut valid: Vec<&str> = Vec::new();
        for (candidate, choice) in choices {
            if candidate.eq_ignore_ascii_case(name) {
                return Ok(choice);
            }
            valid.push(candidate);
        }
        Err(UnknownName { kind: kind.to_owned(), name: name.to_owned(), valid: valid.join(", ") })
    }
}
