//! Commands' options: enums as choices, and the checks that Discord promises but a bot cannot rely
//! on.

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    CommandData, CommandDataOption, CommandDataOptionValue as Given, ResolvedValue, User,
};
use strum::VariantArray;

use super::Context;
use crate::refusal::Refusal;
use crate::refuse;
use crate::table::Person;
use crate::text::{NOTE_MARKS, Name};

/// A fixed list that an option offers. Choices travel as positions, so only append to one.
pub trait Choices: Sized {
    /// All of them, in order.
    fn all() -> Vec<Self>;

    /// What Discord shows for this one.
    fn label(&self) -> String;
}

impl<T: VariantArray + ToString + Copy> Choices for T {
    fn all() -> Vec<Self> {
        T::VARIANTS.to_vec()
    }

    fn label(&self) -> String {
        self.to_string()
    }
}

/// The value of an option that offers [`Choices`], such as each variant of an enum.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pick<T>(pub T);

impl<T> Pick<T> {
    /// What was picked.
    pub fn value(self) -> T {
        self.0
    }
}

impl<T: Choices> poise::ChoiceParameter for Pick<T> {
    fn list() -> std::borrow::Cow<'static, [poise::CommandParameterChoice]> {
        let choice = |one: &T| poise::CommandParameterChoice {
            name: one.label().into(),
            localizations: Default::default(),
            __non_exhaustive: (),
        };
        T::all().iter().map(choice).collect()
    }

    fn from_index(index: usize) -> Option<Self> {
        T::all().into_iter().nth(index).map(Self)
    }

    fn from_name(name: &str) -> Option<Self> {
        T::all()
            .into_iter()
            .find(|one| one.label() == name)
            .map(Self)
    }

    /// Only poise's own help and prefix commands ask for this, and Thrum has neither.
    fn name(&self) -> &'static str {
        std::any::type_name::<T>()
    }

    fn localized_name(&self, _locale: &str) -> Option<&'static str> {
        None
    }
}

/// The value of an option that names a user.
pub fn person_of(user: &User) -> Person {
    Person {
        id: user.id.get().into(),
        name: Name::fitted(user.display_name()),
    }
}

/// What has been typed so far for another text option, for an autocomplete that depends on it.
pub fn typed<'a>(ctx: Context<'a>, option: &str) -> Option<&'a str> {
    match ctx.args.iter().find(|given| given.name == option)?.value {
        ResolvedValue::String(text) => Some(text),
        _ => None,
    }
}

/// As [`typed`], for an option with choices.
pub fn picked<T: VariantArray + Copy>(ctx: Context<'_>, option: &str) -> Option<T> {
    match ctx.args.iter().find(|given| given.name == option)?.value {
        ResolvedValue::Integer(position) => {
            T::VARIANTS.get(usize::try_from(position).ok()?).copied()
        }
        _ => None,
    }
}

/// The registered commands, against which each invocation is checked.
pub(super) struct Declared {
    commands: Vec<Declaration>,
}

/// A command, a subcommand or an option.
#[derive(Deserialize)]
struct Declaration {
    name: String,
    #[serde(default)]
    options: Vec<Self>,
    min_value: Option<f64>,
    max_value: Option<f64>,
    max_length: Option<usize>,
    #[serde(default)]
    autocomplete: bool,
}

impl Declared {
    pub fn new(registration: &[Value]) -> serde_json::Result<Self> {
        let commands = registration.iter().map(Declaration::deserialize);
        Ok(Self {
            commands: commands.collect::<Result<_, _>>()?,
        })
    }

    /// Refuses a number or a length out of its declared range, and turns a suggestion's label back
    /// into its value.
    pub fn check(&self, data: &mut CommandData) -> Result<(), Refusal> {
        declaration(&self.commands, &data.name)?.check(&mut data.options)
    }
}

fn declaration<'d>(among: &'d [Declaration], name: &str) -> Result<&'d Declaration, Refusal> {
    match among.iter().find(|declared| declared.name == name) {
        Some(declared) => Ok(declared),
        None => refuse!("That command has changed. Restart Discord to get the new one."),
    }
}

impl Declaration {
    fn check(&self, options: &mut [CommandDataOption]) -> Result<(), Refusal> {
        for CommandDataOption { name, value, .. } in options {
            let declared = declaration(&self.options, name)?;
            match value {
                Given::SubCommand(inner) | Given::SubCommandGroup(inner) => {
                    declared.check(inner)?
                }
                Given::Integer(number) => declared.check_number(*number)?,
                Given::String(text) => {
                    declared.check_length(text)?;
                    if declared.autocomplete {
                        remove_notes(name, text)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_number(&self, number: i64) -> Result<(), Refusal> {
        if let Some((least, most)) = self.min_value.zip(self.max_value)
            && !(least..=most).contains(&(number as f64))
        {
            refuse!(
                "`{}` must be from {least} to {most}, not {number}.",
                self.name
            );
        }
        Ok(())
    }

    fn check_length(&self, text: &str) -> Result<(), Refusal> {
        let most = self.max_length.unwrap_or(6000);
        let length = text.chars().count();
        if length > most {
            refuse!(
                "`{}` can be {most} characters long, and this is {length}.",
                self.name
            );
        }
        Ok(())
    }
}

/// Discord sends a suggestion's whole label if the person edits the option after picking it.
fn remove_notes(name: &str, text: &mut String) -> Result<(), Refusal> {
    let [opening, closing] = NOTE_MARKS;
    while let Some((value, rest)) = text.split_once(opening) {
        let Some((_, typed_after)) = rest.split_once(closing) else {
            refuse!(
                "`{name}` still has part of a suggestion's note in it. Delete it from the ‹ on."
            )
        };
        *text = format!("{value}{typed_after}");
    }
    Ok(())
}
