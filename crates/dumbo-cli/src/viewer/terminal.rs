//! The terminal, the threads and the loop between them.
//!
//! Keys, moves and the proof each have a thread, and all report to one channel. None is waited for
//! at the end, so quitting takes no time whatever they are doing.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use anyhow::{Context, Result};
use dumbo::{Grid, Undecided};
use dumbo_kit::play::{Moment, Move, Timeline};
use dumbo_kit::progress::{Halt, Progress, unwatched};
use dumbo_kit::results::Fate;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::{cursor, execute, style, terminal};

use super::screen;
use super::state::Viewer;
use super::theme::Theme;
use crate::flags::options::Limit;
use crate::system::interrupt;
use crate::system::output::{self, Status};

/// A signal is noticed within this time.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

enum Message {
    Input(io::Result<Event>),
    Arrived(Box<Result<Moment, Halt>>),
    Fate(Result<Fate, Undecided>),
}

/// What the threads share.
struct Shared {
    grid: Grid,
    limit: Limit,
    cancel: AtomicBool,
}

pub fn run(grid: Grid, limit: Limit) -> Result<Status> {
    let shared = Arc::new(Shared { grid, limit, cancel: AtomicBool::new(false) });
    let viewer = Viewer::new(shared.timeline().moment());
    interrupt::catch()?;
    let _screen = FullScreen::enter().context(
        "cannot use the terminal; use `dumbo trace` for text, or `dumbo render` for a picture",
    )?;
    let (moves, messages) = start_threads(shared.clone());
    let ended = show(viewer, &moves, &messages, &shared.cancel);
    // After a hangup, the terminal's errors are only a consequence. They may come before its signal.
    if interrupt::requested() || !io::stdout().is_terminal() {
        Ok(Status::Interrupted)
    } else {
        ended
    }
}

impl Shared {
    fn timeline(&self) -> Timeline<'_> {
        Timeline::new(self.limit.search(&self.grid))
    }
}

fn start_threads(shared: Arc<Shared>) -> (Sender<Move>, Receiver<Message>) {
    let (report, messages) = mpsc::channel();
    let (moves, asked) = mpsc::channel();
    let keys = report.clone();
    thread::spawn(move || while keys.send(Message::Input(event::read())).is_ok() {});
    thread::spawn(move || work(&shared, asked, &report));
    (moves, messages)
}

/// Makes the moves that are asked for, and meanwhile looks for the grid's fate.
fn work(shared: &Shared, asked: Receiver<Move>, report: &Sender<Message>) {
    let (hand_over, proved) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut search = shared.limit.search(&shared.grid);
            let Ok(fate) = Fate::find(&mut search, &mut unwatched) else { return };
            let _ = hand_over.send(search);
            let _ = report.send(Message::Fate(fate));
        });
        let mut timeline = shared.timeline();
        let mut watch = |_: Progress| match shared.cancel.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        for movement in asked {
            if let Ok(search) = proved.try_recv() {
                timeline.search = search;
            }
            let _ = report.send(Message::Arrived(Box::new(timeline.make(movement, &mut watch))));
        }
    });
}

fn show(
    mut viewer: Viewer,
    moves: &Sender<Move>,
    messages: &Receiver<Message>,
    cancel: &AtomicBool,
) -> Result<Status> {
    // Dropping it would panic if the terminal has gone, and `FullScreen` does its tidying.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output::stdout()))?);
    let theme = theme();
    let mut arrived = Instant::now();
    let mut changed = true;
    while !interrupt::requested() {
        let movement = viewer.next_move(arrived.elapsed());
        cancel.store(viewer.cancelling, Ordering::Relaxed);
        if let Some(movement) = movement {
            moves.send(movement)?;
        }
        if changed {
            terminal.draw(|frame| screen::draw(&mut viewer, theme, frame))?;
        }
        let due = viewer.frame_time().map(|time| time.saturating_sub(arrived.elapsed()));
        let first = messages.recv_timeout(due.map_or(LONGEST_WAIT, |due| due.min(LONGEST_WAIT)));
        changed = first.is_ok();
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => {
                    if let Some(key) = event.context("cannot read the keys")?.as_key_press_event() {
                        viewer.press(key);
                    }
                }
                Message::Arrived(result) => {
                    viewer.arrive(*result);
                    arrived = Instant::now();
                }
                Message::Fate(fate) => viewer.fate = Some(fate),
            }
        }
        if let Some(status) = viewer.exit {
            return Ok(status);
        }
    }
    Ok(Status::Interrupted)
}

fn theme() -> Theme {
    match style::available_color_count() {
        _ if output::color_choice() == anstream::ColorChoice::Never => Theme::Plain,
        u16::MAX => Theme::TrueColor,
        _ => Theme::Colors256,
    }
}

/// While this lives, the terminal is in raw mode and on its alternate screen.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        let report = panic::take_hook();
        // A panic in any thread ends the program, with its message on the ordinary screen.
        panic::set_hook(Box::new(move |info| {
            let _no_more_drawing = io::stdout().lock();
            drop(Self);
            report(info);
            process::exit(101);
        }));
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All)
        )?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to restore.
        let _ = terminal::disable_raw_mode();
        let _ =
            execute!(io::stdout(), style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
    }
}
