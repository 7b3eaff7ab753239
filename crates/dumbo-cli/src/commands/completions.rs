//! `dumbo completions`, made from the definitions of the arguments.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command};
use clap_complete::Shell;

use crate::system::output::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:
  dumbo completions bash > ~/.local/share/bash-completion/completions/dumbo")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, mut definition: Command) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "dumbo", &mut script);
        let script = String::from_utf8(script)?;
        let script = match self.shell {
            Shell::Bash => bash(&definition),
            Shell::Zsh => mend_zsh(&script, &definition),
            Shell::Fish => mend_fish(&script, &definition),
            _ => script,
        };
        let mut out = output::stdout();
        out.write_all(script.as_bytes())?;
        out.flush()?;
        Ok(Status::Answered)
    }
}

/// The generator's script splits paths at spaces. This one leaves them to readline (`-o default`).
fn bash(dumbo: &Command) -> String {
    let case = |command: &Command| {
        let mut flags = Vec::new();
        let mut cases = String::new();
        for arg in command.get_arguments().filter(|arg| !arg.is_positional()) {
            let long = arg.get_long().map(|long| format!("--{long}"));
            for flag in long.into_iter().chain(arg.get_short().map(|short| format!("-{short}"))) {
                if arg.get_action().takes_values() {
                    cases += &format!("{flag}) words='{}' ;; ", values(arg));
                }
                flags.push(flag);
            }
        }
        let words: String = command.get_positionals().map(values).collect();
        format!("flags='{}'; case $before in {cases}*) words='{words}' ;; esac ;;", flags.join(" "))
    };
    let cases = dumbo.get_subcommands().map(|each| format!("    {each}) {}\n", case(each)));
    let cases = cases.collect::<String>();
    let otherwise = case(dumbo);
    let commands = names(dumbo, " ");
    format!(
        r#"_dumbo() {{
    local before=$3 flags words
    [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
    case ${{COMP_WORDS[1]}} in
{cases}    *) {otherwise}
    esac
    [[ $COMP_CWORD == 1 || $before == help || $before == man ]] && words='{commands}'
    [[ $2 == -* ]] && words=$flags
    COMPREPLY=($(compgen -W "$words" -- "$2"))
    # The start of a command may also be the start of a file.
    if [[ $COMP_CWORD == 1 && $COMPREPLY ]] && compopt -o filenames 2>/dev/null; then
        while IFS= read -r words; do COMPREPLY+=("$words"); done < <(compgen -f -- "$2")
    fi
}}
complete -F _dumbo -o bashdefault -o default dumbo
"#
    )
}

/// The generator expects a file and then a command, where `dumbo` takes one or the other.
fn mend_zsh(script: &str, dumbo: &Command) -> String {
    let lines = script.split_inclusive('\n').filter(|line| !line.starts_with("'::files "));
    let either = ":{_alternative commands:command:_dumbo_commands files:file:_files}\"";
    let dispatch = format!("[[ $line[1] == ({}) ]] || line[1]=solve\n        ", names(dumbo, "|"));
    lines
        .collect::<String>()
        .replace(":_dumbo_commands\"", either)
        .replace("words=($line[2]", &(dispatch + "words=($line[1]"))
        .replace("$line[2]", "$line[1]")
        .replace("The command:_default", "The command:_dumbo_commands")
        // With two colons, no flag is completed after a file.
        .replace("\n'*::", "\n'*:")
}

/// The generator leaves out the values of positional arguments, and the flags after `dumbo FILE`.
fn mend_fish(script: &str, dumbo: &Command) -> String {
    let commands = names(dumbo, " ");
    let using = "__fish_dumbo_using_subcommand";
    let solving = format!("\"{using} solve; or not {using} {commands}\"");
    let mut script = script.replace(&format!("\"{using} solve\""), &solving);
    for command in dumbo.get_subcommands() {
        for values in command.get_positionals().map(values).filter(|values| !values.is_empty()) {
            script += &format!("complete -c dumbo -n '{using} {command}' -f -a '{values}'\n");
        }
    }
    script + &format!("complete -c dumbo -n '{using} help man' -f -a '{commands}'\n")
}

fn names(dumbo: &Command, between: &str) -> String {
    dumbo.get_subcommands().map(Command::get_name).collect::<Vec<_>>().join(between)
}

fn values(arg: &Arg) -> String {
    arg.get_possible_values().iter().map(|value| value.get_name()).collect::<Vec<_>>().join(" ")
}
