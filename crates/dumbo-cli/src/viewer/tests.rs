//! Presses keys, and reads the screen of a test back end.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use dumbo::{Generator, Grid};
use dumbo_kit::picture::palette::Shade;
use dumbo_kit::play::{Move, Timeline};
use dumbo_kit::progress::unwatched;
use dumbo_kit::results::Fate;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::{Color, Modifier};

use super::screen;
use super::state::{KEYS, Viewer};
use super::theme::Theme;
use crate::system::output::Status;

/// The terminal's loop, on one thread and without a clock.
struct Session<'a> {
    viewer: Viewer,
    timeline: Timeline<'a>,
    size: (u16, u16),
    theme: Theme,
}

fn session(grid: &Grid, test: impl FnOnce(&mut Session<'_>)) {
    let timeline = Timeline::new(grid.search());
    let viewer = Viewer::new(timeline.moment());
    let size = (80, 24);
    let theme = Theme::TrueColor;
    test(&mut Session { viewer, timeline, size, theme });
}

impl Session<'_> {
    fn press(&mut self, key: char) {
        let code = match key {
            '→' => KeyCode::Right,
            '←' => KeyCode::Left,
            '\n' => KeyCode::Enter,
            '⎋' => KeyCode::Esc,
            '⌫' => KeyCode::Backspace,
            key => KeyCode::Char(key),
        };
        self.viewer.press(code.into());
    }

    /// Presses keys, makes the moves that they ask for, and returns the screen's text.
    fn keys(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            self.buffer();
            self.press(key);
            self.wait(0);
        }
        self.text()
    }

    fn wait(&mut self, milliseconds: u64) {
        if let Some(movement) = self.viewer.next_move(Duration::from_millis(milliseconds)) {
            self.finish(movement);
        }
    }

    fn finish(&mut self, movement: Move) {
        let answer = if self.viewer.cancelling { Break(()) } else { Continue(()) };
        self.viewer.arrive(self.timeline.make(movement, &mut |_| answer));
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| screen::draw(&mut self.viewer, self.theme, frame)).unwrap();
        terminal.backend().buffer().clone()
    }

    fn text(&mut self) -> String {
        let buffer = self.buffer();
        let line = |y| (0..self.size.0).map(|x| buffer[(x, y)].symbol()).collect::<String>();
        (0..self.size.1).map(line).collect::<Vec<_>>().join("\n")
    }

    /// The words of the first line.
    fn figures(&mut self, keys: &str) -> String {
        self.keys(keys).lines().next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The numbers in the grid's part of an 80x24 screen.
    fn levels(&mut self) -> Vec<u8> {
        let text = self.text();
        let words = text.lines().skip(1).take(20).flat_map(str::split_whitespace);
        words.filter_map(|word| word.parse().ok()).collect()
    }
}

fn ring() -> Grid {
    "11111/19991/19191/19991/11111".parse().unwrap()
}

fn random(width: usize, height: usize) -> Grid {
    Generator::new(width, height, 1).unwrap().grid(0)
}

#[test]
fn playing_takes_a_step_each_frame_until_it_is_paused() {
    session(&ring(), |session| {
        session.wait(199);
        assert_eq!(session.figures(""), "Step 0 Flashes 0 Total 0 playing, 5 steps/s");
        session.wait(200);
        assert_eq!(session.figures("+"), "Step 1 Flashes 9 Total 9 playing, 10 steps/s");
        session.wait(100);
        assert_eq!(session.figures(" ------"), "Step 2 Flashes 0 Total 9 paused, 1 step/s");
        session.wait(5000);
        assert_eq!(session.figures("++++++++"), "Step 2 Flashes 0 Total 9 paused, 50 steps/s");
    });
}

#[test]
fn every_way_to_a_step_shows_that_step() {
    let grid = random(12, 9);
    let far = 10u64.pow(18);
    let back = "←".repeat(200);
    let route = [
        ("←", 0),
        ("→→.", 3),
        (",", 2),
        ("g7000⌫\n", 700),
        (&back, 500),
        ("g1e18\n", far),
        (&back, far - 200),
        ("g18446744073709551615\n→w→w", u64::MAX),
        ("g5\n", 5),
        ("r", 0),
    ];
    session(&grid, |session| {
        let mut search = grid.search();
        for (keys, step) in route {
            let total = search.flashes(step).unwrap();
            let flashes = total - search.flashes(step.saturating_sub(1)).unwrap();
            let figures = session.figures(keys);
            let expected = format!("Step {step} Flashes {flashes} Total {total}");
            assert!(figures.starts_with(&expected), "{figures}, not {expected}");
            assert_eq!(session.levels(), search.grid_after(step).unwrap().levels(), "step {step}");
        }
    });
}

#[test]
fn waves_run_forward_and_back() {
    session(&ring(), |session| {
        let mut screens = vec![session.keys(" w")];
        for figures in [
            "Step 1, wave 1 Flashes 8 Total 8",
            "Step 1, wave 2 Flashes 9 Total 9",
            "Step 1 Flashes 9 Total 9",
            "Step 2 Flashes 0 Total 9",
        ] {
            assert_eq!(session.figures("→"), format!("{figures} paused, 5 waves/s"));
            screens.push(session.text());
        }
        for screen in screens.iter().rev().skip(1) {
            assert_eq!(&session.keys("←"), screen);
        }
        session.keys("→→");
        assert_eq!(session.levels()[10..15], [5, 14, 10, 14, 5]);
        assert!(session.figures("w→").starts_with("Step 1 Flashes 9"));
    });
}

