//! A cell's neighbors, for the checks that visit every cell.

use crate::grid::Shape;

/// [`Shape::neighbors`] in a fixed length. The index past the last cell fills the places left over.
#[inline(always)]
pub(super) fn around(shape: Shape, cell: usize) -> [usize; 8] {
    let width = shape.width;
    let none = shape.cells();
    let column = (cell as u32 % width as u32) as usize;
    if cell < width || cell + width >= none || column == 0 || column + 1 == width {
        return at_an_edge(shape, cell);
    }
    let (up, down) = (cell - width, cell + width);
    match shape.rule.neighbors {
        crate::Neighbors::Four => [up, cell - 1, cell + 1, down, none, none, none, none],
        crate::Neighbors::Eight => {
            [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
        }
    }
}

#[cold]
fn at_an_edge(shape: Shape, cell: usize) -> [usize; 8] {
    let mut neighbors = shape.neighbors(cell);
    std::array::from_fn(|_| neighbors.next().unwrap_or(shape.cells()))
}
