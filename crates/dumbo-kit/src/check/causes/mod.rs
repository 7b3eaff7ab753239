//! The known mistakes, and the simulation by which a wrong result is looked up among them.

mod lookup;
mod mistakes;
mod question;
mod rules;
mod simulation;

pub use lookup::{Cause, Claim, State, of_answers, of_rules, of_steps, rules_of, totals, unnamed};
pub use mistakes::MISTAKES;
#[cfg(test)]
pub use mistakes::all_rules;
pub use rules::{Charge, Kernel, RIGHT, RIGHT_KERNEL, Reset, Rules};
pub use simulation::reach;
