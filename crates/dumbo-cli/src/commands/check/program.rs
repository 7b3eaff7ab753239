//! Runs a program as the kit's courier asks: where it is, or in a copy of its project.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use dumbo_kit::check::{Courier, Doubt, GridFile, Intake, Output, Reads, Report, Setting};
use dumbo_kit::check::{Task, Trial, before_path};
use dumbo_kit::words::{grouped, safe};

use crate::system::child::{self, Limits};
use crate::system::mirror::Mirror;
use crate::system::progress::{self, watch};
use crate::system::project::Project;
use crate::system::scratch::{self, Scratch};
use crate::system::watcher::Watcher;
use crate::system::{interrupt, listing, output};

pub struct Program<'a> {
    /// Its name, and its arguments.
    pub words: &'a [OsString],
    pub seconds: u64,
    pub input_as: Option<&'a Path>,
    /// The file with the grid that it is judged against.
    pub file: Option<&'a Path>,
}

impl Program<'_> {
    pub fn judge(&self, trial: Trial) -> Result<Result<Report, Doubt>> {
        let project = self.project()?;
        let scratch = Scratch::new()?;
        let mut courier = Courier::new(trial, self.setting(&project, &scratch)?);
        let mut runner = Runner { program: self, project, scratch, copies: HashMap::new() };
        let end = runner.follow(&mut courier);
        interrupt::despite(|| runner.end_on_their_grid(&courier));
        let end = end?;
        courier.notes().into_iter().for_each(output::note);
        if end.is_err() && !runner.copies.is_empty() {
            note_what_was_left_out(&runner.project);
        }
        Ok(end)
    }

    fn arguments(&self) -> &[OsString] {
        &self.words[1..]
    }

    fn has_braces(&self) -> bool {
        self.arguments().iter().filter_map(|word| word.to_str()).any(|it| before_path(it).is_some())
    }

    fn project(&self) -> Result<Project> {
        let files = self.file.into_iter().chain(self.input_as).map(OsString::from);
        Project::search(&Vec::from_iter(self.arguments().iter().cloned().chain(files)))
    }

    fn setting(&self, project: &Project, scratch: &Scratch) -> Result<Setting> {
        let input = self.input_as.map(|path| project.real_file(path));
        if let Some(input) = &input {
            let name = safe(&project.name(input));
            ensure!(!input.is_dir(), "--input-as: {name} is a folder, not a file");
        }
        let mut sources = Vec::from_iter(&project.listing.sources);
        let judged = self.file.map(|path| project.resolve(path));
        sources.sort_by_key(|(path, _)| Some(path) != judged.as_ref());
        let file =
            |(path, bytes): &(PathBuf, Vec<u8>)| GridFile::new(project.name(path), bytes.clone());
        Ok(Setting {
            files: sources.into_iter().filter_map(file).collect(),
            input_as: input.map(|path| project.name(&path)),
            has_braces: self.has_braces(),
            names_a_file: project.named.iter().any(|path| path.is_file()),
            is_blind: !scratch.sees_reads,
        })
    }
}

struct Runner<'a> {
    program: &'a Program<'a>,
    project: Project,
    /// It holds the file that is standard input, or `{}`.
    scratch: Scratch,
    /// By the numbers that tasks give them.
    copies: HashMap<usize, Mirror>,
}

/// How a file of the user's is written in a copy.
type Write = fn(&Mirror, &Path, &[u8]) -> std::io::Result<File>;