#[test]
fn a_jump_can_be_cancelled_or_quit_while_it_is_made() {
    session(&random(300, 300), |session| {
        session.keys("→g1e18");
        session.press('\n');
        let jump = session.viewer.next_move(Duration::ZERO).unwrap();
        assert!(session.text().contains("Going to step 1000000000000000000 (esc cancels)"));
        session.press('⎋');
        session.finish(jump);
        assert!(session.figures("→").starts_with("Step 2 "));
        session.keys("gq");
        assert_eq!(session.viewer.exit, Some(Status::Answered));
        session.viewer.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
        assert_eq!(session.viewer.exit, Some(Status::Interrupted));
    });
}

#[test]
fn a_step_that_cannot_be_reached_is_explained() {
    let grid = random(40, 40);
    let timeline = Timeline::new(grid.search().with_max_steps(20));
    let viewer = Viewer::new(timeline.moment());
    let mut session = Session { viewer, timeline, size: (80, 24), theme: Theme::Plain };
    assert!(session.keys("g1e18\n").contains("That step is undecided after 20 steps"));
    assert!(session.keys("g-1\n").contains("expected a whole number"));
    assert!(session.figures("g9⎋").starts_with("Step 0 "));
}

#[test]
fn a_fate_is_shown_only_once_it_is_proved() {
    let grid = ring();
    session(&grid, |session| {
        assert!(session.keys("g5\n").contains("Looking for the cycle"));
        assert!(session.keys("→").contains("Synchronized  "));
        session.viewer.fate = Fate::find(&mut grid.search(), &mut unwatched).ok();
        assert!(session.text().contains("Synchronized at step 6"));
        assert!(session.keys("←").contains("Synchronizes at step 6"));
    });
    let grid: Grid = "09".parse().unwrap();
    session(&grid, |session| {
        session.viewer.fate = Fate::find(&mut grid.search().with_max_steps(0), &mut unwatched).ok();
        assert!(session.text().contains("The cycle is undecided after 0 steps"));
        session.viewer.fate = Fate::find(&mut grid.search(), &mut unwatched).ok();
        let transient = grid.cycle().unwrap().transient();
        let note = format!("Never synchronizes: period 9 from step {transient}");
        assert!(session.text().contains(&note));
    });
}

#[test]
fn the_sparkline_ends_with_the_newest_step() {
    session(&ring(), |session| {
        let text = session.keys("g16\n");
        assert_eq!(text.lines().nth(21).unwrap().trim(), "▃    █         █");
    });
}

#[test]
fn half_blocks_show_the_cells_that_zoom_and_pan_pick() {
    let grid = random(320, 160);
    let after = grid.search().grid_after(1).unwrap();
    let shade = |cell| if after[cell] == 0 { Shade::FLASH } else { Shade(after[cell]) };
    session(&grid, |session| {
        session.theme = Theme::Colors256;
        for (keys, place, (row, column), side) in [
            ("→", " 320x160 at 1:4", (0, 0), 4),
            ("i", "40,80,160x80 of 320x160 at 1:2", (40, 80), 2),
            ("ilj", "70,140,80x40 of 320x160", (70, 140), 1),
            ("hhhhhhhhhhjjjjjjjjjjk", "110,0,80x40 of 320x160", (110, 0), 1),
            ("oooo", " 320x160 at 1:4", (0, 0), 4),
            ("iiiifii", "60,120,80x40 of 320x160", (60, 120), 1),
        ] {
            assert!(session.keys(keys).contains(place), "{place}\n{}", session.text());
            let buffer = session.buffer();
            for (x, y) in (0..80).flat_map(|x| (0..20).map(move |y| (x, y))) {
                let half = |n| Color::Indexed(shade((row + n * side, column + x * side)).ansi());
                let cell = &buffer[(x as u16, 1 + y as u16)];
                assert_eq!((cell.symbol(), cell.fg, cell.bg), ("▀", half(2 * y), half(2 * y + 1)));
            }
        }
    });
}

#[test]
fn without_color_flashes_still_stand_out() {
    session(&ring(), |session| {
        session.theme = Theme::Plain;
        for (size, lit) in [((80, 24), 9 * 3), ((12, 24), 9 * 2)] {
            session.size = size;
            session.keys("g1\n");
            let cells = session.buffer().content;
            assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
            let reversed = cells.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
            assert_eq!(reversed.count(), lit);
        }
        session.size = (5, 24);
        assert!(session.text().contains("▄▄▄·\n·███"), "{}", session.text());
    });
}

#[test]
fn help_lists_every_key_and_holds_the_play() {
    session(&ring(), |session| {
        let help = session.keys("?");
        assert!(KEYS.iter().all(|(keys, action)| help.contains(&format!("{keys:9}{action}"))));
        session.wait(1000);
        assert!(!session.keys("x").contains("Keys"));
        assert_eq!(session.viewer.moment.step, 0);
    });
}

#[test]
fn any_grid_can_be_drawn_on_any_screen() {
    for grid in [random(1, 1), random(1, 300), random(300, 1), random(33, 21)] {
        session(&grid, |session| {
            for width in [0, 1, 2, 3, 5, 41] {
                for height in [0, 1, 2, 3, 4, 5, 21] {
                    session.size = (width, height);
                    session.theme = [Theme::Plain, Theme::TrueColor][usize::from(width % 2)];
                    session.keys("→wiljiljiljiiiiiihk→??g1⎋oof");
                }
            }
        });
    }
}
