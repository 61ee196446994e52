//! Reads files, and gives each entry its id and its goal, and each fault its place.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use puzzle_core::{Board, GoalPattern};

use crate::cell::starts_with_a_cell;
use crate::entry::{Entry, Notes, Reading};
use crate::fields::{PROVEN, RESULT};
use crate::source::{MAX_BYTES, Source, TOO_LARGE};
use crate::{Case, Cases, GoalText, ReadError, Settings, layouts};

/// Reads the boards of one or more files as one input.
#[derive(Default)]
pub struct Reader {
    settings: Settings,
    /// The position of each file's first entry, and its name. A one-line argument has none.
    files: Vec<(usize, Option<String>)>,
    entries: Vec<Entry>,
    warnings: Vec<String>,
    /// How many cases a stream has been given.
    streamed: usize,
}

impl Reader {
    /// A reader that has read nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Reads a file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), ReadError> {
        let name: String = path.display().to_string();
        let file =
            File::open(path).map_err(|error| ReadError(format!("cannot read {name}: {error}")))?;
        if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
            return Err(ReadError(format!("cannot read {name}: {TOO_LARGE}")));
        }
        self.add(&name, file)
    }

    /// Reads the bytes of a file, which messages call `name`. It fails only for a file that is not
    /// worth reading at all. A bad board is a case like any other.
    pub fn add(&mut self, name: &str, mut bytes: impl Read) -> Result<(), ReadError> {
        self.add_source(name, Source::decoding(&mut bytes))
    }

    fn add_source(&mut self, name: &str, source: Source<'_>) -> Result<(), ReadError> {
        let reading: Reading = layouts::read(source, &self.settings)
            .map_err(|error| ReadError(format!("cannot use {name}: {error}")))?;
        self.keep(Some(name.to_owned()), reading);
        Ok(())
    }

    /// Reads what a user typed, as it would read the same text in a file.
    pub fn add_argument(&mut self, text: &str) -> Result<(), ReadError> {
        if text.trim().contains('\n') {
            return self.add_source("the argument", Source::of_text(text));
        }
        let reading = layouts::read(Source::of_text(text), &self.settings);
        let mut reading: Reading = reading.unwrap_or_else(|_| as_one_board(text, &self.settings));
        if let [Entry { board: Err(fault), .. }] = &mut reading.entries[..]
            && Path::new(text).is_file()
        {
            *fault += "; to read that file, put --file before it";
        }
        self.keep(None, reading);
        Ok(())
    }

    /// Warnings about ambiguous input, each with its file and line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The cases of all the files, in the order in which they were added.
    pub fn cases(self) -> Cases {
        let Self { settings, files, entries, .. } = self;
        Box::new(entries.into_iter().enumerate().map(move |(position, entry)| {
            let file = files.iter().rfind(|(first, _)| *first <= position);
            case(entry, position, file.and_then(|(_, name)| name.as_deref()), &settings)
        }))
    }

    fn keep(&mut self, name: Option<String>, Reading { mut entries, warnings, .. }: Reading) {
        let place = |(line, warning): (usize, String)| located(name.as_deref(), line, warning);
        self.warnings.extend(warnings.into_iter().map(place));
        self.files.push((self.entries.len(), name));
        if self.entries.is_empty() {
            self.entries = entries;
        } else {
            self.entries.append(&mut entries);
        }
    }

    /// Parses the next line of a stream, which is one board or one JSON object. It gives no case if the
    /// line is empty or a comment. Messages call the stream `name` and the line `line`, and `warn` is
    /// called with each warning about ambiguous input.
    pub fn read_line(
        &mut self,
        (name, line): (&str, usize),
        text: &str,
        mut warn: impl FnMut(&str),
    ) -> Option<Case> {
        if text.trim().is_empty() || text.trim_start().starts_with('#') && !starts_with_a_cell(text)
        {
            return None;
        }
        let reading = layouts::read(Source::of_text(text), &self.settings);
        let Reading { entries, warnings, .. } =
            reading.unwrap_or_else(|_| as_one_board(text, &self.settings));
        for (_, warning) in warnings {
            warn(&located(Some(name), line, warning));
        }
        let entry: Entry = match <[Entry; 1]>::try_from(entries) {
            Ok([entry]) => Entry { line, ..entry },
            Err(_) => Entry::fault(line, "a stream takes one board a line"),
        };
        self.streamed += 1;
        Some(case(entry, self.streamed - 1, Some(name), &self.settings))
    }
}

/// Parses as one board a line in which no layout finds any, in order to get an error message for
/// it.
fn as_one_board(line: &str, settings: &Settings) -> Reading {
    Reading {
        entries: vec![Entry::new(1, Board::parse(line, settings.size))],
        ..Reading::default()
    }
}

fn located(file: Option<&str>, line: usize, message: String) -> String {
    match file {
        Some(name) => format!("{name}, line {line}: {message}"),
        None => message,
    }
}

fn case(
    Entry { line, board, notes }: Entry,
    position: usize,
    file: Option<&str>,
    settings: &Settings,
) -> Case {
    let Notes { id, goal, known, result } = notes.map(|notes| *notes).unwrap_or_default();
    let default: Result<GoalText, String> = Ok(GoalText::default());
    let stated: &Result<GoalText, String> = goal.as_deref().unwrap_or(&default);
    let task = board.and_then(|board| {
        let goal: &GoalText = settings.goal.as_ref().map_or(stated.as_ref(), Ok)?;
        let goal: GoalPattern = goal.sized(board.size()).map_err(|error| error.to_string())?;
        Ok((board, goal))
    });
    let is_for_this_goal = || match (&task, stated) {
        (Ok((_, goal)), Ok(stated)) => stated.sized(goal.size()).is_ok_and(|it| it == *goal),
        _ => false,
    };
    // Moves can be replayed for any goal, but what was proven holds for the file's own.
    let holds = |name: &str| !PROVEN.contains(&name) || is_for_this_goal();
    let fields = RESULT.into_iter().zip(result.split('\0'));
    let result = fields.filter(|(name, value)| !value.is_empty() && holds(name));
    let result = result.map(|(name, value)| (name, value.to_owned())).collect();
    Case {
        id: id.map_or_else(|| (position + 1).to_string(), String::from),
        known: known.filter(|_| is_for_this_goal()),
        task: task.map_err(|fault| located(file, line, fault)),
        result,
    }
}
