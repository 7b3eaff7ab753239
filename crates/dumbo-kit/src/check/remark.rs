//! What else is seen of a program.

use super::code::Line;
use super::part::Part;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The grid is not known to synchronize, so part 2 was not judged.
    Endless,
    /// It is right on 10x10, and not on another size.
    BySize,
    /// Its answers are those of the grid in this file.
    OtherGrid(String),
    /// It fails on every grid but the one in this file, and was judged on that.
    OnlyOwnGrid { file: String, stderr: String },
    /// Every grid that was seen is right, as far as its wrong answer or its failure reaches.
    RightSteps { with_advice: bool },
    /// It crashes with an `error` at a line, or stays in the loop that has its head there. The step
    /// is the last that it began, unless that would give part 2 away.
    Stopped { step: Option<u64>, at: Line, error: Option<String> },
    /// The loop whose steps begin at this line goes on after all cells have flashed.
    Overrun { at: Line },
    /// A function leaves no grid after this step.
    NoGrid { step: u64 },
    /// It returns a wrong count.
    Miscount { step: u64, given: i64, right: i64 },
    /// It does not do the same twice.
    Unsteady,
    /// It finds part 2 up to one step, and not at a later one: at 195, say, but not at 786.
    StepCap { found_by: u64, lost_at: u64 },
    /// On every grid, its answer is the same.
    Constant { part: Part },
    /// On every grid, it is off by this much.
    Offset { part: Part, by: i128 },
    /// On every grid, it is so many times the right one.
    Factor { part: Part, times: i128 },
}

impl Remark {
    /// Whether it tells of the fault, and not of how the check went.
    pub fn is_finding(&self) -> bool {
        !matches!(self, Self::Endless | Self::BySize | Self::OnlyOwnGrid { .. })
    }
}
