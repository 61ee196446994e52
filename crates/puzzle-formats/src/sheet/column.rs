//! A column that a sheet is read for.

use std::borrow::Cow;

/// A column that a [`Sheet`](crate::Sheet) is read for.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    names: &'static [&'static str],
    pub(super) is_number: bool,
    pub(super) is_optional: bool,
    /// Whether a column of another name may stand in for it.
    pub(super) may_stand_in: fn(&str) -> bool,
}

impl Column {
    /// A column of text, under any of these names in lower case. The first is the usual one.
    pub const fn text(names: &'static [&'static str]) -> Self {
        Self { names, is_number: false, is_optional: false, may_stand_in: |_| false }
    }

    /// A column of numbers, under any of these names in lower case. The first is the usual one.
    pub const fn number(names: &'static [&'static str]) -> Self {
        Self { is_number: true, ..Self::text(names) }
    }

    /// Makes the column one that a file may leave out.
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Lets the one column of numbers that is left take its place in a header that lacks its names. `is_fit` says
    /// which names that may have.
    pub const fn or_the_other(self, is_fit: fn(&str) -> bool) -> Self {
        Self { may_stand_in: is_fit, ..self }
    }

    /// The column's usual name, which is the first of its [names](Column::names).
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Every name that a header may give the column, in lower case.
    pub fn names(&self) -> &'static [&'static str] {
        self.names
    }

    /// The column's index in a header. A name may have a unit after it, as in `Distance (km)`, or
    /// more lines.
    pub(super) fn place(&self, header: &[Cow<'_, str>]) -> Option<usize> {
        let is_called = |cell: &str, name: &str| {
            let cell: String = cell.trim().to_lowercase();
            cell.strip_prefix(name).is_some_and(|rest| {
                rest.is_empty()
                    || rest.trim_start().starts_with(['(', '['])
                    || rest.starts_with('\n')
            })
        };
        self.names.iter().find_map(|name| header.iter().position(|cell| is_called(cell, name)))
    }
}
