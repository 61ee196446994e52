//! Runs a script in a page, in a real browser: `chromium` on the path.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// What the body of an async function returns in the page, at that window width. Errors of the
/// page's own scripts fail the test.
pub(crate) fn evaluate(page: &Path, width: usize, script: &str) -> Value {
    evaluate_in_theme(page, width, false, script)
}

/// Runs a script in a page, for a reader who prefers a dark theme or a light one.
pub(crate) fn evaluate_in_theme(page: &Path, width: usize, is_dark: bool, script: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let catch = "<script>errors = []; onerror = (message) => errors.push(message)</script>";
    let report = format!(
        "<script>(async () => {{ {script} }})().catch((error) => errors.push(error.stack)).then((value) => \
         document.body.replaceChildren('RESULT', encodeURIComponent(JSON.stringify({{ value, errors }})), 'RESULT'))\
         </script></body>"
    );
    let html = std::fs::read_to_string(page).unwrap();
    let html =
        html.replacen("</title>", &format!("</title>{catch}"), 1).replace("</body>", &report);
    let copy = folder.path().join("page.html");
    std::fs::write(&copy, html).unwrap();

    let mut browser = Command::new("chromium");
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    browser.args([
        "--dump-dom",
        "--virtual-time-budget=20000",
        &format!("--window-size={width},900"),
    ]);
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    browser.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark)));
    // Chromium refuses to start its sandbox as root.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        browser.arg("--no-sandbox");
    }
    let output = browser.arg(&copy).output().expect("chromium on the path");
    let dom = String::from_utf8(output.stdout).unwrap();
    let encoded = dom.split("RESULT").nth(1).unwrap_or_else(|| panic!("{:?}", output.stderr));
    let mut parts = encoded.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    let mut result: Value = serde_json::from_slice(&bytes).expect("the script did not end");
    assert_eq!(result["errors"], serde_json::json!([]));
    result["value"].take()
}
