//! The manual and the help cannot go stale.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::binary::{Ran, feed, program, run, shared_tables, words};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain([root().join("README.md")]).filter(|path| path.is_file());
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Runs a line in a shell, with what `cargo test` has built in place of `cargo run`.
fn shell(line: &str, folder: &Path, tables: &Path) -> Ran {
    let built = Path::new(env!("CARGO_BIN_EXE_puzzle")).parent().unwrap();
    let path = format!("{0}:{0}/examples:{1}", built.display(), std::env::var("PATH").unwrap());
    let line = match line.strip_prefix("cargo run --release ") {
        Some(rest) => {
            rest.strip_prefix("--example ").map_or(format!("puzzle {rest}"), String::from)
        }
        None => line.to_owned(),
    };
    let mut shell = program(Command::new("sh"), "-c");
    shell.arg(line.replacen(" -- ", " ", 1)).current_dir(folder);
    shell.env("PATH", path).env("PUZZLE_TABLES", tables);
    feed(shell, "")
}

/// The names of the command and of each below it, with its examples.
fn examples(command: &clap::Command, above: &str) -> Vec<(String, Vec<String>)> {
    let name = format!("{above}{}", command.get_name());
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = help.lines().skip_while(|line| *line != "Examples:").skip(1);
    let own = (name.clone(), lines.map(|line| line.trim().to_owned()).collect());
    let below = command.get_subcommands().flat_map(|it| examples(it, &format!("{name} ")));
    [own].into_iter().chain(below).collect()
}

/// For a command that is too slow to run, or needs the reader's own files.
fn assert_is_understood(line: &str) {
    let commands = line.split(['|', '>']).map(words).filter(|words| words[0] == "puzzle");
    for words in commands {
        if let Err(error) = puzzle_cli::describe().try_get_matches_from(words) {
            assert!(!error.use_stderr(), "{line}: {error}");
        }
    }
}

#[test]
fn every_command_after_a_prompt_succeeds() {
    let mut count = 0;
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        // A page that builds or removes tables must leave those of the other tests alone.
        let has_own_tables = text.contains("$ puzzle tables ");
        let tables = if has_own_tables { folder.path().join("tables") } else { shared_tables() };
        let is_example = |line: &&str| line.starts_with("cargo run ");
        for line in
            text.lines().filter_map(|it| it.strip_prefix("$ ").or(Some(it).filter(is_example)))
        {
            let ran = shell(line, folder.path(), &tables);
            assert_eq!(ran.code, 0, "{}: {line}: {}", page.display(), ran.err);
            count += 1;
        }
    }
    assert!(count > 35);
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    let line = readme.lines().find(|line| line.starts_with("cargo run")).unwrap();
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    assert!(shell(line, folder.path(), Path::new("tables")).out.starts_with(shown));
}

#[test]
fn every_command_in_a_sentence_or_a_script_is_understood() {
    let mut count = 0;
    for (_, text) in pages() {
        let text =
            text.replace("\\\n", "").replace("\\|", "|").replace("$SLURM_ARRAY_TASK_ID", "1");
        let scripts =
            text.lines().filter(|it| it.starts_with("exec ") || it.starts_with("mpirun "));
        let scripts = scripts.map(|line| line[line.find("puzzle").unwrap()..].replace('"', "'"));
        let spans = text.split("```").step_by(2).flat_map(|it| it.split('`').skip(1).step_by(2));
        for line in scripts.chain(spans.filter(|it| it.starts_with("puzzle ")).map(String::from)) {
            // A word in capitals stands for a value.
            let value = |word| match word {
                "SHELL" => "bash",
                _ if str::chars(word).all(|it| it.is_ascii_uppercase()) => "4",
                _ => word,
            };
            assert_is_understood(&line.split_whitespace().map(value).collect::<Vec<_>>().join(" "));
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn all_rust_in_the_manual_is_from_an_example() {
    let folders = ["cli", "search"].map(|it| root().join(format!("crates/puzzle-{it}/examples")));
    let files = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let code: String =
        files.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    let text: String = pages().into_iter().map(|(_, text)| text).collect();
    let blocks = text.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    assert!(
        blocks.flat_map(str::lines).inspect(|line| assert!(code.contains(line), "{line}")).count()
            > 5
    );
}

#[test]
fn every_help_has_examples_that_are_understood() {
    for (name, lines) in examples(&puzzle_cli::describe(), "") {
        assert!(lines.iter().any(|line| line.contains(&name)), "{name}");
        lines.iter().for_each(|line| assert_is_understood(line));
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = String::from_utf8_lossy(&std::fs::read(path).expect(target))
                .to_lowercase()
                .replace([':', '`'], "");
            let heading = format!("# {}\n", anchor.replace('-', " "));
            assert!(anchor.is_empty() || text.contains(&heading), "{}: {target}", page.display());
        }
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&format!("completions {shell}")).exits(0).out;
        assert!(script.contains("check-heuristic") && script.contains("checkpoint"), "{shell}");
    }
}
