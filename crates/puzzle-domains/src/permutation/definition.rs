//! Reads the file that defines a permutation puzzle. `docs/domains.md` describes it.

use std::fmt;
use std::path::Path;

use puzzle_formats::{is_unprintable, read_text};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::moves::{Moves, Permutation, Pieces};

/// The most places that a puzzle may have.
const MOST_PLACES: usize = 128;
const MOST_BYTES: u64 = 1 << 20;

/// A puzzle as its file gives it.
pub(super) struct Definition {
    /// The name of each piece, by its number.
    pub(super) pieces: Vec<String>,
    pub(super) goal: Pieces,
    pub(super) move_names: Vec<String>,
    pub(super) moves: Vec<Permutation>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"goal": [1, 1, 2], "moves": {"L": [1, 2, 0]}}"#)]
struct File {
    goal: Vec<Value>,
    #[serde(deserialize_with = "in_order")]
    moves: Vec<(String, Value)>,
}

/// An object's entries as they are written. A map would sort them, and lose one whose name comes twice.
fn in_order<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<(String, Value)>, D::Error> {
    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Value)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(r#"moves by their names, such as {"L": [1, 2, 0]}"#)
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    input.deserialize_map(Entries)
}

/// Whether a character stands between the pieces of a state's text.
pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;[]()\"'".contains(symbol)
}

impl Definition {
    pub(super) fn read(path: &Path) -> Result<Self, String> {
        let text: String = read_text(path, MOST_BYTES).map_err(|why| why.to_string())?;
        let file = serde_json::from_str(&text).map_err(|why| why.to_string());
        file.and_then(Self::check).map_err(|why| format!("{}: {why}", path.display()))
    }

    fn check(File { goal, moves }: File) -> Result<Self, String> {
        if !(1..=MOST_PLACES).contains(&goal.len()) {
            return Err(format!("the goal has 1 to {MOST_PLACES} pieces, not {}", goal.len()));
        } else if !(1..=Moves::MOST).contains(&moves.len()) {
            return Err(format!("a puzzle has 1 to {} moves, not {}", Moves::MOST, moves.len()));
        }
        let mut this = Self {
            pieces: Vec::new(),
            goal: Pieces::new(),
            move_names: Vec::new(),
            moves: Vec::new(),
        };
        for piece in &goal {
            let name: String = piece_name(piece)?;
            let number: usize = this.pieces.iter().take_while(|it| **it != name).count();
            this.pieces.extend((number == this.pieces.len()).then_some(name));
            this.goal.push(number as u8);
        }
        for (name, places) in moves {
            if name.is_empty() || name.contains(is_unprintable) {
                return Err(format!("the move {name:?} needs a name that can be printed"));
            } else if this.move_names.contains(&name) {
                return Err(format!("the move `{name}` is there twice"));
            }
            this.moves.push(
                permutation(&places, goal.len())
                    .map_err(|why| format!("the move `{name}` {why}"))?,
            );
            this.move_names.push(name);
        }
        Ok(this)
    }
}

fn piece_name(piece: &Value) -> Result<String, String> {
    match piece {
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        Value::String(name)
            if !name.is_empty() && !name.contains(|it| is_separator(it) || is_unprintable(it)) =>
        {
            Ok(name.clone())
        }
        _ => Err(format!("a piece is a whole number or one word, unlike the goal's {piece}")),
    }
}

/// A move's list, if it has each of so many places once.
fn permutation(list: &Value, places: usize) -> Result<Permutation, String> {
    let list: &[Value] = list.as_array().ok_or("is not a list of places")?;
    if list.len() != places {
        return Err(format!("has {} places, and the goal has {places}", list.len()));
    }
    let mut permutation: Permutation = Vec::new();
    for value in list {
        let place: Option<u8> = value.as_u64().filter(|&it| it < places as u64).map(|it| it as u8);
        match place {
            None => return Err(format!("has {value}, but places count from 0 to {}", places - 1)),
            Some(place) if permutation.contains(&place) => {
                return Err(format!("has place {place} twice"));
            }
            Some(place) => permutation.push(place),
        }
    }
    Ok(permutation)
}
