//! The grammar of a whole roll: its repeats, its saved rolls, advantage and `vs`. Every character
//! is read, kept as the label, or refused.

use std::str::FromStr;

use itertools::Itertools;

use super::cursor::Cursor;
use super::names::{Names, NoNames, candidates};
use super::selection::{Comparison, Cut, Test};
use super::source_text::{self, Written};
use super::{
    Expression, MOST_CHARACTERS, MOST_DICE, MOST_REPEATS, Operator, Pool, Request, Rolls, label,
    modifiers,
};
use crate::dice::ladder_value;
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, clean, plain_forms};

/// What is carried along while one text is read, through any saved rolls that it calls.
pub(super) struct Parser<'n> {
    pub names: &'n dyn Names,
    /// Whether the text is Thrum's own reading, whose labels were checked when they were typed.
    pub is_own_reading: bool,
    /// The saved rolls that are being read, outermost first.
    pub calling: Vec<Name>,
    /// How long the text would be with those that have been met written out.
    length: usize,
    /// How many brackets, braces and saved rolls are open.
    pub depth: usize,
    /// Whether a saved roll is being read as one term of another roll, which has the dice.
    pub is_in_a_term: bool,
    pub roll: RollSoFar,
}

/// What has been seen of the one roll that is being read.
#[derive(Default)]
pub(super) struct RollSoFar {
    /// The letter that its dice are written with.
    pub die_letter: Option<char>,
    pub is_in_a_function: bool,
    pub has_a_skill: bool,
    pub has_a_labelled_term: bool,
    /// The saved roll that it starts with, which is to be its first term.
    pub first_term: Option<Expression>,
}

impl FromStr for Rolls {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        Self::read(typed, &NoNames)
    }
}

impl Rolls {
    /// Reads what somebody typed, with their skills and saved rolls.
    pub fn read(typed: &str, names: &dyn Names) -> Result<Self, Refusal> {
        let mut parser = Parser::new(names);
        parser.lengthen(typed.chars().take(MOST_CHARACTERS + 1).count())?;
        Self::within_the_limits(parser.rolls(typed)?)
    }

    /// Reads Thrum's own reading, which may be longer than what was typed.
    pub(super) fn from_reading(reading: &str) -> Result<Self, Refusal> {
        let mut parser = Parser::new(&NoNames);
        parser.is_own_reading = true;
        Self::within_the_limits(parser.rolls(reading)?)
    }

    fn within_the_limits(requests: Vec<Request>) -> Result<Self, Refusal> {
        if requests.iter().map(|one| one.repeats).sum::<usize>() > MOST_REPEATS {
            refuse!("The limit is {MOST_REPEATS} rolls at once, repeats included.");
        }
        let dice_in = |one: &Request| {
            let pools = one.expression.pools();
            one.repeats * pools.iter().map(|pool| pool.count).sum::<usize>()
        };
        if requests.iter().map(dice_in).sum::<usize>() > MOST_DICE {
            refuse!("The limit is {MOST_DICE} dice in all.");
        }
        Ok(Self(requests))
    }
}

impl<'n> Parser<'n> {
    fn new(names: &'n dyn Names) -> Self {
        Self {
            names,
            is_own_reading: false,
            calling: Vec::new(),
            length: 0,
            depth: 0,
            is_in_a_term: false,
            roll: RollSoFar::default(),
        }
    }

    fn lengthen(&mut self, characters: usize) -> Result<(), Refusal> {
        self.length += characters;
        match self.length {
            ..=MOST_CHARACTERS => Ok(()),
            _ if self.calling.is_empty() => {
                refuse!("A roll can be {MOST_CHARACTERS} characters long.")
            }
            _ => refuse!(
                "With its saved rolls written out, a roll can be {MOST_CHARACTERS} characters long."
            ),
        }
    }

    fn rolls(&mut self, typed: &str) -> Result<Vec<Request>, Refusal> {
        let text = source_text::unwrapped(&plain_forms(&clean(typed)));
        let written = source_text::split(&text)?;
        if written.len() > 1 && written.iter().any(|one| one.roll.trim().is_empty()) {
            refuse!("A roll is missing beside a `;`.");
        }
        let mut requests = Vec::new();
        for one in written {
            let outer = std::mem::take(&mut self.roll);
            requests.extend(self.requests(&one)?);
            self.roll = outer;
        }
        Ok(requests)
    }

    /// Reads the saved roll that is named here, if one is.
    pub(super) fn saved_rolls(
        &mut self,
        at: &mut Cursor,
    ) -> Result<Option<(Name, Vec<Request>)>, Refusal> {
        let start = at.spaced();
        let mut saved = candidates(start).into_iter();
        let saved =
            saved.find_map(|(typed, after)| Some((typed, after, self.names.saved_roll(typed)?)));
        let Some((typed, after, (name, text))) = saved.filter(|_| !start.is_at_dice()) else {
            return Ok(None);
        };
        if self.calling.contains(&name) {
            refuse!("The saved roll {name} calls itself.");
        }
        self.calling.push(name.clone());
        self.lengthen(
            text.chars()
                .count()
                .saturating_sub(typed.chars().count())
                .max(1),
        )?;
        let requests = self.nested(start, |parser| parser.rolls(&text))?;
        self.calling.pop();
        *at = after;
        Ok(Some((name, requests)))
    }

