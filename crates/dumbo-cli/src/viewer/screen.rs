//! Lays out the screen: the figures, the cells, the sparkline, the notes and the keys.

use dumbo_kit::picture::palette::Shade;
use dumbo_kit::play::{Moment, Move};
use dumbo_kit::region::Size;
use dumbo_kit::results::Fate;
use dumbo_kit::words::counted;
use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Sparkline};

use super::camera::Zoom;
use super::cells;
use super::state::{KEYS, Mode, Viewer};
use super::theme::Theme;

/// Draws everything, and tells the camera how much room it has.
pub fn draw(viewer: &mut Viewer, theme: Theme, frame: &mut Frame<'_>) {
    let screen = frame.area();
    frame.buffer_mut().set_style(screen, theme.ink(Shade::TEXT));
    // On a low screen the grid comes first, and the sparkline goes before the other lines.
    let mut rest = screen;
    let mut take = |rows: u16| {
        let height = if rest.height > rows + 1 { rows } else { 0 };
        rest.height -= height;
        Rect { y: rest.bottom(), height, ..rest }
    };
    let keys = take(1);
    let notes = take(1);
    let sparkline = take((screen.height.saturating_sub(8) / 12).min(4));
    let figures = Rect { height: u16::from(rest.height > 1), ..rest };
    let sea = Rect { y: figures.bottom(), height: rest.height - figures.height, ..rest };
    viewer.camera.area = Size { width: sea.width.into(), height: sea.height.into() };

    cells::draw(&viewer.moment.scene, &viewer.camera, theme, sea, frame.buffer_mut());
    draw_pair(frame, figures, counts(&viewer.moment, theme), pace(viewer, theme));
    draw_sparkline(frame, sparkline, &viewer.moment, theme);
    draw_pair(frame, notes, fate(viewer, theme), place(viewer, theme));
    draw_pair(frame, keys, prompt(viewer, theme), Line::default());
    if viewer.mode == Mode::Help {
        draw_help(frame, theme);
    }
}

/// A line on the left, and one on the right if there is room for both.
fn draw_pair(frame: &mut Frame<'_>, area: Rect, left: Line<'_>, right: Line<'_>) {
    let area = area.inner(Margin::new(1, 0));
    if left.width() + right.width() < area.width.into() {
        frame.render_widget(right.right_aligned(), area);
    }
    frame.render_widget(left, area);
}

fn counts(moment: &Moment, theme: Theme) -> Line<'static> {
    let cells = moment.scene.size.cells();
    let wave = moment.wave.map_or(String::new(), |wave| format!(", wave {wave}"));
    let figures = [
        ("Step ", format!("{}{wave}", moment.step)),
        ("  Flashes ", format!("{:<1$}", moment.flashes, cells.to_string().len())),
        ("  Total ", moment.total.to_string()),
    ];
    let spans = figures.map(|(label, figure)| {
        let figure = Span::styled(figure, theme.ink(Shade::TEXT).bold());
        [Span::styled(label, theme.ink(Shade::FAINT)), figure]
    });
    spans.into_iter().flatten().collect()
}

fn pace(viewer: &Viewer, theme: Theme) -> Line<'static> {
    let state = if viewer.playing { "playing" } else { "paused" };
    let unit = if viewer.waves { "wave" } else { "step" };
    let speed = counted(viewer.fps, unit, &format!("{unit}s"));
    Span::styled(format!("{state}, {speed}/s"), theme.ink(Shade::FAINT)).into()
}

