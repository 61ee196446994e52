//! The site: the solver as WebAssembly, with the page that runs it.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;
use puzzle_report::{SCRIPT, STYLE};
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{cargo, root, succeed};

const TARGET: &str = "wasm32-unknown-unknown";

pub(crate) fn run() -> anyhow::Result<()> {
    let site: PathBuf = root().join("target/web");
    build(&site)?;
    println!(
        "Wrote target/web. Any server of static files can host it. To try it, run\n\n    \
         python3 -m http.server --bind 127.0.0.1 --directory target/web\n\nand open http://127.0.0.1:8000"
    );
    Ok(())
}

/// Writes the site into a folder, in place of all that was there.
pub(crate) fn build(site: &Path) -> anyhow::Result<()> {
    check_target()?;
    let target: PathBuf = root().join("target");
    let flags =
        ["build", "--locked", "--package", "puzzle-web", "--profile", "wasm", "--target", TARGET];
    succeed(cargo().args(flags).arg("--target-dir").arg(&target))?;

    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(target.join(TARGET).join("wasm/puzzle_web.wasm")).out_name("solver");
    bindgen.web(true)?.typescript(false).remove_name_section(true).generate(site)?;
    fs::write(site.join("shared.js"), SCRIPT)?;
    fs::write(site.join("shared.css"), STYLE)?;
    for file in fs::read_dir(root().join("crates/puzzle-web/site"))? {
        let file = file?;
        if !file.file_name().to_string_lossy().ends_with(".d.ts") {
            fs::copy(file.path(), site.join(file.file_name()))?;
        }
    }
    describe_release(site)
}

/// Writes the names of the site's files and a hash of them all, by which its service worker keeps it for use offline.
fn describe_release(site: &Path) -> anyhow::Result<()> {
    let names = fs::read_dir(site)?.map(|file| Ok(file?.file_name().display().to_string()));
    let (files, mut hasher) =
        (names.collect::<anyhow::Result<BTreeSet<String>>>()?, DefaultHasher::new());
    for name in &files {
        hasher.write(&fs::read(site.join(name))?);
    }
    let (version, files) = (hasher.finish(), Vec::from_iter(files));
    Ok(fs::write(
        site.join("release.js"),
        format!("const RELEASE = {{ version: \"{version:016x}\", files: {files:?} }};\n"),
    )?)
}

/// Fails, with the remedy, unless the toolchain can compile for the browser.
pub(crate) fn check_target() -> anyhow::Result<()> {
    let folder =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    ensure!(
        Path::new(String::from_utf8(folder.stdout)?.trim()).is_dir(),
        "this toolchain cannot compile to WebAssembly; install that with `rustup target add {TARGET}`"
    );
    Ok(())
}
