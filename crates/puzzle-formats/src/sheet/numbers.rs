//! The numbers of a file, whose decimal mark may be a point or a comma.

/// Reads the numbers of one file, and notices where a mark may be for thousands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    delimiter: char,
    /// The decimal mark, `.` or `,`, of the numbers that had one.
    mark: Option<char>,
    /// The first number that had a decimal mark.
    first: Option<f64>,
    /// Whether some number had a mark that cannot be a thousands separator.
    has_decimals: bool,
    /// The largest number that had no decimal mark.
    largest_whole: f64,
}

impl Numbers {
    /// For a file with that delimiter between its cells.
    pub fn new(delimiter: char) -> Self {
        Self { delimiter, ..Self::default() }
    }

    /// The number in a cell, with a decimal point or a decimal comma. `inf` is one too.
    pub fn read(&mut self, cell: &str) -> Result<f64, String> {
        let value = cell.parse().or_else(|_| cell.replace(',', ".").replace('∞', "inf").parse());
        let value: f64 = value.ok().filter(|it: &f64| !it.is_nan()).ok_or_else(|| {
            format!("`{cell}` is not a number; write it with no unit and no mark for thousands")
        })?;
        let Some((place, mark)) = cell.char_indices().find(|(_, it)| ".,".contains(*it)) else {
            self.largest_whole =
                self.largest_whole.max(if value.is_finite() { value } else { 0.0 });
            return Ok(value);
        };
        // Where commas divide the cells, the decimal mark is a point, and the other way round.
        let may_be_thousands: bool =
            cell.len() - place == 4 && !cell.starts_with('0') && (1..=3).contains(&place);
        let is_foreign: bool =
            if mark == ',' { self.delimiter != ';' } else { self.delimiter == ';' };
        self.has_decimals |= !may_be_thousands;
        self.first = self.first.or(Some(value));
        match self.mark.replace(mark) {
            Some(earlier) if earlier != mark => {
                Err(format!("`{cell}` has another decimal mark than a number above it"))
            }
            None if may_be_thousands && is_foreign => Err(format!(
                "`{cell}` may have a mark for thousands; remove it, or write a fourth decimal"
            )),
            _ => Ok(value),
        }
    }

    /// A warning if every decimal mark so far could also be a thousands separator, as in `1.250`. Unless the
    /// delimiter is a tab, it is given only if the largest whole number has three digits.
    pub fn warning(&self) -> Option<String> {
        let least: f64 = if self.delimiter == '\t' { 0.0 } else { 100.0 };
        let is_doubtful: bool = !self.has_decimals && (least..1000.0).contains(&self.largest_whole);
        let (mark, value) = self.mark.zip(self.first).filter(|_| is_doubtful)?;
        let cell: String = format!("{value:.3}").replace('.', &mark.to_string());
        Some(format!(
            "`{cell}` is read as {value}; if its mark is for thousands, remove that, and if not, write a fourth decimal"
        ))
    }
}