impl Runner<'_> {
    fn follow(&mut self, courier: &mut Courier) -> Result<Result<Report, Doubt>> {
        loop {
            progress::show(|| courier.next_run().progress());
            let (output, reads) = self.run(&courier.task(), Mirror::write)?;
            if let Some(end) = courier.record(output, &reads, &mut watch).transpose() {
                return Ok(end);
            }
        }
    }

    /// These runs are made for what they leave behind, and are not judged.
    fn end_on_their_grid(&mut self, courier: &Courier) {
        for task in courier.last_tasks() {
            progress::show(|| "a last run on your own grid; Ctrl-C skips it".into());
            if self.run(&task, Mirror::write_as_is).is_err() && interrupt::requested() {
                return output::note(
                    "the last run, on your own grid, was cut short, so what the program has built or \
                     written may be for another grid",
                );
            }
        }
    }

    /// Every run of the program is started here.
    fn run(&mut self, task: &Task, write: Write) -> Result<(Output, Reads)> {
        self.make_copy(task)?;
        let copy = task.copy.map(|number| &self.copies[&number]);
        let input_path = self.scratch.path.join("input.txt");
        self.scratch.write(&input_path, &task.input).context("cannot write a temporary file")?;
        let input = File::open(&input_path)?;

        let path = |name: &str| self.project.resolve(name.as_ref());
        if let Some(copy) = copy {
            let replaced = task.replaced.iter().map(|file| (&file.name, &file.bytes));
            for (name, bytes) in replaced.chain(task.made_up.iter().map(|it| (it, &task.input))) {
                write(copy, &path(name), bytes)
                    .with_context(|| format!("cannot put the grid in {}", safe(name)))?;
            }
        }
        let was_read =
            |name: &str| copy.is_some_and(|it| scratch::was_read(&it.paths.of(&path(name))));
        let reads = || Reads {
            input: scratch::was_read(&input_path)
                || (&input).stream_position().is_ok_and(|at| at > 0),
            made_up: task.made_up.as_deref().is_some_and(was_read),
            files: task
                .replaced
                .iter()
                .map(|it| it.name.clone())
                .filter(|it| was_read(it))
                .collect(),
        };
        let has_started = || task.has_given_data(&reads());

        let mut command = self.command(task, copy, &input_path);
        let is_named = task.adds_argument || self.program.has_braces();
        command.stdin(if is_named { Stdio::null() } else { input.try_clone()?.into() });
        let attach = |order| Watcher::attach(&mut command, order, &self.scratch);
        let watcher = task.order.as_deref().map(attach).transpose();
        let watcher = watcher.context("cannot write a temporary file")?;
        let is_watched = || watcher.as_ref().is_some_and(Watcher::has_started);
        let limits = Limits {
            seconds: self.program.seconds,
            lines: task.enough_lines,
            has_read: task.may_build.then_some(&has_started),
            is_watched: watcher.is_some().then_some(&is_watched),
        };
        let started = Instant::now();
        let (streams, failure) = child::run(command, &self.program.words[0], limits)?;
        let [stdout, stderr] = streams.map(|bytes| match copy {
            Some(copy) => copy.paths.back(bytes),
            None => bytes,
        });
        let output = Output::new(&stdout, &stderr, failure, Intake::Unseen);
        let replies = watcher.map(|it| it.replies()).unwrap_or_default();
        Ok((Output { took: started.elapsed(), replies, ..output }, reads()))
    }

    fn make_copy(&mut self, task: &Task) -> Result<()> {
        let Some(Entry::Vacant(entry)) = task.copy.map(|number| self.copies.entry(number)) else {
            return Ok(());
        };
        progress::show(|| "copying the project".into());
        let input = task.made_up.as_deref().map(Path::new).or(self.program.input_as);
        let input = input.map(|path| self.project.resolve(path));
        entry.insert(Mirror::new(&self.project, input.as_deref())?);
        Ok(())
    }

    fn command(&self, task: &Task, copy: Option<&Mirror>, input: &Path) -> Command {
        let name = &child::find(&self.program.words[0]);
        let mut command = match copy {
            Some(copy) => copy.command(&self.project, name),
            None => Command::new(name),
        };
        for word in self.program.arguments() {
            command.arg(match (filled(word, input), copy) {
                (Some(filled), _) => filled,
                (None, Some(copy)) => copy.argument(&self.project, word),
                (None, None) => word.clone(),
            });
        }
        command.args(task.adds_argument.then_some(input));
        command
    }
}

/// The argument with the path in it, if it asks for that.
fn filled(argument: &OsStr, path: &Path) -> Option<OsString> {
    let before = before_path(argument.to_str()?)?;
    Some([before.as_ref(), path.as_os_str()].into_iter().collect())
}

fn note_what_was_left_out(project: &Project) {
    if project.root.is_none() {
        output::note(
            "a home folder is not copied, and its folders are not searched for a grid; run the \
             check from the program's own folder",
        );
    } else if project.listing.is_cut {
        let entries = grouped(listing::MOST_ENTRIES as u64);
        let [all, each] = [listing::MOST_BYTES, listing::MOST_FILE_BYTES].map(|it| it >> 20);
        output::note(format_args!(
            "not all was copied: the limits are {entries} files, {all} MiB, and {each} MiB a file"
        ));
    }
}
