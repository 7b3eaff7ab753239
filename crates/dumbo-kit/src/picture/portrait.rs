//! A grid by itself, at no step.

use std::io::Write;

use dumbo::Grid;

use super::frame::Frame;
use super::scene::Scene;
use super::{Error, Format, png};
use crate::progress::Watch;
use crate::region::Region;

/// Writes a small PNG, with digits where they fit.
pub fn portrait(out: impl Write, grid: &Grid, watch: &mut Watch<'_>) -> Result<(), Error> {
    let frame = Frame::small(Format::Png, grid)?;
    let scene = Scene::after(0, grid, Region::whole(grid));
    png::write(out, frame.pixels(), &frame.table(), |sink| {
        frame.paint(&scene, (0, None), sink, watch)
    })
}

#[cfg(test)]
mod tests {
    use crate::progress::unwatched;

    #[test]
    fn every_pixel_has_a_color() {
        for side in [1, 10, 40, 700] {
            let grid = dumbo::Generator::new(side, 3, 1).unwrap().grid(0);
            let mut file = Vec::new();
            super::portrait(&mut file, &grid, &mut unwatched).unwrap();
            let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
            let colors = reader.info().palette.as_ref().unwrap().len() / 3;
            while let Some(row) = reader.next_row().unwrap() {
                assert!(row.data().iter().all(|&index| usize::from(index) < colors), "{side}");
            }
        }
    }
}
