//! Short names for variants, for where space is tight: plots and LaTeX.

use super::Comparison;

/// A longer label is cut, and a note gives all of it.
const LONGEST: usize = 34;

/// Labels for some names of variants, with the notes that explain them.
pub(super) struct Labels {
    pub(super) labels: Vec<String>,
    pub(super) notes: Vec<String>,
}

/// A variant's algorithm, and its heuristic unless it names none.
type Halves<'a> = (&'a str, Option<&'a str>);

pub(super) fn halves(name: &str) -> Halves<'_> {
    name.split_once('/').map_or((name, None), |(algorithm, heuristic)| (algorithm, Some(heuristic)))
}

impl Labels {
    /// It leaves out a heuristic or an algorithm that all of them share.
    pub(super) fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let pairs: Vec<Halves<'a>> = names.map(halves).collect();
        let shared = |half: fn(&Halves<'a>) -> Option<&'a str>| {
            let first: &str = half(pairs.first()?)?;
            (pairs.len() > 1 && pairs.iter().all(|it| half(it) == Some(first))).then_some(first)
        };
        let (algorithm, heuristic) = (shared(|it| it.1.and(Some(it.0))), shared(|it| it.1));
        let label = |pair: &Halves<'_>| match *pair {
            (_, Some(own)) if algorithm.is_some() => own.to_owned(),
            (own, Some(other)) if heuristic.is_none() => format!("{own}/{other}"),
            (own, _) => own.to_owned(),
        };
        let mut this: Self = Self::cut(pairs.iter().map(label));
        this.notes.extend(algorithm.map(|it| format!("The algorithm is {it}.")));
        this.notes.extend(heuristic.map(|it| format!("The heuristic is {it}.")));
        this
    }

    /// The texts themselves, with the middle of any long one left out.
    pub(super) fn cut(texts: impl Iterator<Item = String>) -> Self {
        let mut notes: Vec<String> = Vec::new();
        let label = |text: String| {
            let symbols: Vec<char> = text.chars().collect();
            if symbols.len() <= LONGEST {
                return text;
            }
            let (start, end) =
                (&symbols[..LONGEST / 2 - 4], &symbols[symbols.len() - LONGEST / 2 + 1..]);
            notes.push(format!("({}) is {text}.", notes.len() + 1));
            format!("{}…{} ({})", String::from_iter(start), String::from_iter(end), notes.len())
        };
        Self { labels: texts.map(label).collect(), notes }
    }
}

impl Comparison {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.variants.iter().map(|it| it.name.as_str())
    }
}