    /// One request, unless it is the name of a saved roll that has several.
    fn requests(&mut self, written: &Written) -> Result<Vec<Request>, Refusal> {
        let mut at = Cursor::new(written.roll.trim());
        let repeats = repeats(&mut at)?;
        let mut saved = None;
        if self.starts_with_a_saved_roll(at)?
            && let Some((name, mut requests)) = self.saved_rolls(&mut at)?
        {
            for one in &mut requests {
                one.label.get_or_insert_with(|| name.as_str().into());
                one.repeats *= repeats;
            }
            match requests.into_iter().exactly_one() {
                Ok(only) => saved = Some(only),
                Err(several) if at.spaced().rest.is_empty() => {
                    return Ok(several.map(|one| commented(one, None, written)).collect());
                }
                Err(_) => {
                    return Err(at.refuse(format!(
                        "{name} is several rolls, so nothing can be added to it."
                    )));
                }
            }
        }

        self.roll.first_term = saved.as_ref().map(|saved| saved.expression.clone());
        let mut request = Request {
            repeats: saved.as_ref().map_or(repeats, |saved| saved.repeats),
            expression: self.expression(&mut at)?,
            versus: None,
            label: None,
        };
        if advantage(&mut at, &mut request.expression)? {
            request.expression = self.sum_from(request.expression, &mut at)?;
        }
        request.versus = versus(&mut at)?;
        advantage(&mut at, &mut request.expression)?;
        if let Some(saved) = saved {
            request.versus = request.versus.or(saved.versus);
            request.label = saved.label;
        }
        let trailing_words = label::unmarked(at, &request.expression)?;
        self.require_no_skill_as_label(at, &request.expression)?;
        Ok(vec![commented(request, trailing_words, written)])
    }

    /// `4dF Fight` would look like a roll of that skill, and lack its rank.
    fn require_no_skill_as_label(&self, at: Cursor, roll: &Expression) -> Result<(), Refusal> {
        let label = at.spaced();
        let is_bare = matches!(roll, Expression::Dice(_)) && roll.is_fate();
        if is_bare
            && !label.rest.is_empty()
            && let Ok(Some((skill, rank))) = self.names.skill(label.rest)
            && rank != 0
        {
            return Err(label.refuse(format!(
                "Put `+` before {skill} to add it, or `#` to keep it as a label."
            )));
        }
        Ok(())
    }

    /// At the start, a saved roll comes before a skill of the same name, unless it is the very one
    /// that is being read.
    fn starts_with_a_saved_roll(&self, at: Cursor) -> Result<bool, Refusal> {
        for (typed, _) in candidates(at.spaced())
            .into_iter()
            .filter(|_| !at.spaced().is_at_dice())
        {
            let saved = self.names.saved_roll(typed);
            if saved
                .as_ref()
                .is_some_and(|(name, _)| !self.calling.contains(name))
            {
                return Ok(true);
            }
            if self.names.skill(typed)?.is_some() {
                return Ok(false);
            }
        }
        Ok(false)
    }

    /// With no dice of its own, nothing, a signed number or a skill is added to 4dF.
    fn expression(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let start = at.spaced();
        let dice = |count, sides| Expression::Dice(Pool::new(count, sides).into());
        if self.roll.first_term.is_none() {
            if start.rest.is_empty() || start.is_at(|c| c == '!') || is_at_versus(start) {
                return Ok(dice(4, None));
            }
            if label::advantage_meant_by(start.letters()).is_some() && start.letters() == start.rest
            {
                return Ok(dice(1, Some(20)));
            }
            require_no_advantage_sign(start)?;
        }
        let read = self.sum(at)?;
        let is_signed = start.is_at(|c| c == '+' || c == '-');
        match read {
            _ if !read.pools().is_empty() || self.is_in_a_term => Ok(read),
            _ if is_signed || self.roll.has_a_skill => Ok(added_to(dice(4, None), read)),
            Expression::Number(number) => Err(start.refuse(format!(
                "There are no dice here. Try `d{number}`, or `+{number}` for 4dF+{number}."
            ))),
            _ => Ok(read),
        }
    }
}

/// A request whose label is these words and comments, if there are any.
fn commented(request: Request, trailing_words: Option<String>, written: &Written) -> Request {
    let parts = trailing_words.iter().chain(&written.comments);
    let label = parts.filter(|part| !part.is_empty()).join(" # ");
    Request {
        label: (!label.is_empty()).then_some(label).or(request.label),
        ..request
    }
}

/// `first + rest`, as it would have been read if it had been typed that way.
fn added_to(first: Expression, rest: Expression) -> Expression {
    match rest {
        Expression::Binary(left, sign @ (Operator::Add | Operator::Subtract), right) => {
            Expression::Binary(added_to(first, *left).into(), sign, right)
        }
        Expression::Negated(term) => Expression::Binary(first.into(), Operator::Subtract, term),
        term => Expression::Binary(first.into(), Operator::Add, term.into()),
    }
}

