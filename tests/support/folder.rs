//! A small map and a small graph, as files.

use super::binary::{Ran, command, feed};

pub(crate) const MAP: &str =
    "type octile\nheight 4\nwidth 6\nmap\n....@.\n.TT.@.\n....@@\nWW....\n";
pub(crate) const ROADS: &str =
    "from,to,cost\nS,A,1\nS,New Town,4\nA,New Town,2.5\nNew Town,G,3\nA,G,12\nX,Y,1\n";
pub(crate) const ESTIMATES: &str = "node,h\nS,0\nA,5.5\nNew Town,1\nG,0\nX,inf\nY,inf\n";
pub(crate) const GRID: &str = "--domain grid:map=a.map";
pub(crate) const GRAPH: &str = "--domain graph:edges=roads.csv";

/// A folder with a map and a graph, to run commands in.
pub(crate) struct Folder(pub(crate) tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [("a.map", MAP), ("roads.csv", ROADS), ("h.csv", ESTIMATES)] {
            folder.put(name, text);
        }
        folder
    }

    pub(crate) fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn pipe(&self, input: &str, line: &str) -> Ran {
        let mut command = command(line);
        command.current_dir(self.0.path());
        feed(command, input)
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }
}
