//! Runs someone's program once, within limits, and leaves nothing of it behind.

use std::ffi::{OsStr, OsString};
use std::io::{ErrorKind, Read};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use dumbo_kit::check::{Failure, MAX_OUTPUT};

use super::deadline::Deadline;
use super::family::Family;
use super::{interrupt, output};

const POLL: Duration = Duration::from_millis(2);

/// How long to wait for pipes that are held open by a process that could not be ended.
const GRACE: Duration = Duration::from_secs(1);

pub struct Limits<'a> {
    pub seconds: u64,
    /// So many lines on standard output end the run, and that is no failure.
    pub lines: Option<usize>,
    /// A run that may have to build first comes with a test of whether it has read its grid.
    pub has_read: Option<&'a dyn Fn() -> bool>,
    /// A run that may be watched comes with a test of whether it is.
    pub is_watched: Option<&'a dyn Fn() -> bool>,
}

/// The program that a shell would run for a word. Windows by itself finds no `npm.cmd` for `npm`.
pub fn find(word: &OsStr) -> OsString {
    #[cfg(windows)]
    if let Ok(path) = which::which(word) {
        return path.into();
    }
    word.into()
}

/// Runs a command, and returns its standard output and standard error.
pub fn run(
    mut command: Command,
    program: &OsStr,
    Limits { seconds, lines, mut has_read, mut is_watched }: Limits<'_>,
) -> Result<([Vec<u8>; 2], Option<Failure>)> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    // Python would otherwise hold part 1 back while it hangs in part 2, and write `.pyc` files.
    command.env("PYTHONUNBUFFERED", "1").env("PYTHONDONTWRITEBYTECODE", "1");
    // Into a pipe on Windows it would write a code page, and crash on `print("█")`.
    command.env("PYTHONIOENCODING", "utf-8");
    let mut family = Family::start(&mut command).map_err(|error| {
        let name = output::name(program.as_ref());
        match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "there is no program named '{name}'; give it and its arguments as separate words, \
                 as in `-- python3 day11.py` or `-- ./day11`"
            ),
            _ => anyhow!("cannot run '{name}': {error}"),
        }
    })?;
    let pipes = [Capture::of(family.head.stdout.take())?, Capture::of(family.head.stderr.take())?];
    let flooded = || pipes.iter().any(|pipe| pipe.with(|bytes| bytes.len() > MAX_OUTPUT));
    let started = Instant::now();
    let mut is_building = has_read.is_some();
    let mut deadline = Deadline::new(Duration::from_secs(seconds), is_building);
    let failure = loop {
        interrupt::check()?;
        if has_read.take_if(|has_read| has_read()).is_some() {
            deadline.note_read(started.elapsed());
        }
        if is_watched.take_if(|is_watched| is_watched()).is_some() {
            deadline.allow_watching();
        }
        if is_building && pipes[0].with(has_number) {
            deadline.note_number(started.elapsed());
            is_building = false;
        }
        if let Some(status) = family.head.try_wait()? {
            break (!status.success()).then(|| Failure::Crash(status.to_string()));
        } else if lines.is_some_and(|enough| pipes[0].with(count_lines) >= enough) {
            break None;
        } else if flooded() || started.elapsed() >= deadline.allowed {
            break Some(Failure::Timeout(deadline.allowed.as_secs()));
        }
        thread::sleep(POLL);
    };
    drop(family);
    let ended = Instant::now();
    while ended.elapsed() < GRACE && !pipes.iter().all(|pipe| pipe.reader.is_finished()) {
        thread::sleep(POLL);
    }
    let failure = if flooded() { Some(Failure::Flood) } else { failure };
    Ok((pipes.map(|pipe| pipe.with(<[u8]>::to_vec)), failure))
}

fn count_lines(output: &[u8]) -> usize {
    output.iter().filter(|&&byte| byte == b'\n').count()
}

/// Whether the last line ends with a number that stands alone, as an answer does and a build's log does not.
fn has_number(output: &[u8]) -> bool {
    let word = output.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    !word.is_empty() && word.iter().all(u8::is_ascii_digit)
}

/// What has come through a pipe so far. Its thread is never joined, as the pipe may never close.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Result<Self> {
        let mut pipe = pipe.context("the program has no pipe")?.take(MAX_OUTPUT as u64 + 1);
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let mut buffer = vec![0; 1 << 16];
        let reader = thread::Builder::new().spawn(move || {
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).extend(&buffer[..count]);
            }
        })?;
        Ok(Self { bytes, reader })
    }

    fn with<T>(&self, look: impl FnOnce(&[u8]) -> T) -> T {
        look(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