/// The 3 in `3x2d6`, `3#2d6` and `3 2d6`.
fn repeats(at: &mut Cursor) -> Result<usize, Refusal> {
    let mut ahead = *at;
    let Some(count) = ahead.number()? else {
        return Ok(1);
    };
    let starts_roll = |at: Cursor| {
        at.spaced()
            .is_at(|c| c.is_alphanumeric() || "({[+-".contains(c))
    };
    let is_spaced = ahead.spaced().is_at_digit() && ahead.spaced().is_at_dice();
    if !is_spaced && !((ahead.eat("x") || ahead.eat("#")) && starts_roll(ahead)) {
        return Ok(1);
    }
    if !(1..=MOST_REPEATS as i64).contains(&count) {
        return Err(at.refuse(format!("A roll repeats from 1 to {MOST_REPEATS} times.")));
    }
    *at = ahead;
    Ok(count as usize)
}

/// Some bots read `+d20` as advantage and `-d20` as disadvantage.
fn require_no_advantage_sign(start: Cursor) -> Result<(), Refusal> {
    let mut ahead = start;
    let has_sign = ahead.eat("+") || ahead.eat("-");
    if has_sign && ahead.spaced().is_at_dice() && !ahead.spaced().is_at_digit() {
        return Err(start.refuse(
            "Dice bots read this in different ways. Write `1d20 adv` or `1d20 dis`, or the number \
             of dice, as in `-1d20`.",
        ));
    }
    Ok(())
}

/// Reads any `adv` or `dis`, which rolls the first d20 twice. Returns whether there was one.
fn advantage(at: &mut Cursor, roll: &mut Expression) -> Result<bool, Refusal> {
    let mut ahead = at.spaced();
    if ahead.letters().eq_ignore_ascii_case("with") {
        ahead.eat("with");
    }
    let start = ahead.spaced();
    let word = start.word();
    let Some(keep): Option<Cut> = label::advantage_meant_by(word) else {
        return Ok(false);
    };
    ahead.eat(word);
    match roll.first_d20() {
        Some(d20) if d20.count == 1 && d20.selection.cuts.is_empty() && !ahead.is_at_digit() => {
            d20.count = 2;
            d20.selection.cuts.push((keep, 1));
            *at = ahead;
            Ok(true)
        }
        _ => Err(start.refuse(format!(
            "`{word}` rolls a single d20 twice, as in `1d20+5 {word}`. For other dice, roll more \
             and keep some, as in `3d6{keep}2`."
        ))),
    }
}

fn is_at_versus(at: Cursor) -> bool {
    at.spaced().letters().eq_ignore_ascii_case("vs")
}

/// `vs 15`, `vs <=11`, `vs Good` or `under 11`. Without a number or a rung of the ladder, `vs the
/// ogre` and `under fire` are labels.
fn versus(at: &mut Cursor) -> Result<Option<Test>, Refusal> {
    let mut ahead = at.spaced();
    let sign = if is_at_versus(ahead) && ahead.eat("vs") {
        ahead.eat(".");
        modifiers::comparison(&mut ahead)
    } else if ahead.letters().eq_ignore_ascii_case("under") && ahead.eat("under") {
        Some(Comparison::Below).filter(|_| ahead.spaced().is_at_digit())
    } else {
        return Ok(None);
    };
    if sign.is_none() && !is_at_versus(*at) {
        return Ok(None);
    }
    let number = match rung(&mut ahead) {
        Some(rung) => Some(rung),
        None => target_number(&mut ahead)?,
    };
    if number.is_some() {
        *at = ahead;
    } else if sign.is_some() || ahead.spaced().rest.is_empty() {
        return Err(ahead.refuse("`vs` needs a number, as in `vs 15`."));
    }
    let comparison = sign.unwrap_or(Comparison::AtLeast);
    Ok(number.map(|number| Test { comparison, number }))
}

fn target_number(at: &mut Cursor) -> Result<Option<i64>, Refusal> {
    for word in ["dc", "ac"] {
        at.eat(word);
    }
    let sign = if !at.eat("+") && at.eat("-") { -1 } else { 1 };
    if at.spaced().is_at_dice() {
        return Err(at.refuse(
            "`vs` takes a plain number. To oppose two rolls, subtract one: `1d20 - 1d20 vs 1`.",
        ));
    }
    Ok(at.number()?.map(|number| sign * number))
}

/// A word of the ladder. With more words after it, as in `great white shark`, it may be no rung.
fn rung(at: &mut Cursor) -> Option<i64> {
    let mut ahead = at.spaced();
    let word = ahead.word();
    let value = ladder_value(word)?;
    ahead.eat(word);
    let next = ahead.spaced();
    if !next.rest.is_empty() && !next.is_at(|c| c == '!') {
        return None;
    }
    *at = ahead;
    Some(value.into())
}
