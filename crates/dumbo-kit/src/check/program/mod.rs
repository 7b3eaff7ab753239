//! Judges a program by what it prints for some grids. Running it is the front end's work.

mod attempt;
mod columns;
mod conclusion;
mod diagnosis;
mod function;
mod investigation;
mod locate;
mod printed_runs;
mod run;
mod runs;
mod scrape;
mod template;
mod tokens;
mod trial;
mod trial_grids;

pub use function::StepTrial;
pub use run::Run;
pub use template::Template;
pub use trial::{Flaws, Trial};
