//! What the viewer shows, and what each key does to it.

use std::collections::VecDeque;
use std::time::Duration;

use dumbo::Undecided;
use dumbo_kit::number::count;
use dumbo_kit::play::DEFAULT_FPS;
use dumbo_kit::play::{Moment, Move};
use dumbo_kit::progress::Halt;
use dumbo_kit::results::Fate;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::camera::Camera;
use crate::system::output::Status;
use crate::text;

/// Frames a second.
const SPEEDS: [u16; 6] = [1, 2, DEFAULT_FPS, 10, 20, 50];

/// Moves wait while an earlier one is made, but a key that is held down builds no long backlog.
const MAX_WAITING: usize = 16;

/// Room for the largest step, with `_` between its thousands.
const MAX_TYPED: usize = 26;

/// Each key and what it does, for the help.
pub const KEYS: [(&str, &str); 12] = [
    ("space", "play or pause"),
    ("→ ←", "one step forward or back (also . ,)"),
    ("↑ ↓", "faster or slower (also + -)"),
    ("w", "wave by wave, or step by step"),
    ("g", "go to a step, such as 195 or 1e18"),
    ("r", "restart"),
    ("i o", "zoom in or out"),
    ("h j k l", "pan (also shift and an arrow)"),
    ("f", "fit the whole grid"),
    ("esc", "cancel"),
    ("?", "this help"),
    ("q", "quit"),
];

#[derive(PartialEq, Eq)]
pub enum Mode {
    Viewing,
    Help,
    /// A step is being typed.
    Prompt(String),
}

pub struct Viewer {
    pub moment: Moment,
    pub camera: Camera,
    /// None while the proof is going on.
    pub fate: Option<Result<Fate, Undecided>>,
    pub mode: Mode,
    /// What went wrong with the last key.
    pub notice: Option<String>,
    pub playing: bool,
    pub waves: bool,
    pub fps: u16,
    /// The move that the timeline is making.
    pub making: Option<Move>,
    /// Whether that move should give up.
    pub cancelling: bool,
    /// How the program should end, once it should.
    pub exit: Option<Status>,
    waiting: VecDeque<Move>,
}

impl Viewer {
    pub fn new(moment: Moment) -> Self {
        Self {
            camera: Camera::new(moment.scene.size),
            moment,
            fate: None,
            mode: Mode::Viewing,
            notice: None,
            playing: true,
            waves: false,
            fps: DEFAULT_FPS,
            making: None,
            cancelling: false,
            exit: None,
            waiting: VecDeque::new(),
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        self.notice = None;
        let control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, &mut self.mode) {
            (KeyCode::Char('c'), _) if control => self.exit = Some(Status::Interrupted),
            (KeyCode::Char(_), _) if control => {}
            (KeyCode::Char('q' | 'Q'), _) => self.exit = Some(Status::Answered),
            (_, Mode::Viewing) => self.command(key),
            (_, Mode::Help) | (KeyCode::Esc, _) => self.mode = Mode::Viewing,
            (KeyCode::Char(typed), Mode::Prompt(text)) if text.len() < MAX_TYPED => {
                text.push(typed);
            }
            (KeyCode::Backspace, Mode::Prompt(text)) => drop(text.pop()),
            (KeyCode::Enter, Mode::Prompt(text)) => {
                match count(text.trim()) {
                    Ok(step) => self.jump(step),
                    Err(_) if text.is_empty() => {}
                    Err(error) => self.notice = Some(error),
                }
                self.mode = Mode::Viewing;
            }
            _ => {}
        }
    }

    fn command(&mut self, key: KeyEvent) {
        use KeyCode::{Char, Down, Esc, Home, Left, Right, Up};
        let slower = |&fps: &u16| fps < self.fps;
        let faster = |&fps: &u16| fps > self.fps;
        match (key.code, key.modifiers.contains(KeyModifiers::SHIFT)) {
            (Char('h'), _) | (Left, true) => self.camera.pan(0, -1),
            (Char('j'), _) | (Down, true) => self.camera.pan(1, 0),
            (Char('k'), _) | (Up, true) => self.camera.pan(-1, 0),
            (Char('l'), _) | (Right, true) => self.camera.pan(0, 1),
            (Char('i'), _) => self.camera.zoom_in(),
            (Char('o'), _) => self.camera.zoom_out(),
            (Char('f'), _) => self.camera.fit(),
            (Char(' '), _) => self.playing = !self.playing,
            (Char('.') | Right, _) => self.nudge(self.forward()),
            (Char(',') | Left, _) if self.waves => self.nudge(Move::PreviousWave),
            (Char(',') | Left, _) => self.nudge(Move::PreviousStep),
            (Char('+' | '=') | Up, _) => {
                self.fps = SPEEDS.into_iter().find(faster).unwrap_or(self.fps);
            }
            (Char('-') | Down, _) => {
                self.fps = SPEEDS.into_iter().rfind(slower).unwrap_or(self.fps);
            }
            (Char('w'), _) => self.waves = !self.waves,
            (Char('g'), _) => self.mode = Mode::Prompt(String::new()),
            (Char('r') | Home, _) => {
                self.cancel();
                self.waiting.push_back(Move::To(0));
            }
            (Char('?'), _) => self.mode = Mode::Help,
            (Esc, _) => self.cancel(),
            _ => {}
        }
    }

    fn forward(&self) -> Move {
        if self.waves { Move::NextWave } else { Move::NextStep }
    }

    fn nudge(&mut self, movement: Move) {
        self.playing = false;
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(movement);
        }
    }

    fn jump(&mut self, step: u64) {
        self.cancel();
        self.nudge(Move::To(step));
    }

    fn cancel(&mut self) {
        self.waiting.clear();
        self.cancelling = true;
    }

    /// How long a frame stays before the next is asked for, if one will be.
    pub fn frame_time(&self) -> Option<Duration> {
        let runs = self.playing && self.mode == Mode::Viewing && self.making.is_none();
        runs.then(|| Duration::from_secs(1) / self.fps.into())
    }

    /// The move to make now, if any, when the last one was made `elapsed` ago.
    pub fn next_move(&mut self, elapsed: Duration) -> Option<Move> {
        if self.making.is_some() {
            return None;
        }
        let is_due = self.frame_time().is_some_and(|time| elapsed >= time);
        self.cancelling = false;
        self.making = self.waiting.pop_front().or(is_due.then(|| self.forward()));
        self.making
    }

    /// Takes the result of the move that was being made.
    pub fn arrive(&mut self, result: Result<Moment, Halt>) {
        self.making = None;
        match result {
            Ok(moment) => self.moment = moment,
            Err(Halt::Cancelled(_)) => {}
            Err(Halt::Undecided(undecided)) => {
                self.notice = Some(format!("That step is {}", text::undecided(undecided)));
            }
        }
    }
}
