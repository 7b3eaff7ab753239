//! Stacks rows into one rectangle, and finds the row to blame if they make none.

use super::error::{ReadError, ReadErrorKind as Kind};
use super::place::{Piece, Place, Spot};
use crate::grid::Grid;

/// What stands between one row and the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// A blank line. It parts two grids, unless one stands between all the rows.
    Blank,
    /// Something that ends a grid.
    End,
}

#[derive(Default)]
pub(super) struct Rows {
    /// The levels of the finished rows, and of those that are being scanned.
    pub levels: Vec<u8>,
    pub width: usize,
    pub height: usize,
    pub first: Spot,
    gap: Gap,
    /// The second row, if a blank line came before it.
    double_spaced: Option<Spot>,
    /// A row of another length. The row after it tells whether it or the first is at fault.
    odd: Option<(Spot, usize)>,
}

impl Rows {
    pub fn gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Whether a row of the usual length would be taken without a question.
    pub fn is_regular(&self) -> bool {
        self.height > 0
            && self.gap == Gap::None
            && self.double_spaced.is_none()
            && self.odd.is_none()
    }

    pub fn check_size(&self) -> Result<(), ReadError> {
        if self.levels.len() > Grid::MAX_CELLS {
            Err(Kind::TooManyCells.anywhere())
        } else {
            Ok(())
        }
    }

    /// Takes the next `found` levels as a row that starts at `place`.
    pub fn end_row(
        &mut self,
        found: usize,
        place: Place,
        piece: Piece<'_>,
    ) -> Result<(), ReadError> {
        if let Some((spot, odd)) = self.odd.take() {
            let first_is_odd = self.height == 2 && found == odd;
            let (spot, found, width) = if first_is_odd {
                (self.first.clone(), self.width, odd)
            } else {
                (spot, odd, self.width)
            };
            return Err(Kind::Ragged { found, width, cut_off: false }.at(spot));
        }
        match (self.height, std::mem::take(&mut self.gap), &self.double_spaced) {
            (0, ..) => (self.width, self.first) = (found, piece.spot(place)),
            (1, Gap::Blank, _) => self.double_spaced = Some(piece.spot(place)),
            (_, Gap::None, None) | (_, Gap::Blank, Some(_)) => {}
            (_, Gap::None, Some(second)) => return Err(Kind::SecondGrid.at(second.clone())),
            _ => return Err(Kind::SecondGrid.at(piece.spot(place))),
        }
        if found != self.width {
            self.odd = Some((piece.spot(place), found));
        }
        self.height += 1;
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        let width = self.width;
        match self.odd.take() {
            Some((spot, found)) => {
                Err(Kind::Ragged { found, width, cut_off: found < width }.at(spot))
            }
            None => Ok(()),
        }
    }
}
