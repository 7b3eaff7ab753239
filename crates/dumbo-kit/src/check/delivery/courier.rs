//! Tries one route after another until the grids reach the program, and says what follows.

use dumbo::Grid;

use super::route::{Route, Setting, missing_file};
use super::task::{Reads, Task};
use super::tour::Tour;
use super::variation::Variation;
use crate::check::doubt::Doubt;
use crate::check::form::Misfit;
use crate::check::output::{Intake, Output};
use crate::check::program::{Run, Trial};
use crate::check::report::Report;
use crate::progress::Watch;
use crate::words::safe;

/// The most files that a note names.
const MOST_NAMED: usize = 8;

pub struct Courier {
    setting: Setting,
    /// Each tour begins with a clone of it.
    fresh: Trial,
    tours: Vec<Tour>,
    /// The tour that is under way.
    at: usize,
    /// Whether that is known to be the one whose verdict counts.
    is_settled: bool,
}

impl Courier {
    /// For a trial that has not begun.
    pub fn new(fresh: Trial, setting: Setting) -> Self {
        let route = setting.input_as.clone().map_or(Route::Plain, Route::File);
        let is_settled = route != Route::Plain;
        let mut courier = Self { setting, fresh, tours: vec![], at: 0, is_settled };
        courier.begin(route);
        courier
    }

