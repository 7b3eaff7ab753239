//! One trial along one route, in the form that suits the program.

use std::collections::BTreeSet;

use dumbo::Grid;

use super::route::{Route, Setting};
use super::task::{GridFile, Reads, Replaced, Task};
use super::variation::{Sample, Variation};
use crate::check::doubt::Doubt;
use crate::check::form::Form;
use crate::check::output::{Intake, Output};
use crate::check::program::{Flaws, Trial};
use crate::check::report::Report;
use crate::progress::{Cancelled, Watch};

pub struct Tour {
    pub route: Route,
    pub trial: Trial,
    /// The user's grid, if the trial is on that.
    theirs: Option<Grid>,
    /// As in [`Task`].
    copy: Option<usize>,
    /// How often the program ran.
    pub runs: usize,
    /// What came of the first time.
    pub first: Option<Output>,
    /// The surest intake of any run.
    pub intake: Intake,
    /// The files of the user's from which any run read the grid.
    pub read: BTreeSet<String>,
    /// It is begun at the first run that has a flaw.
    pub variation: Option<Variation>,
    pub end: Option<Result<Report, Doubt>>,
}

impl Tour {
    pub fn new(route: Route, trial: Trial, copy: Option<usize>) -> Self {
        Self {
            route,
            theirs: (!trial.is_on_our_grids()).then(|| trial.next_run().grid.clone()),
            trial,
            copy,
            runs: 0,
            first: None,
            intake: Intake::Unseen,
            read: BTreeSet::new(),
            variation: None,
            end: None,
        }
    }

    pub fn is_in_a_copy(&self) -> bool {
        self.copy.is_some()
    }

    pub fn crashed_at_first(&self) -> bool {
        self.first.as_ref().is_some_and(Output::crashed)
    }

