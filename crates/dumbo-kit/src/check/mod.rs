//! Why a solution is wrong: from its answers, from the grids that it prints, or by trying it.
//!
//! ```text
//! program -> experiments -> report -> prose
//!         -> watching -----^
//!         -> answers ------^
//!         -> trace --------^
//! ```
//!
//! All of them look a wrong result up among the known mistakes, in `causes`. `symptoms` need no table:
//! they describe what the steps do.

mod answers;
mod causes;
mod code;
mod comparison;
mod delivery;
mod doubt;
mod experiments;
mod form;
mod grids;
mod judged;
mod output;
mod part;
mod program;
mod prose;
mod remark;
mod report;
mod seen;
mod symptoms;
mod trace;
mod watching;
mod wrong;

pub use answers::{Answer, Verdict};
pub use causes::{MISTAKES, RIGHT_KERNEL};
pub use code::{Change, Line};
pub use comparison::Comparison;
pub use delivery::{Courier, GridFile, Reads, Replaced, Setting, Task, before_path};
pub use doubt::Doubt;
pub use output::{Failure, Intake, MAX_OUTPUT, Output};
pub use part::Part;
pub use program::{Run, StepTrial, Template, Trial};
pub use prose::{Block, Difference, Hints, Named, Noted, Voice};
pub use report::{Basis, Report};
pub use trace::TraceError;
pub use watching::WATCHER;
