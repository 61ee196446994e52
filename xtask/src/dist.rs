//! The archive of a release, for the machine that builds it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{cargo, root, succeed};
use crate::web;

const COMPLETIONS: [(&str, &str); 3] =
    [("bash", "puzzle"), ("zsh", "_puzzle"), ("fish", "puzzle.fish")];

pub(crate) fn run() -> anyhow::Result<()> {
    web::check_target()?;
    let root: &Path = root();
    let (target, name) =
        (root.join("target"), format!("puzzle-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION")));
    succeed(cargo().args(["build", "--locked", "--release", "--target-dir"]).arg(&target))?;

    let (dist, program) = (target.join("dist"), format!("puzzle{EXE_SUFFIX}"));
    let folder: PathBuf = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    for part in ["man", "completions", "docs/images"] {
        fs::create_dir_all(folder.join(part))?;
    }
    fs::copy(target.join("release").join(&program), folder.join(&program))?;
    for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root.join(file), folder.join(file))?;
    }
    for page in fs::read_dir(root.join("docs"))?.chain(fs::read_dir(root.join("docs/images"))?) {
        let page: PathBuf = page?.path();
        if page.is_file() {
            fs::copy(&page, folder.join(page.strip_prefix(root)?))?;
        }
    }
    web::build(&folder.join("web"))?;
    clap_mangen::generate_to(puzzle_cli::describe(), folder.join("man"))?;
    for (shell, file) in COMPLETIONS {
        let script = File::create(folder.join("completions").join(file))?;
        succeed(Command::new(folder.join(&program)).args(["completions", shell]).stdout(script))?;
    }

    let archive: String = format!("{name}.tar.gz");
    succeed(Command::new("tar").args(["-czf", &archive, &name]).current_dir(&dist))?;
    println!("{}", dist.join(archive).display());
    Ok(())
}
