//! A sheet of the kinds of islands: for each, a portrait, its name and its count.

use std::io::Write;

use super::canvas::{Canvas, TILES_FROM};
use super::font::Text;
use super::palette::Shade;
use super::panel::Panel;
use super::{Error, Format, png};
use crate::islands::{Catalog, Kind, varied};
use crate::progress::Watch;
use crate::region::Size;
use crate::words::{counted, grouped};

/// The most families on a sheet.
const FAMILIES: usize = 36;

const COLUMNS: usize = 6;

// In pixels.
const MARGIN: usize = 20;
const HEADER: usize = 76;
const CARD_WIDTH: usize = 190;
const LABELS: usize = 72;
const PORTRAIT: Size = Size { width: 168, height: 140 };
const LARGEST_CELL: usize = 24;

const BRIGHT: u32 = Shade::TEXT.0 as u32;
const FAINT: u32 = Shade::FAINT.0 as u32;

/// A kind, and the words under its name.
type Card<'a> = (&'a Kind, String);

/// Draws a PNG of the `most` commonest kinds, or else of a kind from each of many families. Returns
/// its words for which those are.
pub fn write(
    out: impl Write,
    catalog: &Catalog,
    most: Option<usize>,
    watch: &mut Watch<'_>,
) -> Result<String, Error> {
    let (cards, choice) = most.map_or_else(|| families(catalog), |most| commonest(catalog, most));
    let width = 2 * MARGIN + cards.len().clamp(3, COLUMNS) * CARD_WIDTH;
    let tallest = |row: &[Card<'_>]| {
        let fits = row.iter().map(|(kind, _)| fit(kind));
        fits.map(|(_, cells, scale)| cells.height * scale).max().unwrap_or(0)
    };
    let rows = cards.chunks(COLUMNS).map(|row| (row, tallest(row)));
    let height = HEADER + rows.clone().map(|(_, tallest)| tallest + LABELS).sum::<usize>();
    let size = Size { width, height };
    Format::Png.fit(size.width as u64, size.height as u64)?;
    png::write(out, size, &Canvas::shades(true), |sink| {
        header(catalog, &choice, width).lines().try_for_each(&mut *sink)?;
        for (row, floor) in rows {
            let mut panel = Panel::new(Size { width, height: floor + LABELS });
            for (column, (kind, count)) in row.iter().enumerate() {
                let middle = MARGIN + column * CARD_WIDTH + CARD_WIDTH / 2;
                portray(kind, catalog.threshold, &mut panel, [middle, floor], watch)?;
                for (label, below, color) in [(&kind.name, 12, BRIGHT), (count, 32, FAINT)] {
                    let sizes = [11, 9, 7, 5].map(|height| Text::new(label, height));
                    let text = sizes.iter().find(|text| text.width <= CARD_WIDTH - 8);
                    let text = text.unwrap_or(&sizes[3]);
                    let left = middle.saturating_sub(text.width / 2);
                    panel.write([left, floor + below], text, color);
                }
            }
            panel.lines().try_for_each(&mut *sink)?;
        }
        Ok(())
    })?;
    Ok(choice)
}

fn commonest(catalog: &Catalog, most: usize) -> (Vec<Card<'_>>, String) {
    let kinds = catalog.kinds.iter().take(most);
    let cards = kinds.map(|kind| (kind, format!("{} x", grouped(kind.count as u64))));
    let all = count(catalog.kinds.len(), "kind", "kinds");
    let is_all = most >= catalog.kinds.len();
    (cards.collect(), if is_all { all } else { format!("the commonest {most} of {all}") })
}

fn families(catalog: &Catalog) -> (Vec<Card<'_>>, String) {
    let families = catalog.families();
    let all = count(families.len(), "family", "families");
    let choice = match families.len() {
        0 | 1 => all,
        2..=FAMILIES => format!("one kind from each of {all}"),
        _ => format!("one kind from each of {FAMILIES} of {all}"),
    };
    let shown = varied(families, FAMILIES).into_iter();
    let cards = shown.map(|it| (it.kind, format!("family of {}", grouped(it.count as u64))));
    (cards.collect(), choice)
}

fn count(count: usize, one: &str, many: &str) -> String {
    counted(grouped(count as u64), one, many)
}

fn header(catalog: &Catalog, choice: &str, width: usize) -> Panel {
    let islands = count(catalog.islands.len(), "island", "islands");
    let title = format!("{islands} in a sea of period {}", catalog.sea);
    let mut panel = Panel::new(Size { width, height: HEADER });
    panel.write([MARGIN, MARGIN], &Text::new(&title, 16), BRIGHT);
    panel.write([MARGIN, MARGIN + 28], &Text::new(choice, 11), FAINT);
    panel
}

/// An island too large for a pixel a cell is shown by one cell out of each few. Returns how few, the
/// cells that are left, and the side of each.
fn fit(kind: &Kind) -> (usize, Size, usize) {
    let far =
        |far: (usize, usize), cell: &(usize, usize, u8)| (far.0.max(cell.0), far.1.max(cell.1));
    let (bottom, right) = kind.portrait.iter().fold((0, 0), far);
    let shrink = (bottom / PORTRAIT.height).max(right / PORTRAIT.width) + 1;
    let size = Size { width: right / shrink + 1, height: bottom / shrink + 1 };
    let scale = (PORTRAIT.width / size.width).min(PORTRAIT.height / size.height).min(LARGEST_CELL);
    (shrink, size, scale)
}

fn portray(
    kind: &Kind,
    threshold: u8,
    panel: &mut Panel,
    [middle, floor]: [usize; 2],
    watch: &mut Watch<'_>,
) -> Result<(), Error> {
    let (shrink, size, scale) = fit(kind);
    let mut cells = vec![(Canvas::BLANK, u32::from(Shade::BACKGROUND.0)); size.cells()];
    for &(row, column, level) in &kind.portrait {
        let shade = if level == 0 { Shade::FLASH } else { Shade::level(level, threshold) };
        cells[row / shrink * size.width + column / shrink] = (level, shade.0.into());
    }
    let canvas = Canvas::new(Format::Png, size, Some(scale))?;
    let canvas = if scale >= TILES_FROM { canvas.with_digits()? } else { canvas };
    let Size { width, height } = canvas.pixels();
    let mut y = floor - height;
    let mut put = |line: &[_]| {
        panel.put([middle - width / 2, y], line);
        y += 1;
        Ok(())
    };
    canvas.paint(cells.into_iter(), None, &mut put, watch)
}
