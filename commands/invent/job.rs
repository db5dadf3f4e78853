//! The commands that roll Mechanics, and the card that joins a job to the table's devices.

use thrum::rules::common::{Choice, Procedure};
use thrum::rules::invention::{Device, Job, JobEvent, JobMove, JobStage, Task, Work};
use thrum::table::card::{Admission, OpenCard};

use super::record::{self, OwnedDevice};
use super::{TINKERER, device, view};
use crate::shared::prelude::*;

/// Build a device: each benefit adds 2 to the difficulty, and a catch
#[poise::command(slash_command)]
pub async fn build(
    ctx: Context<'_>,
    #[description = "Its name"] name: String,
    #[description = "What it is for, such as: Artificial Wings"] function: String,
    #[description = "Its stunts and powers, split by commas"] benefits: String,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        begin_build(table, character, [&name, &function, &benefits])
    })
    .await
}

pub fn begin_build(
    table: &mut Table,
    character: Option<String>,
    [name, function, benefits]: [&str; 3],
) -> Result<Reply> {
    let builder = mechanic(table, character)?;
    let design = Device::design(name, function, benefits)?;
    record::require_new(table, &design.name)?;
    open(table, builder, Work::build(design))
}

/// Roll Mechanics to assist with the newest work in this channel
#[poise::command(slash_command)]
pub async fn assist(
    ctx: Context<'_>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let assistant = mechanic(table, character)?;
        let assist = Choice::new(assistant.id, JobMove::Assist);
        let rolling = table.newest_card::<JobCard>(|job| job.stage == JobStage::Rolling)?;
        let Some(mut card) = rolling else {
            refuse!("Nobody here has a Mechanics roll open to assist.");
        };
        card.admit(table, assistant)?;
        card.advance(table, |job, play| job.play(assist, play))
    })
    .await
}

/// Roll Mechanics to repair a device
#[poise::command(slash_command)]
pub async fn repair(
    ctx: Context<'_>,
    #[description = "The device"]
    #[autocomplete = "device::names"]
    device: String,
    #[description = "How many of its flaws and catches make this easier"]
    #[min = 0]
    #[max = 21]
    eased: Option<u8>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        work_on(table, character, &device, eased, |_| Ok(Task::Repair))
    })
    .await
}

/// Roll Mechanics to work out how a device works
#[poise::command(slash_command)]
pub async fn understand(
    ctx: Context<'_>,
    #[description = "The device"]
    #[autocomplete = "device::names"]
    device: String,
    #[description = "How many of its flaws and catches make this easier"]
    #[min = 0]
    #[max = 21]
    eased: Option<u8>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        work_on(table, character, &device, eased, |_| Ok(Task::Understand))
    })
    .await
}

/// Roll Mechanics to take a device apart
#[poise::command(slash_command)]
pub async fn dismantle(
    ctx: Context<'_>,
    #[description = "The device"]
    #[autocomplete = "device::names"]
    device: String,
    #[description = "How many of its flaws and catches make this easier"]
    #[min = 0]
    #[max = 21]
    eased: Option<u8>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        work_on(table, character, &device, eased, |_| Ok(Task::Dismantle))
    })
    .await
}

/// Roll Mechanics to change a device's benefits or function
#[poise::command(slash_command)]
pub async fn alter(
    ctx: Context<'_>,
    #[description = "The device"]
    #[autocomplete = "device::names"]
    device: String,
    #[description = "Benefits to add, each of which brings a catch"] add: Option<String>,
    #[description = "Benefits to take out"] remove: Option<String>,
    #[description = "A new function"] function: Option<String>,
    #[description = "How many of its flaws and catches make this easier"]
    #[min = 0]
    #[max = 21]
    eased: Option<u8>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        work_on(table, character, &device, eased, |as_it_is| {
            let add = add.unwrap_or_default();
            let remove = remove.unwrap_or_default();
            let altered = as_it_is.altered(&add, &remove, function.as_deref())?;
            Ok(Task::Alter(altered.into()))
        })
    })
    .await
}

fn mechanic(table: &mut Table, named: Option<String>) -> Result<Character> {
    table.begin_step(named.as_deref(), Needs::PageOf(&TINKERER))
}

/// Starts work on a device that exists. It is looked up after the mechanic's step, which may settle
/// their last work on it.
pub fn work_on(
    table: &mut Table,
    character: Option<String>,
    device_name: &str,
    eased: Option<u8>,
    task: impl FnOnce(&Device) -> Result<Task>,
) -> Result<Reply> {
    let lead = mechanic(table, character)?;
    let OwnedDevice { device, owner } = record::find(table, device_name)?;
    let work = Work {
        task: task(&device)?,
        device,
        owner,
        eased: eased.unwrap_or(0).into(),
    };
    open(table, lead, work)
}

fn open(table: &mut Table, lead: Character, work: Work) -> Result<Reply> {
    let id = lead.id;
    table.open_card::<JobCard>(vec![lead], |play| Job::start(id, work, play))
}

pub struct JobCard;

impl Card for JobCard {
    const KIND: &'static str = "job";
    const NOUN: &'static str = "Mechanics job";
    type Rules = Job;

    fn show(job: &Job, view: &CardView) -> Reply {
        view::job::card(job, view)
    }

    fn offer(job: &Job, chosen: &JobMove, _: Seat, view: &CardView) -> Offer {
        view::job::offer(job, chosen, view)
    }

    fn tell(event: &JobEvent, view: &View) -> Reply {
        view::job::told(event, view)
    }

    fn update(table: &Table, job: &mut Job) -> Result<()> {
        if job.is_over() {
            return Ok(());
        }
        if job.task == Task::Build {
            job.device.name = record::free_name(table, &job.device.name)?;
            return Ok(());
        }
        // Under another owner it is another device, which has taken a discarded one's name.
        let namesake = record::called(table, &job.device.name)?;
        let same = namesake.filter(|found| found.owner_id() == job.owner);
        job.current = same.map(|found| found.device);
        Ok(())
    }

    fn admit(table: &mut Table, _: &OpenCard<Self>, _: &JobMove) -> Result<Admission> {
        Ok(Admission::As(mechanic(table, None)?.into()))
    }

    fn follow_up(table: &mut Table, job: &Job, _: &JobEvent) -> Result<Option<Reply>> {
        if !job.has_changed_the_device() {
            return Ok(None);
        }
        let device = job.device.clone();
        if job.task == Task::Build {
            let builder = table.tx.get::<Character>(job.lead.roller)?;
            let owner = builder.map(|builder| builder.actor());
            record::add(table, &OwnedDevice { device, owner })?;
        } else if let Some(old) = record::called(table, &device.name)? {
            OwnedDevice { device, ..old }.store(table)?;
        }
        Ok(None)
    }
}
