//! A number of moves, or a range of them.

use std::str::FromStr;

use puzzle_core::Shuffler;

/// A number of moves, or any from one to another. It reads as `20`, or as `1..500` with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub(crate) least: usize,
    pub(crate) most: usize,
}

impl Span {
    /// The greatest number that it may have.
    pub const MAX: usize = 100_000_000;

    /// One of its numbers, each as likely as any other. A single number takes nothing from the shuffler.
    pub(crate) fn draw(self, shuffler: &mut Shuffler) -> usize {
        self.least
            + if self.least < self.most { shuffler.below(self.most - self.least + 1) } else { 0 }
    }
}

impl FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) =
            text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        match [least, most].map(|it| it.trim().parse().ok().filter(|&it| it <= Self::MAX)) {
            [Some(least), Some(most)] if least <= most => Ok(Self { least, most }),
            [Some(_), Some(_)] => Err("write the smaller number first"),
            _ => Err("write a whole number up to 100 million, or a range such as 1..500"),
        }
    }
}

/// The depths of the boards to make: one [`Span`], or a list such as `2,4,6`, whose depths get equal shares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Depths(pub(crate) Vec<Span>);

impl FromStr for Depths {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let spans: Vec<Span> = text.split(',').map(str::parse).collect::<Result<_, _>>()?;
        let is_new_number =
            |(index, it): (usize, &Span)| it.least == it.most && !spans[..index].contains(it);
        match spans.len() == 1 || spans.iter().enumerate().all(is_new_number) {
            true => Ok(Self(spans)),
            false => Err("a list has whole numbers, each once, such as 2,4,6"),
        }
    }
}