/// The newest step is on the right, and the highest bar is the most flashes in view.
fn draw_sparkline(frame: &mut Frame<'_>, area: Rect, moment: &Moment, theme: Theme) {
    let room = usize::from(area.width.saturating_sub(2));
    let recent = &moment.recent[moment.recent.len().saturating_sub(room)..];
    let most = recent.iter().copied().max().unwrap_or(0);
    // Every step with a flash gets at least the lowest bar.
    let eighths = 8 * u64::from(area.height);
    let bars = recent.iter().map(|flashes| (flashes * eighths).div_ceil(most.max(1)));
    let x = area.x + 1 + (room - recent.len()) as u16;
    let width = recent.len() as u16;
    let sparkline = Sparkline::default().data(bars).max(eighths).style(theme.ink(Shade(8)));
    frame.render_widget(sparkline, Rect { x, width, ..area }.intersection(area));
}

fn fate(viewer: &Viewer, theme: Theme) -> Line<'static> {
    let Moment { step, wave, recent, scene, .. } = &viewer.moment;
    let finished = step - u64::from(wave.is_some());
    let cells = scene.size.cells() as u64;
    let (text, reached) = match &viewer.fate {
        Some(Ok(Fate::Synchronizes(at))) if finished >= *at => {
            (format!("Synchronized at step {at}"), true)
        }
        Some(Ok(fate)) => (fate.to_string(), finished >= fate.step()),
        _ if recent.contains(&cells) => ("Synchronized".into(), true),
        Some(Err(undecided)) => (format!("The cycle is {undecided}"), false),
        None => ("Looking for the cycle".into(), false),
    };
    let style = if reached { theme.ink(Shade::FLASH).bold() } else { theme.ink(Shade::FAINT) };
    Span::styled(text, style).into()
}

/// The cells in view, as `--region` takes them.
fn place(viewer: &Viewer, theme: Theme) -> Line<'static> {
    let view = viewer.camera.view();
    let grid = viewer.moment.scene.size;
    let part = if view.size == grid { String::new() } else { format!("{view} of ") };
    let scale = match viewer.camera.zoom() {
        Zoom::Blocks(side @ 2..) => format!(" at 1:{side}"),
        _ => String::new(),
    };
    Span::styled(format!("{part}{grid}{scale}"), theme.ink(Shade::FAINT)).into()
}

/// The last line: whatever needs an answer, or else the main keys.
fn prompt(viewer: &Viewer, theme: Theme) -> Line<'static> {
    let text = match (&viewer.mode, &viewer.notice, viewer.making) {
        (Mode::Prompt(typed), ..) => format!("Go to step: {typed}█"),
        (_, Some(notice), _) => notice.clone(),
        (_, _, Some(Move::To(step @ 1..))) => format!("Going to step {step} (esc cancels)"),
        _ => {
            let play = if viewer.playing { "pause" } else { "play " };
            let keys = [
                ("?", "help"),
                ("q", "quit"),
                ("space", play),
                ("←→", "step"),
                ("↑↓", "speed"),
                ("w", "waves"),
                ("g", "go to"),
                ("i o", "zoom"),
            ];
            let hint = |(key, action)| {
                let action = Span::styled(format!(" {action}  "), theme.ink(Shade::FAINT));
                [Span::styled(key, theme.ink(Shade::TEXT).bold()), action]
            };
            return keys.into_iter().flat_map(hint).collect();
        }
    };
    Span::styled(text, theme.ink(Shade::FLASH)).into()
}

fn draw_help(frame: &mut Frame<'_>, theme: Theme) {
    let lines = KEYS.map(|(keys, action)| {
        let keys = Span::styled(format!("{keys:9}"), theme.ink(Shade::FLASH).bold());
        Line::from_iter([keys, action.into()])
    });
    let (width, height) = (lines.iter().map(Line::width).max().unwrap_or(0) + 4, lines.len() + 2);
    let area =
        frame.area().centered(Constraint::Length(width as u16), Constraint::Length(height as u16));
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.ink(Shade(8)))
        .padding(Padding::horizontal(1))
        .title(" Keys ");
    frame.render_widget(Clear, area);
    let help = Paragraph::new(lines.to_vec()).block(border).style(theme.ink(Shade::TEXT));
    frame.render_widget(help, area);
}
