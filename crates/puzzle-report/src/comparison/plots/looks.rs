//! How the variants are told apart in a plot, and the legend that says so.

use crate::chart::Look;
use crate::comparison::labels::{Labels, halves};

/// Up to so many names each get a colour of their own.
const FEW: usize = 8;

pub(super) struct Looks {
    /// One for each name.
    pub(super) each: Vec<Look>,
    pub(super) legend: Vec<(String, Look)>,
    /// What the legend's labels leave out.
    pub(super) notes: Vec<String>,
}

impl Looks {
    /// Where many names pair a few algorithms with a few heuristics, the colour tells the algorithm, and the marker and
    /// the dashes tell the heuristic. That keeps the legend short.
    pub(super) fn of(names: &[&str]) -> Self {
        let (mut algorithms, mut heuristics): (Vec<&str>, Vec<Option<&str>>) = Default::default();
        let mut each: Vec<Look> = Vec::new();
        for (algorithm, heuristic) in names.iter().map(|name| halves(name)) {
            let style: usize = number(&mut heuristics, heuristic);
            each.push(Look {
                colour: Some(number(&mut algorithms, algorithm)),
                shape: Some(style),
                dashes: style,
            });
        }
        if names.len() <= FEW
            || algorithms.len() == 1
            || algorithms.len() + heuristics.len() >= names.len()
        {
            let (Labels { labels, notes }, each) = (
                Labels::of(names.iter().copied()),
                Vec::from_iter((0..names.len()).map(Look::nth)),
            );
            return Self { legend: labels.into_iter().zip(each.clone()).collect(), each, notes };
        }
        let colours = (0..algorithms.len()).map(|it| Look { colour: Some(it), ..Look::default() });
        let styles =
            (0..heuristics.len()).map(|it| Look { colour: None, shape: Some(it), dashes: it });
        let texts = algorithms
            .iter()
            .copied()
            .chain(heuristics.iter().map(|it| it.unwrap_or("no heuristic named")));
        let Labels { labels, notes } = Labels::cut(texts.map(str::to_owned));
        Self { each, legend: labels.into_iter().zip(colours.chain(styles)).collect(), notes }
    }
}

/// The index of an item in a list, to which it is added if it is new.
fn number<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let index: usize = list.iter().take_while(|it| **it != item).count();
    list.extend((index == list.len()).then_some(item));
    index
}
