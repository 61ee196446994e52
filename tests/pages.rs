//! The pages in a browser. `.ci/run` runs these; they are left out of a plain `cargo test`.

use serde_json::json;

use crate::support::binary::{pipe, run};
use crate::support::browser::evaluate;

const REPORT: &str = "
    const table = document.querySelector('table');
    const column = (name) => [...table.tHead.rows[0].cells].find((it) => it.textContent == name);
    const sorted = (name) => {
        column(name).querySelector('button').click();
        return [...table.tBodies[0].rows].map((row) => row.cells[0].textContent);
    };
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
        && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    const clipped = [...document.querySelectorAll('svg text')]
        .filter((text) => !within(text.getBoundingClientRect(), text.closest('svg').getBoundingClientRect()));
    return {
        up: sorted('generated'),
        down: sorted('generated'),
        plots: document.querySelectorAll('svg').length,
        clipped: clipped.map((text) => text.textContent),
        overflows: document.documentElement.scrollWidth > innerWidth,
        fetched: performance.getEntriesByType('resource').length,
        id: [...document.querySelectorAll('table')].at(-1).tBodies[0].rows[0].cells[0].textContent,
    };";

#[test]
#[ignore = "needs chromium"]
fn a_report_of_two_variants_sorts_and_keeps_ids_as_text() {
    let (folder, id) = (tempfile::tempdir().unwrap(), "</td><script>throw 1</script>&amp;");
    let line = format!("compare -a bfs -a astar -H manhattan --out '{}'", folder.path().display());
    pipe(json!({"id": id, "board": "867254301"}).to_string(), &line).exits(0);
    let expected = json!({
        "up": ["astar/manhattan", "bfs"], "down": ["bfs", "astar/manhattan"],
        "plots": 3, "clipped": [], "overflows": false, "fetched": 0, "id": id,
    });
    assert_eq!(evaluate(&folder.path().join("report.html"), 500, REPORT), expected);
}

#[test]
#[ignore = "needs chromium"]
fn a_report_of_twelve_variants_fits_and_sorts_the_hopeless_last() {
    let folder = tempfile::tempdir().unwrap();
    let variants = "-a iddfs -a astar -a idastar -a weighted-astar:weight=1.25 -a bae -a greedy \
                    -H linear-conflict -H exact --variant bidirectional-bfs";
    let boards = "--random 5 --size 3 --seed 3 --node-limit 20000";
    run(&format!("compare {variants} {boards} --out '{}'", folder.path().display())).exits(0);
    let seen = evaluate(&folder.path().join("report.html"), 1400, REPORT);
    assert_eq!((&seen["up"][11], &seen["down"][11]), (&json!("iddfs"), &json!("iddfs")));
    assert_eq!(seen["down"][0], "bidirectional-bfs");
    assert_eq!((&seen["plots"], &seen["clipped"]), (&json!(13), &json!([])));
    assert_eq!(seen["overflows"], false);
}

/// What a page made by `line` returns from `script`, at that width.
fn watched(line: &str, width: usize, script: &str) -> serde_json::Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    run(&format!("{line} --html '{}'", path.display())).exits(0);
    let helpers = "
        const all = (selector) => [...document.querySelectorAll(selector)];
        const texts = (selector) => all(selector).map((it) => it.textContent.trim());
        const press = (selector, key) => all(selector)[0].dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
        const fits = () => document.documentElement.scrollWidth <= innerWidth && !performance.getEntriesByType('resource').length;";
    evaluate(&path, width, &format!("{helpers}{script}"))
}

#[test]
#[ignore = "needs chromium"]
fn the_player_names_each_tile_and_ends_at_the_goal() {
    let script = "
        const advice = [];
        for (let move = 0; move < 4; move++) advice.push(...texts('.advice')), press('body', 'ArrowRight');
        const end = all('.board')[0].ariaLabel;
        all('[name=back]')[0].click();
        const back = texts('.next');
        Object.assign(all('[name=position]')[0], { value: 0 }).dispatchEvent(new Event('input'));
        const first = all('.board')[0].ariaLabel;
        // A browser that is not shown draws no frames of its own.
        let [now, frames] = [0, []];
        requestAnimationFrame = (frame) => frames.push(frame);
        press('body', ' ');
        while (frames.length) frames.pop()((now += 100));
        return { advice, end, back, first, played: texts('.count'), fits: fits() };";
    let expected = json!({
        "advice": ["Slide 4 up ↑", "Slide 7 left ←", "Slide 8 left ←", "Solved"],
        "end": "1 2 3 / 4 5 6 / 7 8 blank", "back": ["8"], "first": "1 2 3 / blank 5 6 / 4 7 8",
        "played": ["3 of 3 moves made"], "fits": true,
    });
    assert_eq!(watched("solve 123056478", 500, script), expected);
}

#[test]
#[ignore = "needs chromium"]
fn the_search_page_shows_what_the_trace_prints() {
    for variant in ["astar/manhattan", "idastar/misplaced", "bidirectional-astar/manhattan"] {
        for metric in ["single", "multi"] {
            let line = format!("trace 520183476 --variant {variant} --metric {metric}");
            let script = "
                const seen = [];
                press('body', 'Home');
                for (let step = 0; step < data.runs[0].expanded; step++) {
                    press('body', 'ArrowRight');
                    seen.push(`${all('.node .board')[0].ariaLabel}: ${texts('.values')}`);
                }
                return seen;";
            let printed = run(&format!("{line} --format json")).records();
            let expected = printed.iter().map(|step| {
                let board: puzzle_core::Board = step["board"].to_string().parse().unwrap();
                let board = board.to_string().replace('/', " / ").replace('0', "blank");
                format!("{board}: g {} + h {} = f {}", step["g"], step["h"], step["f"])
            });
            assert_eq!(watched(&line, 1300, script), json!(expected.collect::<Vec<_>>()), "{line}");
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn two_searches_fit_a_phone_and_say_what_is_left_out() {
    let script = "
        const tree = all('.tree')[0];
        const { left, top, width } = tree.getBoundingClientRect();
        tree.dispatchEvent(new MouseEvent('click', { clientX: left + width / 2, clientY: top - 1e6 }));
        const root = texts('.values')[0];
        for (let move = 0; move < 31; move++) press('.tree', 'ArrowDown');
        const isDrawn = (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
        return {
            root, end: texts('.values')[0], omitted: texts('.omitted').map((it) => it.slice(0, 21)),
            drawn: all('canvas').filter(isDrawn).length, fits: fits(),
        };";
    let expected = json!({
        "root": "g 0 + h 21 = f 21", "end": "g 31 + h 0 = f 31",
        "omitted": ["", "Only the first 50,000"], "drawn": 4, "fits": true,
    });
    assert_eq!(watched("trace 867254301 -H manhattan -H misplaced", 500, script), expected);
}
