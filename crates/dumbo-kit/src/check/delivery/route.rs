//! The ways by which a grid may reach a program.

use dumbo::Grid;

use super::task::GridFile;
use crate::check::grids::example;
use crate::check::program::Template;

/// What a front end knows of a program before it runs.
#[derive(Default)]
pub struct Setting {
    /// The nearest come first.
    pub files: Vec<GridFile>,
    /// The file that the user says it opens.
    pub input_as: Option<String>,
    /// Whether an argument has `{}`.
    pub has_braces: bool,
    /// Whether an argument names a file that a run could overwrite.
    pub names_a_file: bool,
    /// Whether the front end cannot see which files a run reads.
    pub is_blind: bool,
}

/// On each route the grid is also on standard input, or in `{}`.
#[derive(Clone, PartialEq, Eq)]
pub enum Route {
    /// Nowhere else.
    Plain,
    /// In this file, which need not exist.
    File(String),
    /// In place of each grid of the user's that is not the example.
    Inputs,
    /// In a file whose name is added to the arguments.
    Argument,
    /// In place of each grid of the user's, the example too.
    Example,
    /// As `Plain`, after that failed in a copy.
    InPlace,
}

impl Setting {
    /// The files that a route replaces. If the trial is on `theirs`, only that grid is an input.
    pub(super) fn targets(&self, route: &Route, theirs: Option<&Grid>) -> Vec<&GridFile> {
        let is_target = |file: &&GridFile| match (route, theirs) {
            (Route::File(name), _) => file.name == *name,
            (Route::Inputs, Some(theirs)) => file.template.grids().any(|grid| grid == theirs),
            (Route::Inputs, None) => file.template.has_input(),
            (Route::Example, _) => true,
            (Route::Plain | Route::Argument | Route::InPlace, _) => false,
        };
        self.files.iter().filter(is_target).collect()
    }

    /// The file that the user would pipe in: `input.txt` or `in/11.txt`, but not `day15/test.txt`.
    pub(super) fn own_input(&self, theirs: Option<&Grid>) -> Option<&GridFile> {
        let is_of_this_day = |name: &str| name.contains("11") || !name.contains(char::is_numeric);
        let mut inputs = self.targets(&Route::Inputs, theirs).into_iter();
        inputs.find(|file| file.is_data() && (theirs.is_some() || is_of_this_day(&file.name)))
    }

    pub(super) fn has_example(&self) -> bool {
        let example = example();
        self.files.iter().any(|file| file.template.grids().any(|grid| *grid == example))
    }

    /// Each grid, with the name of its file.
    pub(super) fn grids(&self) -> Vec<(String, Grid)> {
        let of_file = |file: &GridFile| {
            Vec::from_iter(file.template.grids().map(|grid| (file.name.clone(), grid.clone())))
        };
        self.files.iter().flat_map(of_file).collect()
    }
}

impl Route {
    /// What one of its targets is to hold.
    pub fn put(&self, grid: &Grid, file: &GridFile) -> Vec<u8> {
        // An example is spared beside an input, so the input is first made an example too.
        let examples =
            (*self == Self::Example).then(|| Template::new(file.template.with(&example())));
        examples.flatten().as_ref().unwrap_or(&file.template).with(grid)
    }
}

/// The file that a program says it lacks, as Python and Node do:
///
/// ```text
/// FileNotFoundError: [Errno 2] No such file or directory: 'in/11.txt'
/// Error: ENOENT: no such file or directory, open 'in/11.txt'
/// ```
pub fn missing_file(stderr: &str) -> Option<&str> {
    let leads = ["No such file or directory: '", "no such file or directory, open '"];
    let rest = leads.iter().find_map(|lead| Some(stderr.rsplit_once(lead)?.1))?;
    let (name, _) = rest.lines().next()?.split_once('\'')?;
    Some(name).filter(|name| !name.is_empty())
}
