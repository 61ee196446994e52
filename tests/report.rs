//! A comparison's report in a browser. `.ci/run` runs these; a plain `cargo test` leaves them out.

use serde_json::{Value, json};

use crate::support::binary::{pipe, run};
use crate::support::browser::{evaluate, evaluate_in_theme};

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

const TWELVE: &str = "-a iddfs -a astar -a idastar -a weighted-astar:weight=1.25 -a bae -a arastar \
                      -H linear-conflict -H exact --variant bidirectional-bfs \
                      --random 5 --size 3 --seed 3 --node-limit 20000";

/// What the report of a comparison returns from `script`, in a window of that width.
fn seen(flags: &str, width: usize, is_dark: bool, script: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    run(&format!("compare {flags} --out '{}'", folder.path().display())).exits(0);
    let helpers =
        "const all = (selector, within = document) => [...within.querySelectorAll(selector)];";
    evaluate_in_theme(
        &folder.path().join("report.html"),
        width,
        is_dark,
        &format!("{helpers}{script}"),
    )
}

#[test]
#[ignore = "needs chromium"]
fn a_report_of_twelve_variants_fits_and_sorts_what_has_no_value_last() {
    let report = seen(TWELVE, 1400, false, &REPORT.replace("'generated'", "'length'"));
    assert_eq!((&report["up"][11], &report["down"][11]), (&json!("iddfs"), &json!("iddfs")));
    assert_eq!((&report["plots"], &report["clipped"]), (&json!(15), &json!([])));
    assert_eq!(report["overflows"], false);
}

#[test]
#[ignore = "needs chromium"]
fn every_column_sorts_by_the_value_that_it_shows() {
    let weights =
        ["10", "1.5", "1.25", "2", "1.125"].map(|it| format!("-a weighted-astar:weight={it} "));
    let script = r"
        const units = { 'µs': 1e-6, ms: 1e-3 };
        const shown = (cell) => {
            const [, number, unit] = cell.textContent.replaceAll(',', '').match(/([\d.]+) ?(µs|ms)?/) ?? [];
            return number * (units[unit] ?? 1);
        };
        const table = all('table')[0];
        return all('th', table).filter((heading) => {
            heading.click();
            const values = all('tbody tr', table).map((row) => shown(row.cells[heading.cellIndex])).filter(isFinite);
            return values.length < 5 || values.some((value, index) => value < values[index - 1]);
        }).map((heading) => heading.textContent);";
    assert_eq!(
        seen(&(weights.concat() + "-a bfs --random 9 --size 3"), 1280, false, script),
        json!([])
    );
}

#[test]
#[ignore = "needs chromium"]
fn plots_are_readable_and_wide_tables_say_so_on_a_phone_and_a_laptop() {
    // The browser has no window as narrow as a phone, so the page is narrowed within it.
    for width in [360, 1280] {
        let script = format!("document.documentElement.style.width = '{width}px';") + "
            dispatchEvent(new Event('resize'));
            const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.closest('svg').getScreenCTM().a;
            const box = all('.scroll')[0];
            return {
                small: all('svg text').filter((text) => size(text) < 11).length,
                hinted: box.previousElementSibling.checkVisibility(),
                hidden: box.scrollWidth > box.clientWidth,
                overflows: document.body.scrollWidth > document.body.clientWidth,
            };";
        let expected = json!({"small": 0, "hinted": true, "hidden": true, "overflows": false});
        assert_eq!(seen(TWELVE, 1280, false, &script), expected, "{width}");
    }
    assert_eq!(
        seen("-a bfs --random 2 --size 2", 1400, false, "return all('.hint')[0].hidden"),
        true
    );
}

#[test]
#[ignore = "needs chromium"]
fn plots_follow_the_theme_and_give_each_variant_its_own_look() {
    let script = "
        const fill = (element) => getComputedStyle(element).fill;
        const page = getComputedStyle(document.body);
        const look = (series) => {
            const line = getComputedStyle(series.firstElementChild);
            return line.stroke + line.strokeDasharray;
        };
        return {
            paper: all('svg > rect:first-of-type').every((it) => fill(it) == page.backgroundColor),
            dark: page.backgroundColor != 'rgb(255, 255, 255)',
            ink: [...new Set(all('svg text').map(fill))],
            looks: new Set(all('[data-series]', all('svg')[1]).map(look)).size,
            legend: all('svg').every((plot) => plot.viewBox.baseVal.height < 1.05 * plot.viewBox.baseVal.width),
        };";
    for (is_dark, ink) in [(false, "rgb(0, 0, 0)"), (true, "rgb(230, 232, 235)")] {
        assert_eq!(
            seen(TWELVE, 1280, is_dark, script),
            json!({"paper": true, "dark": is_dark, "ink": [ink], "looks": 12, "legend": true})
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_reader_can_enlarge_a_plot_pick_a_variant_scroll_a_row_and_print_every_column() {
    let script = "
        const [plot, box] = [all('svg')[0], all('.scroll')[0]];
        const before = plot.clientWidth;
        all('.enlarge')[0].click();
        all('.picker button').find((it) => it.textContent == 'bae/exact').click();
        const left = () => all('tbody td', box)[0].getBoundingClientRect().left;
        const unscrolled = left();
        box.scrollLeft = 300;
        dispatchEvent(new Event('beforeprint'));
        const parts = all('.printed').filter((it) => it.parentElement == box.parentElement);
        return {
            grows: plot.clientWidth > 1.5 * before,
            picked: [...new Set(all('[data-series]:not(.faded)').map((it) => it.dataset.series))],
            stays: box.scrollLeft > 0 && left() == unscrolled,
            printed: parts.length > 1 && parts.flatMap((it) => all('th', it).slice(1)).length == all('th', box).length - 1,
        };";
    let expected = json!({"grows": true, "picked": ["bae/exact"], "stays": true, "printed": true});
    assert_eq!(seen(TWELVE, 900, false, script), expected);
}

#[test]
#[ignore = "needs chromium"]
fn the_head_names_the_limit_each_plot_marks_it_and_an_empty_plot_is_a_sentence() {
    let script = "
        const isMarked = (plot) => all('text', plot).some((text) => text.textContent == 'cut short');
        return {
            head: all('.stops li').map((it) => it.textContent),
            marked: all('svg').filter(isMarked).map((plot) => plot.querySelector('title').textContent),
            empty: all('.empty').length,
        };";
    let expected = json!({
        "head": ["bfs, on 3 of 3 boards: the node limit was reached."],
        "marked": ["Nodes against the least length known", "arastar against bfs"],
        "empty": 0,
    });
    assert_eq!(
        seen("-a bfs -a arastar --random 3 --size 3 --node-limit 3000", 1280, false, script),
        expected
    );
    let nothing = seen("-a bfs --random 3 --size 3 --node-limit 10", 1280, false, script);
    assert_eq!((&nothing["marked"], &nothing["empty"]), (&json!([]), &json!(2)));
}
