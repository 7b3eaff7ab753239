//! Draws the cells in view. The work depends on the size of the screen, never on that of the grid.

use dumbo_kit::picture::palette::Shade;
use dumbo_kit::picture::scene::Scene;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::camera::{Camera, Zoom};
use super::theme::Theme;

/// Draws in the middle of `area`, which is the camera's.
pub fn draw(scene: &Scene, camera: &Camera, theme: Theme, area: Rect, buffer: &mut Buffer) {
    let zoom = camera.zoom();
    let view = camera.view();
    let size = zoom.characters(view.size);
    let left = usize::from(area.x) + (usize::from(area.width) - size.width) / 2;
    let top = usize::from(area.y) + (usize::from(area.height) - size.height) / 2;
    let mut put = |x: usize, y: usize, text: &str, style: Style| {
        buffer.set_string((left + x) as u16, (top + y) as u16, text, style);
    };
    if let Zoom::Blocks(side) = zoom {
        for (x, y) in positions(size.width, size.height) {
            let half = |n| sample(scene, view.row + n * side, view.column + x * side);
            let (symbol, style) = block(half(2 * y), half(2 * y + 1), theme);
            put(x, y, symbol, style);
        }
        return;
    }
    for (x, y) in positions(view.size.width, view.size.height) {
        let (level, shade) = scene.cell(view.row + y, view.column + x);
        if zoom == Zoom::Digits {
            let text = if level > 9 { " *".into() } else { format!(" {level}") };
            put(2 * x, y, &text, theme.digit(shade));
            continue;
        }
        put(4 * x, 2 * y, &format!("{level:>2} "), theme.digit(shade));
        if theme != Theme::Plain || shade.is_lit() {
            put(4 * x, 2 * y + 1, "▀▀▀", theme.ink(shade));
        }
    }
}

fn positions(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The shade at the corner of a half block's square of cells. One cell keeps each shade's true share
/// of the picture, where a mean would give mud. Below the grid is the sea.
fn sample(scene: &Scene, row: usize, column: usize) -> Shade {
    if row < scene.size.height { scene.cell(row, column).1 } else { Shade::BACKGROUND }
}

/// One character for two shades. Without color, flashes are solid and levels a texture.
fn block(upper: Shade, lower: Shade, theme: Theme) -> (&'static str, Style) {
    let symbol = match (upper.is_lit(), lower.is_lit()) {
        _ if theme != Theme::Plain => "▀",
        (true, true) => "█",
        (true, false) => "▀",
        (false, true) => "▄",
        (false, false) => {
            let lower = if lower == Shade::BACKGROUND { upper } else { lower };
            [" ", "·", ":", "░"][usize::from(upper.0 + lower.0) / 5]
        }
    };
    (symbol, theme.on(upper, lower))
}
