//! `thrum doctor`: all that a start needs, checked with nothing changed.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use thrum::config::Config;
use thrum::discord::portal::{Application, Gateway};
use thrum::store::{FORMAT, backup, folder};
use thrum::text::counted;

/// A start writes little, but a day's play and its backup need about this much.
const LEAST_FREE: u64 = 100 << 20;

#[derive(Default)]
struct Report {
    faults: usize,
}

impl Report {
    /// Prints one line, and gives what was found if all is well.
    fn line<T>(&mut self, subject: &str, checked: Result<(T, String)>) -> Option<T> {
        match checked {
            Ok((found, said)) => {
                println!("ok     {subject}: {said}");
                Some(found)
            }
            Err(error) => {
                println!("FAULT  {subject}: {error:#}");
                self.faults += 1;
                None
            }
        }
    }
}

pub fn run(config: Result<Config>) -> Result<()> {
    let mut report = Report::default();
    if let Some(config) = report.line("settings", config.map(|config| (config, "read".into()))) {
        report.line(
            "data folder",
            data_folder(&config.data_dir).map(|said| ((), said)),
        );
        report.line("store", store(&config.data_dir).map(|said| ((), said)));
        thrum::discord::runtime()?.block_on(discord(&config, &mut report));
    }
    ensure!(
        report.faults == 0,
        "{} must be put right",
        counted(report.faults, "fault")
    );
    println!("Thrum is ready to run.");
    Ok(())
}

fn data_folder(data: &Path) -> Result<String> {
    let data = std::path::absolute(data)?;
    let nearest = data.ancestors().find(|path| path.exists()).unwrap_or(&data);
    ensure!(
        nearest.is_dir(),
        "{} is not a folder; choose another `data_dir`",
        nearest.display()
    );
    // A file with no name proves that the folder can be written, and leaves nothing in it.
    tempfile::tempfile_in(nearest).with_context(|| {
        format!(
            "this user cannot write in {}; change its owner, or `data_dir`",
            nearest.display()
        )
    })?;
    let free = fs4::available_space(nearest)?;
    ensure!(
        free > LEAST_FREE,
        "the disk of {} has only {} MiB free",
        data.display(),
        free >> 20
    );
    let state = if data.exists() {
        "can be written"
    } else {
        "will be made"
    };
    Ok(format!(
        "{} {state}, with {} MiB free",
        data.display(),
        free >> 20
    ))
}

fn store(data: &Path) -> Result<String> {
    if !folder::has_store(data) {
        return Ok("there is none yet, and the first start makes one".into());
    }
    folder::require_known_format(data)?;
    for file in fs::read_dir(data.join("tables")).into_iter().flatten() {
        let path = file?.path();
        let opened = File::options().append(true).open(&path);
        opened.with_context(|| {
            format!(
                "this user cannot write {}; change its owner",
                path.display()
            )
        })?;
    }
    let lock = File::open(data.join("lock"));
    let is_in_use =
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)));
    let state = match folder::format_in(data) {
        _ if is_in_use => "a running Thrum has it",
        Some(format) if format < FORMAT => "the next start upgrades it",
        _ => "`thrum check` reads all of it",
    };
    Ok(format!(
        "it has {}, and {state}",
        counted(backup::list(data).len(), "backup")
    ))
}

async fn discord(config: &Config, report: &mut Report) -> Option<()> {
    let rest = report.line(
        "token",
        super::rest(config).map(|rest| (rest, "set".into())),
    )?;
    let application = Application::fetch(&rest).await.map(|application| {
        let said = format!(
            "invite {:?} with {}",
            application.name,
            application.invite_link()
        );
        (application, said)
    });
    for warning in report.line("application", application)?.warnings() {
        println!("note   portal: {warning}");
    }
    let gateway = Gateway::fetch(&rest).await;
    report.line(
        "gateway",
        gateway.map(|gateway| ((), counted(gateway.shards, "shard"))),
    )
}
