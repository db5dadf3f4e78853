//! `/fate milestone`, and its card.

use thrum::rules::common::{Procedure, require_few_enough};
use thrum::rules::fate::{Advanced, Advancing, AdvancingMove, FatePage, MilestoneKind, Share};
use thrum::table::card::OpenCard;

use crate::shared::fate::{self, page};
use crate::shared::prelude::*;
use crate::shared::sheet::change_lines;

/// Call a milestone, at which each player in this channel picks what changes
#[poise::command(slash_command)]
pub async fn milestone(
    ctx: Context<'_>,
    #[description = "Minor: one change. Significant: a skill point too. Major: refresh too"]
    kind: Pick<MilestoneKind>,
) -> Answered {
    act(ctx, |table| call(table, kind.value())).await
}

pub fn call(table: &mut Table, kind: MilestoneKind) -> Result<Reply> {
    table.require_gm("call a milestone")?;
    let mut party = table.party()?;
    party.retain(|one| one.kind == CharacterKind::Pc && one.has_page::<FatePage>());
    if party.is_empty() {
        refuse!("No player's character in this channel's party has a Fate page.");
    }
    require_few_enough(party.len())?;
    let ids = party.iter().map(|one| one.id).collect_vec();
    table.open_card::<MilestoneCard>(party, |play| Ok(Advancing::start(kind, &ids, play.sheets)))
}

pub struct MilestoneCard;

impl Card for MilestoneCard {
    const KIND: &'static str = "milestone";
    const NOUN: &'static str = "milestone";
    type Rules = Advancing;

    fn show(milestone: &Advancing, view: &CardView) -> Reply {
        let mut reply = title(milestone);
        if !milestone.moves(view.sheets).is_empty() {
            reply = reply
                .line(what_it_gives(milestone.kind))
                .footer("A GM's Done can end it for everyone");
        }
        reply.lines(shares(milestone, view))
    }

    fn offer(_: &Advancing, chosen: &AdvancingMove, _: Seat, _: &CardView) -> Offer {
        let asking = |label: &str, fields: fn(Form) -> Form| {
            Offer::new(label).asks(fields(Form::new(label)))
        };
        match chosen {
            AdvancingMove::RaiseSkill => {
                asking("Raise a skill", |form| form.field("The skill", 60)).main()
            }
            AdvancingMove::SwapSkills => asking("Swap skills", |form| {
                form.field("One of your skills", 60)
                    .field("Another, or a new one for a skill at +1", 60)
            }),
            AdvancingMove::TakeStunt => asking("Take a stunt", |form| {
                form.field("Its name, a colon, and what it does", 600)
                    .optional("The stunt that it replaces, if any", 60, "")
            }),
            AdvancingMove::RenameAspect => asking("Rename an aspect", |form| {
                form.field("The aspect, or a word or two of it", 100)
                    .field("Its new words", 100)
            }),
            AdvancingMove::RenameConcept => {
                asking("New high concept", |form| form.field("Its new words", 100))
            }
            AdvancingMove::Done => Offer::new("Done").for_every_seat(),
        }
    }

    fn tell(Advanced(milestone): &Advanced, view: &View) -> Reply {
        title(milestone).lines(shares(milestone, view))
    }

    fn recap(Advanced(milestone): &Advanced, view: &View) -> Recap {
        let mut parts = vec![format!("**{} milestone**", milestone.kind)];
        parts.extend(
            milestone
                .shares
                .iter()
                .filter_map(|share| picks(share, view)),
        );
        Recap::Outcome(parts.join(" · "))
    }

    fn stands_if_cancelled(_: &Advancing) -> bool {
        true
    }

    fn update(table: &Table, milestone: &mut Advancing) -> Result<()> {
        milestone.vocabulary = fate::vocabulary(table)?;
        Ok(())
    }

    /// The form asks whose pick it is, unless the presser could pick for only one character.
    fn choose_seat(
        table: &Table,
        card: &OpenCard<Self>,
        _: &AdvancingMove,
        seats: &[Seat],
    ) -> Result<Option<Seat>> {
        let only = seats.iter().copied().exactly_one().ok();
        Ok(only.filter(|_| !table.is_gm || card.rules().shares.len() == 1))
    }
}

fn title(milestone: &Advancing) -> Reply {
    Reply::new(format!("{} milestone", milestone.kind))
        .by("The party", "Fate")
        .tone(Tone::Good)
}

pub fn what_it_gives(kind: MilestoneKind) -> &'static str {
    match kind {
        MilestoneKind::Minor => "Each may swap two skills, take a stunt or rename an aspect.",
        MilestoneKind::Significant => {
            "Each gets a skill point, to spend or to save. Each may also swap two skills, take a \
             stunt or rename an aspect."
        }
        MilestoneKind::Major => {
            "Each gets 1 refresh, a skill point and their extreme slot back, and may write a new \
             high concept. Each may also swap two skills, take a stunt or rename an aspect."
        }
    }
}

/// What one character has picked, if anything.
fn picks(share: &Share, view: &View) -> Option<String> {
    let changes = change_lines(&share.changes).join("; ");
    (!changes.is_empty()).then(|| format!("**{}**: {changes}", view.name(share.character)))
}

fn shares(milestone: &Advancing, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for share in &milestone.shares {
        lines.extend(picks(share, view));
        lines.extend(share.flaws.iter().map(page::flaw));
    }
    lines
}
