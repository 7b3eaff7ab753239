//! The kinds of symptom.

use crate::check::causes::{Charge, Kernel, RIGHT, RIGHT_KERNEL, Reset, Rules};
use crate::check::grids::Cell;
use crate::region::Size;

#[derive(Clone, Copy, Debug)]
pub struct Symptom {
    pub kind: Kind,
    /// Where a pasted trace shows it.
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The steps are right, and the count is wrong.
    Tally,
    EdgesOnly,
    /// It has no kernel if a flash reaches beyond its neighbors, or takes energy away.
    Neighbors(Option<Kernel>),
    Reset,
    Cascade,
    /// Not even a lone flash happens, so no cascade starts.
    NoFlash,
    /// The cell is in the row or the column that is lost or gained.
    Size {
        theirs: Size,
        right: Size,
        cell: Cell,
    },
}

/// A cell to look at, and what a program makes of it in one step.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub step: u64,
    pub cell: Cell,
    pub before: u8,
    pub after: u8,
    /// How many of its neighbors flash.
    pub flashes: usize,
}

impl Symptom {
    pub(in crate::check) fn of(kind: Kind) -> Self {
        Self { kind, spot: None }
    }

    pub(super) fn at(kind: Kind, spot: Spot) -> Self {
        Self { kind, spot: Some(spot) }
    }

    /// The symptom of a program that was seen to follow these rules, on a grid of the `right` size.
    pub(in crate::check) fn of_rules(rules: Rules, right: Size) -> Option<Self> {
        let [(top, bottom), (left, last)] = rules.lost;
        let is_capped = matches!(rules.charge, Charge::BelowNine | Charge::AtMostNine);
        let kind = if rules.lost != RIGHT.lost {
            let theirs =
                Size { width: right.width - left - last, height: right.height - top - bottom };
            Kind::Size { theirs, right, cell: (bottom * theirs.height, last * theirs.width) }
        } else if rules.clears && !matches!(rules.reset, Reset::AtEnd | Reset::AboveNine) {
            Kind::Reset
        } else if rules.kernel != RIGHT_KERNEL {
            Kind::Neighbors(Some(rules.kernel))
        } else if rules.edges != RIGHT.edges {
            Kind::EdgesOnly
        } else if rules.rounds != RIGHT.rounds || !rules.or_above || !rules.clears || is_capped {
            Kind::Cascade
        } else {
            return None;
        };
        Some(Self::of(kind))
    }

    /// Its name in JSON, which never changes.
    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Tally => "tally",
            Kind::EdgesOnly => "edges-only",
            Kind::Neighbors(_) => "neighbors",
            Kind::Reset => "reset",
            Kind::Cascade | Kind::NoFlash => "cascade",
            Kind::Size { .. } => "size",
        }
    }

    pub fn kernel(&self) -> Option<Kernel> {
        if let Kind::Neighbors(kernel) = self.kind { kernel } else { None }
    }
}
