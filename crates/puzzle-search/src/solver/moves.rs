//! A solution in any domain.

use puzzle_core::Move;

/// A solution in any domain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// The blank's moves on a board, a tile at a time.
    Tiles(Vec<Move>),
    /// The [names](crate::domains::Family::name_move) of the moves in another domain.
    Named(Vec<String>),
}

impl Moves {
    /// How many there are.
    pub fn len(&self) -> usize {
        match self {
            Moves::Tiles(moves) => moves.len(),
            Moves::Named(names) => names.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The move at `index`, alone.
    pub fn only(&self, index: usize) -> Self {
        match self {
            Moves::Tiles(moves) => Moves::Tiles(vec![moves[index]]),
            Moves::Named(names) => Moves::Named(vec![names[index].clone()]),
        }
    }

    /// The blank's moves. Those of another domain have none.
    pub fn tiles(&self) -> &[Move] {
        if let Moves::Tiles(moves) = self { moves } else { &[] }
    }

    pub(super) fn names(&self) -> &[String] {
        if let Moves::Named(names) = self { names } else { &[] }
    }
}

/// Names with spaces between. One that has a space or a quote in it goes in quotes, with its own quotes doubled.
pub(super) fn join(names: &[String]) -> String {
    let word = |name: &String| match name.is_empty()
        || name.contains(|it: char| it.is_whitespace() || it == '"')
    {
        true => format!("\"{}\"", name.replace('"', "\"\"")),
        false => name.clone(),
    };
    names.iter().map(word).collect::<Vec<String>>().join(" ")
}

/// The names in a text that [`join`] could have written.
pub(super) fn split(text: &str) -> Vec<String> {
    let mut is_quoted: bool = false;
    let words = text.split(|symbol: char| {
        is_quoted ^= symbol == '"';
        symbol.is_whitespace() && !is_quoted
    });
    let name = |word: &str| match word.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => word.to_owned(),
    };
    words.filter(|word| !word.is_empty()).map(name).collect()
}
