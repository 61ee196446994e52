//! One wrong character never changes a file's boards in silence.

use puzzle_core::{Board, Shuffler, Size};
use puzzle_formats::{Case, Settings};

use crate::files::CLEAN;
use crate::{read, tasks};

/// Whether an edit that got no message left what the text now really says.
fn is_honest(before: &[Case], after: &[Case], line: &str, symbol: char) -> bool {
    // In a row whose blank is a gap, another delimiter or a written blank puts it elsewhere.
    let tiles = |case: &Case| {
        case.task.as_ref().unwrap().0.tiles().to_vec().into_iter().filter(|&it| it != 0)
    };
    let numbers = line
        .split(|it: char| !it.is_alphanumeric() && !"._".contains(it))
        .filter(|it| !it.is_empty());
    if let ([old], [new]) = (before, after)
        && numbers.count() + 1 == old.task.as_ref().unwrap().0.size().columns()
        && tiles(old).eq(tiles(new))
    {
        return true;
    }
    let size = |case: &Case| case.task.as_ref().unwrap().0.size();
    let pairs = || before.iter().zip(after).filter(|(old, new)| old.task != new.task);
    let is_reshaped = pairs().count() == 1 && pairs().all(|(old, new)| size(old) != size(new));
    // A header with a number before it is a board with an index.
    if line.starts_with(",0,1,") && symbol.is_ascii_digit() && tasks(&after[1..]) == tasks(before) {
        return true;
    }
    // `#` makes a comment of the rest of its line, and `/` and `;` end a row.
    tasks(before) == tasks(after)
        || symbol == '#'
        || "/;".contains(symbol) && before.len() == after.len() && is_reshaped
}

/// The edits of one character, out of those `tried`, that lose or change a board in silence.
fn silent_edits(text: &str, mut tried: impl FnMut() -> bool) -> Vec<String> {
    const SYMBOLS: &str = "01259xagG -_,;:./|#%=[](){}\"\n\té";
    let (before, messages) = read(text.as_bytes(), Settings::default());
    assert!(messages.is_empty(), "{text:?}: {messages:?}");
    let mut silent: Vec<String> = Vec::new();
    for (at, old) in text.char_indices() {
        let (head, tail) = (&text[..at], &text[at + old.len_utf8()..]);
        let line: &str = text.lines().nth(head.matches('\n').count()).unwrap();
        let changes =
            SYMBOLS.chars().flat_map(|new| [(format!("{new}"), new), (format!("{new}{old}"), new)]);
        // A line break can cut a label's word in two, or part a goal from its label or its board.
        let is_about_a_goal =
            before.iter().any(|case| tasks(std::slice::from_ref(case))[0].contains('>'));
        let changes = changes.filter(|(_, new)| {
            *new != '\n' || !is_about_a_goal || old.is_numeric() && head.ends_with(char::is_numeric)
        });
        for (middle, symbol) in changes.chain([(String::new(), ' ')]).filter(|_| tried()) {
            let edited = format!("{head}{middle}{tail}");
            let (after, messages) = read(edited.as_bytes(), Settings::default());
            if messages.is_empty() && !is_honest(&before, &after, line, symbol) {
                silent.push(format!("{edited:?}: {:?}", tasks(&after)));
            }
        }
    }
    silent
}

#[test]
fn no_edit_of_one_character_changes_a_file_in_silence() {
    // Where there is a comment, an edit can rightly put a board into it. One can make `Targets` a goal's label.
    let files = CLEAN.iter().filter(|(text, _)| {
        !["#", "%", "//", "Target "].iter().any(|it| text.replace("Targets", "Target").contains(it))
    });
    let silent: Vec<String> = files.flat_map(|(text, _)| silent_edits(text, || true)).collect();
    assert!(silent.is_empty(), "{} edits:\n{}", silent.len(), silent.join("\n"));
}

#[test]
fn nor_does_one_in_a_file_of_random_boards() {
    let mut shuffler = Shuffler::new(15);
    let layouts: [fn(usize, &Board) -> String; 7] = [
        |_, board| format!("{board}\n"),
        |_, board| format!("{board}\n\n").replace('/', "\n"),
        |index, board| format!("{index} {board}\n").replace('/', " "),
        |index, board| format!("{index}. {board} {}\n", 30 + index).replace('/', " "),
        |index, board| format!("Board {index}:\n{board}\n").replace('/', "\n"),
        |index, board| format!("{}{index},{board}\n", if index == 1 { "id,board\n" } else { "" }),
        |_, board| format!("{{\"board\": {:?}}}\n", board.tiles()),
    ];
    let mut silent: Vec<String> = Vec::new();
    for layout in layouts.iter().cycle().take(42) {
        let side = 3 + shuffler.below(3);
        let size = Size::new(side, side).unwrap();
        let text: String =
            (1..=3).map(|index| layout(index, &shuffler.arrangement(size))).collect();
        silent.extend(silent_edits(&text, || shuffler.below(8) == 0));
    }
    assert!(silent.is_empty(), "{} edits:\n{}", silent.len(), silent.join("\n"));
}