    /// How far the trial has come.
    pub fn next_run(&self) -> Run<'_> {
        self.tour().trial.next_run()
    }

    /// The next run.
    pub fn task(&self) -> Task {
        self.tour().task(&self.setting)
    }

    /// Takes what came of that run. A report or a doubt is the end; `None` asks for more.
    pub fn record(
        &mut self,
        output: Output,
        reads: &Reads,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Report>, Doubt> {
        self.tours[self.at].record(&self.setting, output, reads, watch)?;
        if !self.is_settled && (!self.tour().may_reach() || self.misleads(self.tour())) {
            match self.next_route() {
                Some(route) => self.begin(route),
                None => self.settle(),
            }
        }
        let Some(report) = self.tours[self.at].end.take().transpose()? else { return Ok(None) };
        Ok(Some(self.misfit(&report).unwrap_or(report)))
    }

    /// Runs on the user's own grid, to be made when all is over. A program may keep what it built or
    /// found outside its copy, and that must not be of a trial's grid.
    pub fn last_tasks(&self) -> Vec<Task> {
        self.tours.iter().filter_map(|tour| tour.last_task(&self.setting)).collect()
    }

    /// What is worth telling of how the grids were given.
    pub fn notes(&self) -> Vec<String> {
        self.route_note().into_iter().chain(self.form_note()).collect()
    }

    fn tour(&self) -> &Tour {
        &self.tours[self.at]
    }

    fn theirs(&self) -> Option<&Grid> {
        (!self.fresh.is_on_our_grids()).then(|| self.fresh.next_run().grid)
    }

    fn begin(&mut self, route: Route) {
        self.at = self.tours.len();
        // What a run overwrites is mended by the last run, but only if there is a grid for that.
        let is_mendable =
            self.theirs().is_some() || !self.setting.targets(&Route::Inputs, None).is_empty();
        let is_in_a_copy = match route {
            Route::Plain | Route::Argument => self.setting.names_a_file && !is_mendable,
            Route::File(_) | Route::Inputs | Route::Example => true,
            Route::InPlace => false,
        };
        let untouched = self.tours.first().and_then(|tour| tour.first.clone());
        let untouched = untouched.filter(|_| matches!(route, Route::Inputs | Route::Example));
        let trial = self.fresh.clone().with_own(self.setting.grids(), untouched);
        self.tours.push(Tour::new(route, trial, is_in_a_copy.then_some(self.at)));
    }

    /// The first route that is untried, and that the runs so far give a reason to try. After
    /// `No such file or directory: 'day11.txt'`, that is the file `day11.txt`. After a run that has not
    /// read its grid, as one that only prints its usage, it is an argument.
    fn next_route(&self) -> Option<Route> {
        let last = self.tour().first.as_ref()?;
        let is_endless = last.was_stopped();
        let has_read = self.tours.iter().any(|tour| tour.intake == Intake::Data);
        if is_endless && has_read {
            return None;
        }
        let has_inputs = !self.setting.targets(&Route::Inputs, self.theirs()).is_empty();
        let has_made_up = self.tours.iter().any(|tour| matches!(tour.route, Route::File(_)));
        let missing = missing_file(&last.stderr).filter(|_| !has_made_up);
        let wants_example = self.theirs().is_none() && self.setting.has_example();
        let plain = &self.tours[0];
        let routes = [
            has_inputs.then_some(Route::Inputs),
            missing.map(|name| Route::File(name.into())),
            (!has_read && !is_endless && !self.setting.has_braces).then_some(Route::Argument),
            // A program that reads another file too has the example only to test itself.
            (!has_read && wants_example).then_some(Route::Example),
            (plain.is_in_a_copy() && plain.crashed_at_first()).then_some(Route::InPlace),
        ];
        routes.into_iter().flatten().find(|route| self.tours.iter().all(|it| it.route != *route))
    }

    /// Whether the verdict of a tour would tell of our change, and not of the program, as when it crashes
    /// only because its copy lacks `../settings`.
    fn misleads(&self, tour: &Tour) -> bool {
        let crashes_untouched = self.tours[0].crashed_at_first();
        let is_only_a_failure = match &tour.end {
            Some(Ok(report)) => is_only_a_failure(report),
            Some(Err(_)) => true,
            None => false,
        };
        match tour.route {
            // The copy lacks something.
            Route::Inputs => {
                self.theirs().is_some() && !crashes_untouched && tour.crashed_at_first()
            }
            // Only the copy lacks the file, and it is not the input.
            Route::File(_) => !crashes_untouched && is_only_a_failure,
            // It may test itself on the example, and then look for a file that is not there.
            Route::Example => crashes_untouched && is_only_a_failure,
            Route::Plain | Route::Argument | Route::InPlace => false,
        }
    }

    /// No route is seen to reach the program. The one that came nearest is followed to its end.
    fn settle(&mut self) {
        let nearness = |&at: &usize| {
            let tour = &self.tours[at];
            let is_likeliest = tour.route == Route::Inputs && self.theirs().is_none();
            (tour.intake, is_likeliest, std::cmp::Reverse(at))
        };
        let sound = (0..self.tours.len()).filter(|&at| !self.misleads(&self.tours[at]));
        self.at = sound.max_by_key(nearness).unwrap_or(0);
        self.is_settled = true;
    }

    /// The report on a program that is right, but not in the form of the user's own file.
    fn misfit(&mut self, report: &Report) -> Option<Report> {
        let tour = &mut self.tours[self.at];
        let is_at_fault = |it: &mut Variation| it.file.is_some() && report.correct() == Some(true);
        let variation = tour.variation.take_if(is_at_fault)?;
        let (failed, needed) = variation.finding()?;
        Some(Report {
            grid: Some(variation.grid.clone()),
            output: Some(failed.output.clone()),
            misfit: Some(Misfit { file: variation.file.clone()?, theirs: failed.form, needed }),
            ..Report::new(report.basis)
        })
    }

    fn route_note(&self) -> Option<String> {
        let tour = self.tour();
        let mut names = Vec::from_iter(tour.read.iter().map(|name| safe(name)));
        names.extend(tour.made_up(&self.setting).map(|name| safe(name)));
        if names.len() > MOST_NAMED {
            let more = names.split_off(MOST_NAMED).len();
            names.push(format!("and {more} more"));
        }
        let names = names.join(", ");
        let is_input_ignored = self.tours.iter().any(|tour| tour.route == Route::Inputs);
        Some(match tour.route {
            Route::Argument => "the program was given the name of a file with each grid, as one \
                                more argument"
                .into(),
            _ if names.is_empty() => return None,
            Route::Example if is_input_ignored => format!(
                "the program works on the example, and not on your input, so it ran on a copy \
                 of your files, with each grid put in {names}"
            ),
            _ => format!("the program ran on a copy of your files, with each grid put in {names}"),
        })
    }

    fn form_note(&self) -> Option<String> {
        let variation = self.tour().variation.as_ref()?;
        let (failed, better) = variation.finding()?;
        Some(format!(
            "the program fails on a file with {}, so it was given {}. To read any input, trim the \
             text, split it at each `\\n`, and trim each row",
            failed.form.unlike(better),
            better.unlike(failed.form)
        ))
    }
}

/// Whether a report tells of a crash or a hang, and of no wrong answer or grid.
fn is_only_a_failure(report: &Report) -> bool {
    report.failure().is_some()
        && report.wrong_answers().next().is_none()
        && !report.has_wrong_grid()
}
