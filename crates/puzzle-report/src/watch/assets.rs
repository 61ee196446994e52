//! The board, the player and the view of a search, which the command's pages share with the site.

/// Their script.
pub const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../templates/numbers.js"),
    include_str!("../../templates/place.js"),
    include_str!("../../templates/transport.js"),
    include_str!("../../templates/board.js"),
    include_str!("../../templates/player.js"),
    include_str!("../../templates/states.js"),
    include_str!("../../templates/tree.js"),
    include_str!("../../templates/camera.js"),
    include_str!("../../templates/drawing.js"),
    include_str!("../../templates/stack.js"),
    include_str!("../../templates/map.js"),
    include_str!("../../templates/places.js"),
    include_str!("../../templates/network.js"),
    include_str!("../../templates/open.js"),
    include_str!("../../templates/panel.js"),
    include_str!("../../templates/search.js"),
);

/// Their styles.
pub const STYLE: &str =
    concat!(include_str!("../../templates/page.css"), include_str!("../../templates/watch.css"));
