//! What crosses between the courier and a front end.

use crate::check::output::Intake;
use crate::check::program::Template;

/// A file of the user's that holds a grid.
pub struct GridFile {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    pub(super) template: Template,
}

impl GridFile {
    /// `None` if it holds none.
    pub fn new(name: String, bytes: Vec<u8>) -> Option<Self> {
        Some(Self { name, template: Template::new(bytes.clone())?, bytes })
    }

    /// Whether it is only a grid, and no code.
    pub(super) fn is_data(&self) -> bool {
        self.template.intake() == Intake::Data
    }
}

/// One run of the program.
pub struct Task {
    /// Standard input, or the file for which `{}` stands.
    pub input: Vec<u8>,
    /// Whether `{}` is to be added to the arguments.
    pub adds_argument: bool,
    /// A file that the user does not have, and that is to hold `input` too.
    pub made_up: Option<String>,
    pub replaced: Vec<Replaced>,
    /// The number of the copy of the project in which to run. Without one, it runs where it is.
    pub copy: Option<usize>,
    /// Whether the program may have to be built first.
    pub may_build: bool,
    /// The program is to be ended once it has printed so many lines.
    pub enough_lines: Option<usize>,
    /// If it is Python, it is to run with the files of [`WATCHER`](crate::check::WATCHER), which get
    /// this order. Their replies go into the output.
    pub order: Option<String>,
}

impl Task {
    /// Whether a run has read a file or a stream that holds only the grid.
    pub fn has_given_data(&self, reads: &Reads) -> bool {
        let is_read = |file: &Replaced| file.is_data && reads.files.contains(&file.name);
        reads.input || reads.made_up || self.replaced.iter().any(is_read)
    }
}

/// A file of the user's, with what it is to hold.
pub struct Replaced {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether it is only a grid, and no code.
    pub is_data: bool,
}

/// What a run was seen to read.
#[derive(Default)]
pub struct Reads {
    /// Standard input, or the file for which `{}` stands.
    pub input: bool,
    /// A file that the user does not have.
    pub made_up: bool,
    /// The names of files that they have.
    pub files: Vec<String>,
}
