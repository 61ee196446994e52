//! Runs the binary, with a table folder of the tests' own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The folder of the tests' maps and graphs.
pub(crate) const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data");

pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    pub(crate) fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    pub(crate) fn column(&self, field: &str) -> Vec<Value> {
        self.records().iter().map(|record| record[field].clone()).collect()
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }
}

pub(crate) fn shared_tables() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables")
}

/// Splits a line into arguments at spaces outside single quotes.
pub(crate) fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(
            |(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

pub(crate) fn command(line: &str) -> Command {
    program(Command::new(env!("CARGO_BIN_EXE_puzzle")), line)
}

pub(crate) fn program(mut command: Command, line: &str) -> Command {
    command.args(words(line)).env("PUZZLE_TABLES", shared_tables()).env("NO_COLOR", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn feed(mut command: Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Ran { code: output.status.code().unwrap(), out, err }
}

pub(crate) fn pipe(input: impl AsRef<[u8]>, line: &str) -> Ran {
    feed(command(line), input)
}

pub(crate) fn run(line: &str) -> Ran {
    pipe("", line)
}

/// What a terminal would show for each command line, with its exit code.
pub(crate) fn transcript(lines: &[&str]) -> String {
    lines.iter().map(|line| shown(line, &run(line))).collect()
}

pub(crate) fn shown(line: &str, Ran { code, out, err }: &Ran) -> String {
    let err: String = err
        .lines()
        .filter(|line| !line.contains("waiting for another"))
        .flat_map(|line| [line, "\n"])
        .collect();
    format!("$ puzzle {line}\n{out}{err}[exit {code}]\n\n")
}

/// Compares with a stored snapshot, apart from times.
pub(crate) fn snapshot(name: &str, text: &str) {
    let filters = vec![
        (r" +[\d.]+ (µs|ms|s)\b", " [time]"),
        (r#""seconds":[\d.e-]+"#, r#""seconds":[time]"#),
        (r",\d+\.\d{9}\b", ",[time]"),
    ];
    insta::with_settings!({filters => filters, snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}
