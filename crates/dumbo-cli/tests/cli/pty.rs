//! Runs a program on a terminal, types at it and reads its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::BINARY;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The modes before the program started.
    pub first_modes: String,
}

/// Killed when dropped, so that a failed test leaves nothing running.
pub struct Program(Box<dyn Child + Send + Sync>);

/// Runs a script of `sh` on 24 rows of 80 columns, with `home` as its home and `dumbo` on its path.
pub fn start(home: &Path, script: &str) -> (Pty, Program) {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = reader.read(&mut bytes)
            && sender.send(bytes[..count].to_vec()).is_ok()
        {}
    });
    let keys = pair.master.take_writer().unwrap();
    let first_modes = modes(&*pair.master);

    let folder = Path::new(BINARY).parent().unwrap().display();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script]);
    command.cwd(home);
    command.env_clear();
    command.env("HOME", home);
    command.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    command.env("TERM", "xterm-256color");
    let program = Program(pair.slave.spawn_command(command).unwrap());
    let parser = vt100::Parser::default();
    (Pty { master: pair.master, keys, output, parser, first_modes }, program)
}

fn modes(master: &dyn MasterPty) -> String {
    let now = master.get_termios().unwrap();
    format!("{:?}", (now.input_flags, now.output_flags, now.local_flags, now.control_chars))
}

impl Pty {
    pub fn modes(&self) -> String {
        modes(&*self.master)
    }

    pub fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, rows: u16, cols: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &vt100::Screen {
        let started = Instant::now();
        while !holds(self.parser.screen()) {
            let screen = self.parser.screen().contents();
            assert!(started.elapsed() < PATIENCE, "gave up waiting, at this screen:\n{screen}");
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => panic!("{error}, at this screen:\n{screen}"),
            }
        }
        self.parser.screen()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &vt100::Screen {
        self.until(|screen| screen.contents().contains(text))
    }
}

impl Program {
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the exit status, which is 1 after a fatal signal.
    #[track_caller]
    pub fn status(&mut self) -> u32 {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(started.elapsed() < PATIENCE, "the program did not end");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = self.0.kill();
        }
    }
}