    pub fn targets<'a>(&self, setting: &'a Setting) -> Vec<&'a GridFile> {
        setting.targets(&self.route, self.theirs.as_ref())
    }

    pub fn task(&self, setting: &Setting) -> Task {
        let grid = self.trial.next_run().grid;
        let form = self.form();
        let input = form.unwrap_or(self.input_form(setting)).apply(grid.to_string().as_bytes());
        let task = self.task_with(setting, input, |file| {
            let bytes = self.route.put(grid, file);
            form.filter(|_| file.is_data()).map(|form| form.apply(&bytes)).unwrap_or(bytes)
        });
        let run = self.trial.next_run();
        Task { enough_lines: run.enough_lines, order: run.order.map(String::from), ..task }
    }

    /// A run along the same route with the user's own grid, if one is known and the program may have
    /// been given another.
    pub fn last_task(&self, setting: &Setting) -> Option<Task> {
        let may_have_read = self.intake != Intake::Unseen || self.runs == 0;
        if !may_have_read || self.theirs.is_some() && self.runs <= 1 {
            return None;
        }
        let own = setting.own_input(self.theirs.as_ref()).map(|file| file.bytes.clone());
        let own = own.or(self.theirs.as_ref().map(|grid| format!("{grid}\n").into()));
        let is_known = own.is_some() || !self.targets(setting).is_empty();
        let task = self.task_with(setting, own.unwrap_or_default(), |file| file.bytes.clone());
        is_known.then_some(task)
    }

    pub fn record(
        &mut self,
        setting: &Setting,
        mut output: Output,
        reads: &Reads,
        watch: &mut Watch<'_>,
    ) -> Result<(), Cancelled> {
        let mut read = self.targets(setting);
        read.retain(|file| setting.is_blind || reads.files.contains(&file.name));
        let data = read.iter().copied().find(|file| file.is_data());
        let may_have_read = !read.is_empty() || setting.is_blind && self.made_up(setting).is_some();
        output.intake = if reads.input || reads.made_up || data.is_some() && !setting.is_blind {
            Intake::Data
        } else if may_have_read {
            Intake::Code
        } else {
            Intake::Unseen
        };
        self.runs += 1;
        self.intake = self.intake.max(output.intake);
        self.read.extend(read.iter().map(|file| file.name.clone()));
        self.first.get_or_insert_with(|| output.clone());

        let output = match self.trial.next_run().enough_lines {
            Some(lines) => Some(cut(output, lines)),
            None => self.vary(output, self.form_read(setting, reads, data), watch)?,
        };
        let Some(output) = output else { return Ok(()) };
        self.end = match self.trial.record(output, watch) {
            Err(Doubt::Cancelled) => return Err(Cancelled),
            end => end.transpose(),
        };
        Ok(())
    }

    /// The output for the trial to judge. There is none while other forms of its grid are tried.
    fn vary(
        &mut self,
        output: Output,
        form_read: Option<(Form, Option<String>)>,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Output>, Cancelled> {
        match (&mut self.variation, form_read) {
            (None, Some((form, file))) => {
                let flaws = self.trial.flaws(&output, watch)?;
                if flaws == Flaws::NONE {
                    return Ok(Some(output));
                }
                let grid = self.trial.next_run().grid.clone();
                self.variation = Some(Variation::new(grid, file, Sample { form, output, flaws }));
                Ok(None)
            }
            (Some(variation), _) if variation.next().is_some() => {
                let flaws = self.trial.flaws(&output, watch)?;
                variation.record(output, flaws);
                Ok(variation.next().is_none().then(|| variation.best().output.clone()))
            }
            _ => Ok(Some(output)),
        }
    }

    /// Whether the runs so far leave it possible that the program takes its grid from this route.
    pub fn may_reach(&self) -> bool {
        let is_varying = self.variation.as_ref().is_some_and(|it| it.next().is_some());
        let is_right = matches!(&self.end, Some(Ok(report)) if report.correct() != Some(false));
        match self.theirs {
            _ if is_varying => true,
            Some(_) => self.intake != Intake::Unseen || is_right,
            None => self.trial.may_follow(),
        }
    }

    /// The form that every file is given. Without one, each keeps its own.
    fn form(&self) -> Option<Form> {
        let variation = self.variation.as_ref()?;
        variation.next().or(variation.finding().map(|(_, better)| better))
    }

    /// Standard input has the form of the user's own input.
    fn input_form(&self, setting: &Setting) -> Form {
        let own = setting.own_input(self.theirs.as_ref());
        own.and_then(|file| Form::of(&file.bytes)).unwrap_or(Form::USUAL)
    }

    /// The form in which a run read its grid, and the user's file that has it. A grid in code has none.
    fn form_read(
        &self,
        setting: &Setting,
        reads: &Reads,
        data: Option<&GridFile>,
    ) -> Option<(Form, Option<String>)> {
        let piped = setting.own_input(self.theirs.as_ref()).filter(|_| reads.input);
        match data.or(piped) {
            Some(file) => Some((Form::of(&file.bytes)?, Some(file.name.clone()))),
            None => (reads.input || reads.made_up).then(|| (self.input_form(setting), None)),
        }
    }

    pub fn made_up(&self, setting: &Setting) -> Option<&String> {
        match &self.route {
            Route::File(name) if self.targets(setting).is_empty() => Some(name),
            _ => None,
        }
    }

    fn task_with(
        &self,
        setting: &Setting,
        input: Vec<u8>,
        contents: impl Fn(&GridFile) -> Vec<u8>,
    ) -> Task {
        let replaced = |file: &GridFile| Replaced {
            name: file.name.clone(),
            bytes: contents(file),
            is_data: file.is_data(),
        };
        // A program that hangs on its own grid would use up the time for a build, and show nothing.
        let has_next = self.route == Route::Plain
            && self.theirs.is_none()
            && !self.is_in_a_copy()
            && !setting.files.is_empty();
        Task {
            input,
            adds_argument: self.route == Route::Argument,
            made_up: self.made_up(setting).cloned(),
            replaced: self.targets(setting).into_iter().map(replaced).collect(),
            copy: self.copy,
            may_build: self.runs == 0 && !has_next,
            enough_lines: None,
            order: None,
        }
    }
}

/// What follows enough lines depends on how soon the program was ended, and so is dropped.
fn cut(mut output: Output, lines: usize) -> Output {
    if let Some((end, _)) = output.stdout.match_indices('\n').nth(lines.saturating_sub(1)) {
        output.stdout.truncate(end + 1);
        output.failure = None;
    }
    output
}
