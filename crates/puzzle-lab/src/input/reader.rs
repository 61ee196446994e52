//! One reader for files and one for streams, whatever the domain.

use std::io::Read;
use std::path::Path;

use puzzle_formats::{Case, Cases, LineReader, Reader, decode_text, read_text};
use puzzle_search::Instance;

use super::instances::InstanceReader;
use super::{Input, of_boards};
use crate::LabError;
use crate::error::ensure;

/// Gathers problems from arguments and files. Its [cases](ProblemReader::cases) go to a
/// [`Batch`](crate::Batch) or an [`Experiment`](crate::compare::Experiment).
pub struct ProblemReader<'a>(Either<'a, Reader>);

/// Reads problems a line at a time. Each line is one problem, as text or as a JSON object.
pub struct ProblemStream<'a> {
    name: &'a str,
    lines: usize,
    reader: Either<'a, LineReader>,
}

enum Either<'a, R> {
    Tiles(Box<R>),
    Other(InstanceReader<'a>),
}

impl<'a, R> Either<'a, R> {
    fn new(
        input: &'a Input,
        for_tiles: impl FnOnce(puzzle_formats::Settings) -> R,
    ) -> Result<Self, LabError> {
        let Some(family) = &input.family else {
            return Ok(Self::Tiles(Box::new(for_tiles(input.settings()?))));
        };
        ensure!(input.size.is_none(), "in this domain, --size is for --random alone");
        Ok(Self::Other(InstanceReader::new(family, input.goal.as_deref())))
    }
}

impl<'a> ProblemReader<'a> {
    /// A reader that has no problems yet.
    pub fn new(input: &'a Input) -> Result<Self, LabError> {
        Either::new(input, Reader::new).map(Self)
    }

    /// Adds a problem as it would be typed: a board, or in another domain `START` or `START -> GOAL`.
    pub fn add_argument(&mut self, text: &str) -> Result<(), LabError> {
        match &mut self.0 {
            Either::Tiles(reader) => reader.add_argument(text).map_err(LabError::refused)?,
            Either::Other(reader) => reader.add_argument(text),
        }
        Ok(())
    }

    /// Adds the problems in some bytes, which errors call `name`.
    pub fn add(&mut self, name: &str, bytes: impl Read) -> Result<(), LabError> {
        match &mut self.0 {
            Either::Tiles(reader) => reader.add(name, bytes).map_err(LabError::refused),
            Either::Other(reader) => reader.add(
                name,
                &decode_text(name, bytes, InstanceReader::MAX_BYTES).map_err(LabError::refused)?,
            ),
        }
    }

    /// Adds the problems of a file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), LabError> {
        match &mut self.0 {
            Either::Tiles(reader) => reader.add_file(path).map_err(LabError::refused),
            Either::Other(reader) => {
                let text: String =
                    read_text(path, InstanceReader::MAX_BYTES).map_err(LabError::refused)?;
                reader.add(&path.display().to_string(), &text)
            }
        }
    }

    /// The problems, in order. `warn` is told of any doubts about how they were read.
    pub fn cases(self, mut warn: impl FnMut(&str)) -> Cases<Instance> {
        match self.0 {
            Either::Tiles(reader) => {
                reader.warnings().iter().for_each(|warning| warn(warning));
                of_boards(reader.cases())
            }
            Either::Other(reader) => reader.cases(),
        }
    }
}

impl<'a> ProblemStream<'a> {
    /// A reader of the stream that messages call `name`.
    pub fn new(input: &'a Input, name: &'a str) -> Result<Self, LabError> {
        Ok(Self { name, lines: 0, reader: Either::new(input, |it| LineReader::new(name, it))? })
    }

    /// The case on the next line, unless that is empty or a comment. `warn` is told of any doubts.
    pub fn read(&mut self, line: &[u8], warn: impl FnMut(&str)) -> Option<Case<Instance>> {
        self.lines += 1;
        match &mut self.reader {
            Either::Tiles(reader) => Some(reader.read(line, warn)?.map(Instance::from)),
            Either::Other(reader) => {
                reader.read_line((self.name, self.lines), &encoding_rs::UTF_8.decode(line).0)
            }
        }
    }
}
