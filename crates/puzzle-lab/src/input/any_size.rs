//! A size as the user gives it, before it is known which domain it is for.

use std::str::FromStr;

use puzzle_core::{Size, SizeError};

use crate::LabError;

/// The value of `--size`.
#[derive(Clone, Copy, Debug)]
pub enum AnySize {
    /// The side of a square board, or whatever another domain counts, such as pancakes.
    Number(usize),
    /// Rows and columns.
    Rectangle(Size),
}

impl AnySize {
    /// The size of a board, if one is given.
    pub fn of_board(given: Option<Self>) -> Result<Option<Size>, LabError> {
        match given {
            None => Ok(None),
            Some(Self::Rectangle(size)) => Ok(Some(size)),
            Some(Self::Number(side)) => Size::new(side, side)
                .map(Some)
                .map_err(|error| format!("the size cannot be {side}: {error}").into()),
        }
    }

    /// The size of a problem in another domain, if one is given.
    pub fn of_instance(given: Option<Self>) -> Result<Option<usize>, LabError> {
        match given {
            None => Ok(None),
            Some(Self::Number(number)) => Ok(Some(number)),
            Some(Self::Rectangle(size)) => {
                Err(format!("in this domain, the size is one number, not {size}").into())
            }
        }
    }
}

impl FromStr for AnySize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        text.trim().parse().map(Self::Number).or_else(|_| text.parse().map(Self::Rectangle))
    }
}
