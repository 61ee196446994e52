//! Sorts the variants of a sweep by their algorithm and by the value of the swept parameter.

use puzzle_search::Spec;

use super::Comparison;
use super::labels::halves;

/// A comparison's variants as a grid, with a line for each algorithm and a column for each value.
pub(super) struct Sweep<'a> {
    pub(super) key: &'a str,
    /// In rising order if they are numbers.
    pub(super) values: Vec<String>,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    /// The variants' name without the parameter.
    pub(super) name: String,
    /// The index of the variant for each value. One that lacks the parameter stands for them all.
    pub(super) variants: Vec<Option<usize>>,
}

/// A variant's name without a parameter, and the value that it gives that.
fn split(name: &str, key: &str) -> Option<(String, String)> {
    let without = |half: &str| -> Option<(Spec, String)> {
        let spec: Spec = half.parse().ok()?;
        Some((spec.with_value(key, None), spec.value(key)?.to_owned()))
    };
    match halves(name) {
        (algorithm, None) => without(algorithm).map(|(rest, value)| (rest.to_string(), value)),
        (algorithm, Some(heuristic)) => match without(algorithm) {
            Some((rest, value)) => Some((format!("{rest}/{heuristic}"), value)),
            None => without(heuristic).map(|(rest, value)| (format!("{algorithm}/{rest}"), value)),
        },
    }
}

impl Sweep<'_> {
    /// The values as numbers, if they all are.
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| value.parse().ok()).collect()
    }
}

impl Comparison {
    /// Its sweep, if it has one, and any of its variants has the parameter.
    pub(super) fn as_sweep(&self) -> Option<Sweep<'_>> {
        let key: &str = self.sweep.as_deref()?;
        let parts: Vec<Option<(String, String)>> =
            self.names().map(|name| split(name, key)).collect();
        let mut sweep = Sweep { key, values: Vec::new(), lines: Vec::new() };
        for (_, value) in parts.iter().flatten() {
            sweep.values.extend((!sweep.values.contains(value)).then(|| value.clone()));
        }
        if sweep.numbers().is_some() {
            sweep.values.sort_by(|one, other| {
                one.parse().unwrap_or(0.0_f64).total_cmp(&other.parse().unwrap_or(0.0))
            });
        }
        let mut swept: Vec<(&str, usize)> = Vec::new();
        for (index, (name, part)) in self.names().zip(&parts).enumerate() {
            let Some((line, value)) = part else {
                // Beside its own sweep, a variant that leaves the parameter out needs another name.
                let is_taken: bool = parts.iter().flatten().any(|it| it.0 == name);
                let name: String =
                    if is_taken { format!("{name} (default {key})") } else { name.to_owned() };
                sweep.lines.push(Line { name, variants: vec![Some(index); sweep.values.len()] });
                continue;
            };
            let row: usize =
                swept.iter().find(|it| it.0 == line).map(|it| it.1).unwrap_or_else(|| {
                    swept.push((line, sweep.lines.len()));
                    sweep.lines.push(Line {
                        name: line.clone(),
                        variants: vec![None; sweep.values.len()],
                    });
                    sweep.lines.len() - 1
                });
            let column: usize = sweep.values.iter().take_while(|it| *it != value).count();
            sweep.lines[row].variants[column] = Some(index);
        }
        (!sweep.values.is_empty()).then_some(sweep)
    }
}
