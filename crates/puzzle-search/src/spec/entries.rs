//! A list of named entries of one kind, such as the algorithms.

use std::path::PathBuf;
use std::sync::Arc;

use puzzle_core::UnknownName;

use super::{About, Spec, SpecError};

/// Each entry's description, and the function `F` that makes it.
pub(crate) struct Entries<F: ?Sized> {
    kind: &'static str,
    /// Shared, so that a registry is cheap to clone.
    entries: Arc<Vec<(About, Arc<F>)>>,
}

impl<F: ?Sized> Clone for Entries<F> {
    fn clone(&self) -> Self {
        Self { kind: self.kind, entries: self.entries.clone() }
    }
}

impl<F: ?Sized> Entries<F> {
    pub(crate) fn of(kind: &'static str) -> Self {
        Self { kind, entries: Arc::default() }
    }

    pub(crate) fn descriptions(&self) -> impl Iterator<Item = &About> {
        self.entries.iter().map(|(about, _)| about)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(About, Arc<F>)> {
        self.entries.iter()
    }

    pub(crate) fn add(&mut self, about: About, make: Arc<F>) {
        let entries = Arc::make_mut(&mut self.entries);
        entries.retain(|(earlier, _)| earlier.name != about.name);
        entries.push((about, make));
    }

    pub(crate) fn find(&self, spec: &Spec) -> Result<&(About, Arc<F>), SpecError> {
        let names = self.entries.iter().map(|entry| (entry.0.name, entry));
        let aliases = self.entries.iter().filter_map(|entry| Some((entry.0.alias?, entry)));
        Ok(UnknownName::choose(self.kind, spec.name(), names.chain(aliases))?)
    }

    /// Gives the first revision to each entry that states none.
    pub(crate) fn default_to_first_revision(&mut self) {
        Arc::make_mut(&mut self.entries)
            .iter_mut()
            .for_each(|(about, _)| about.revision = about.revision.or(Some(1)));
    }

    /// The entry that a spec names and those that it is made of, each with the files that it reads.
    pub(crate) fn used_by(&self, spec: &Spec) -> Vec<(&About, Vec<PathBuf>)> {
        let Ok((about, _)) = self.find(spec) else { return Vec::new() };
        let Ok(parameters) = about.read(spec) else { return Vec::new() };
        let own = (about, parameters.paths().into_iter().map(|(_, path)| path).collect());
        let parts: Vec<Spec> = parameters.parts().unwrap_or_default();
        std::iter::once(own).chain(parts.iter().flat_map(|part| self.used_by(part))).collect()
    }

    /// Checks a spec or `auto`, with any parts of it, and gives it its entry's main name.
    pub(crate) fn check(&self, spec: &Spec) -> Result<Spec, SpecError> {
        let auto = About::new("auto", "");
        let about = if spec.is_auto() { &auto } else { &self.find(spec)?.0 };
        for part in about.read(spec)?.parts()? {
            self.find(&part).and_then(|_| self.check(&part))?;
        }
        Ok(Spec { name: about.name.to_owned(), ..spec.clone() })
    }
}
