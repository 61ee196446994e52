//! Which variants a comparison runs, and which of them is the baseline.

use std::collections::BTreeSet;

use puzzle_report::Variant;
use puzzle_search::Registry;

use super::Experiment;
use super::folder::Folder;
use crate::LabError;
use crate::variants::{Pair, Selection};

impl<'a> Experiment<'a> {
    /// The variants that textbooks compare, or in another domain a few with its usual heuristic.
    fn classic(registry: &Registry) -> &'static [&'static str] {
        match registry.domain() {
            Some(_) => {
                &["dijkstra", "astar", "weighted-astar:weight=2", "greedy", "bidirectional-astar"]
            }
            None => &[
                "bfs",
                "astar/zero",
                "astar/misplaced",
                "astar/manhattan",
                "astar/linear-conflict",
                "weighted-astar:weight=2/manhattan",
                "idastar/manhattan",
                "bidirectional-astar/manhattan",
            ],
        }
    }

    /// The variants to run, given those that the folder has, and the names of the ones to do again.
    pub(super) fn select(
        &self,
        stored: &[Variant],
    ) -> Result<(Selection<'a>, BTreeSet<String>), LabError> {
        let registry: &Registry = self.variants.registry();
        let mut selection: Selection<'a> = match &self.sweep {
            Some(sweep) => self.variants.swept(sweep)?,
            None => self.variants.clone(),
        };
        if selection.names().len() == 0 && stored.is_empty() {
            selection = Selection::of(registry, [&[], &[]], &[], Self::classic(registry))?;
        } else if selection.names().len() == 0 {
            selection.add_known(stored);
        }
        let new = selection.names().filter(|it| stored.iter().all(|other| other.name() != *it));
        let names: Vec<String> =
            stored.iter().map(Variant::name).chain(new).map(String::from).collect();
        let mut redo: BTreeSet<String> = BTreeSet::new();
        for pair in &self.redo {
            let name: &String = &names[self.find("the variant to redo", pair, &names)?];
            selection.add(name.parse()?)?;
            redo.insert(name.clone());
        }
        Ok((selection, redo))
    }

    /// The index of the baseline among `all` the variants.
    pub(super) fn find_baseline(
        &self,
        asked: &[Variant],
        all: &[Variant],
        folder: Option<&Folder>,
    ) -> Result<usize, LabError> {
        let find = |pair: &Pair, variants: &[Variant]| {
            let names: Vec<String> = variants.iter().map(|it| it.name().to_owned()).collect();
            self.find("the baseline", pair, &names)
        };
        let Some(wanted) = &self.baseline else {
            let stored = folder.and_then(|folder| folder.baseline()?.parse::<Pair>().ok());
            return Ok(stored.and_then(|stored| find(&stored, all).ok()).unwrap_or(0));
        };
        // Its algorithm alone may fit one of those that were asked for, and several in the folder.
        find(wanted, all).or_else(|error| {
            let index: usize = find(wanted, asked).ok().ok_or(error)?;
            Ok(all.iter().position(|it| *it == asked[index]).unwrap_or(0))
        })
    }

    /// The index of the variant of that name, or else of the only one with its algorithm. An error
    /// calls it `role`.
    fn find(&self, role: &str, pair: &Pair, names: &[String]) -> Result<usize, LabError> {
        let wanted: String = pair.name(self.variants.registry())?;
        let is_akin = |&index: &usize| names[index].split('/').next() == Some(&wanted);
        let akin: Vec<usize> = (0..names.len()).filter(is_akin).collect();
        match (names.iter().position(|name| *name == wanted), &akin[..]) {
            (Some(index), _) | (None, &[index]) => Ok(index),
            _ => {
                Err(format!("{role} `{wanted}` is not one of the variants: {}", names.join(", ")))?
            }
        }
    }
}

impl Selection<'_> {
    /// Adds a folder's variants. One that this program lacks is reported when its runs are checked.
    pub(super) fn add_known(&mut self, stored: &[Variant]) {
        let known = stored.iter().filter_map(|variant| variant.name().parse().ok());
        known.for_each(|pair| drop(self.add_if_sound(pair)));
    }
}
