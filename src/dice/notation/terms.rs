//! The grammar of an expression: sums, products, brackets, groups, functions, names and dice.

use itertools::Itertools;
use strum::VariantArray;

use super::cursor::Cursor;
use super::names::candidates;
use super::parse::Parser;
use super::{
    Expression, Function, Group, MOST_BRACKETS, MOST_DICE, MOST_SIDES, Operator, Pool, dialects,
    label, modifiers,
};
use crate::refusal::Refusal;

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];
const MOST_PLACES: usize = 6;

fn operator(at: &mut Cursor, among: &[(&str, Operator)]) -> Option<Operator> {
    among
        .iter()
        .find(|(sign, _)| at.eat(sign))
        .map(|(_, operator)| *operator)
}

/// An expression that can stand as one term, in brackets if it needs them.
fn as_a_term(expression: Expression) -> Expression {
    match expression {
        Expression::Binary(..) | Expression::Negated(_) => Expression::Bracketed(expression.into()),
        term => term,
    }
}

impl Parser<'_> {
    /// Reads something one level further in.
    pub(super) fn nested<T>(
        &mut self,
        start: Cursor,
        read: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.depth == MOST_BRACKETS {
            return Err(start.refuse(format!(
                "Brackets and saved rolls can be {MOST_BRACKETS} deep."
            )));
        }
        self.depth += 1;
        let inner = read(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    pub(super) fn sum(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let first = self.product(at)?;
        self.sum_from(first, at)
    }

    pub(super) fn sum_from(
        &mut self,
        mut left: Expression,
        at: &mut Cursor,
    ) -> Result<Expression, Refusal> {
        while let Some(operator) = operator(at, &SUMS) {
            let start = *at;
            if operator == Operator::Add && at.is_at(|c| c == '+') {
                return Err(at.refuse(
                    "Some bots read `++` as adding to each die. Write one `+`, \
                    with the whole bonus.",
                ));
            }
            let right = self.product(at)?;
            if left.could_be_compared_by(&right) && !self.has_a_t_to_count(start.up_to(*at)) {
                return Err(start.refuse(format!(
                    "This could count the last dice or compare the sum. To compare, write `vs`; to \
                     count, write `{}`.",
                    format!("{right:#}").split('[').next().unwrap_or_default()
                )));
            }
            left = Expression::Binary(left.into(), operator, right.into());
        }
        Ok(left)
    }

    /// Whether a term that counts successes says so with `t`, or is a saved roll.
    fn has_a_t_to_count(&self, term: &str) -> bool {
        let dice = term.split('[').next().unwrap_or_default();
        let letters = dice.matches(['t', 'T']).count();
        letters > usize::from(self.roll.die_letter == Some('t')) || !dice.contains(['<', '>', '='])
    }

    fn product(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let mut left = match self.roll.first_term.take() {
            Some(saved) if at.spaced().is_at(|c| "*/%".contains(c)) => as_a_term(saved),
            Some(saved) => saved,
            None => self.factor(at)?,
        };
        while let Some(operator) = operator(at, &PRODUCTS) {
            let start = *at;
            let right = self.factor(at)?;
            if operator != Operator::Multiply && right == Expression::Number(0) {
                return Err(start.refuse("That divides by zero."));
            }
            left = Expression::Binary(left.into(), operator, right.into());
        }
        Ok(left)
    }

    fn factor(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let is_negated = !at.eat("+") && at.eat("-");
        let term = self.term(at)?;
        let term = self.labelled(term, at)?;
        Ok(if is_negated {
            Expression::Negated(as_a_term(term).into())
        } else {
            term
        })
    }

    fn term(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let start = at.spaced();
        if start.is_at(|c| c == '(') || start.rest.starts_with("[[") {
            let inner = self.brackets(at)?;
            if at.is_at_dice() && !at.is_at_digit() && matches!(inner, Expression::Bracketed(_)) {
                return self.dice_counted_by(inner, start, at);
            }
            return Ok(inner);
        }
        if at.eat("{") {
            let members = self.whole_numbers(|parser| parser.list(start, at, "}"))?;
            return group(members, at);
        }
        if start.is_at_dice() {
            return self.dice(at);
        }
        if start.is_at_digit() {
            return self.number(at);
        }
        let is_called = |function: &&Function| {
            let mut ahead = start;
            ahead.eat(&function.to_string()) && ahead.eat("(") && {
                *at = ahead;
                true
            }
        };
        if let Some(&function) = Function::VARIANTS.iter().find(is_called) {
            return self.call(function, start, at);
        }
        self.name(at)?
            .ok_or_else(|| start.refuse(dialects::not_a_term(start)))
    }

    /// Expressions between commas, up to their closing bracket.
    fn list(
        &mut self,
        start: Cursor,
        at: &mut Cursor,
        closing: &str,
    ) -> Result<Vec<Expression>, Refusal> {
        self.nested(start, |parser| {
            let mut members = vec![parser.sum(at)?];
            while at.eat(",") && !at.spaced().rest.starts_with(closing) {
                members.push(parser.sum(at)?);
            }
            if !at.eat(closing) {
                let next = at.spaced();
                let misplaced =
                    modifiers::is_modifier(next.letters()).then_some(label::MISPLACED_MODIFIER);
                let why = dialects::sign(next)
                    .filter(|_| !next.is_at(|c| ")}".contains(c)))
                    .or(misplaced);
                return Err(at.refuse(
                    why.map_or(format!("A closing `{closing}` belongs here."), String::from),
                ));
            }
            Ok(members)
        })
    }

    /// Reads something whose value is whole, even inside a function.
    fn whole_numbers<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let was_in_a_function = std::mem::take(&mut self.roll.is_in_a_function);
        let inner = read(self);
        self.roll.is_in_a_function = was_in_a_function;
        inner
    }

    /// `(1d6+2)`, `[[1d6+2]]`, or a group such as `(1d6, 1d8)`.
    fn brackets(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let start = at.spaced();
        let closing = if at.eat("[[") {
            "]]"
        } else {
            at.eat("(");
            ")"
        };
        let members = self.list(start, at, closing)?;
        match members.into_iter().exactly_one() {
            Ok(only) => Ok(Expression::Bracketed(only.into())),
            Err(several) => {
                require_no_decimal_comma(start, *at)?;
                let members = several.collect_vec();
                require_whole(&members, start)?;
                group(members, at)
            }
        }
    }

    fn call(
        &mut self,
        function: Function,
        start: Cursor,
        at: &mut Cursor,
    ) -> Result<Expression, Refusal> {
        let was_in_a_function = std::mem::replace(&mut self.roll.is_in_a_function, true);
        let arguments = self.list(start, at, ")")?;
        self.roll.is_in_a_function = was_in_a_function;
        match (function.takes_several(), arguments.len()) {
            (true, 1) => Err(start.refuse(format!(
                "`{function}` picks among several, as in `{function}(1d4-1, 1)`. For a limit on \
                 each die, write `4d6{function}3`."
            ))),
            (false, 2..) => Err(start.refuse(format!(
                "`{function}` takes one value. Write a decimal with a point."
            ))),
            _ => Ok(Expression::Call(function, arguments)),
        }
    }

    fn number(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let start = at.spaced();
        let digits = start
            .rest
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()
            .unwrap_or_default();
        if let Some((whole, places)) = digits.split_once('.')
            && self.roll.is_in_a_function
        {
            let decimal = format!("{whole}{places}").parse::<i32>().ok();
            let Some(decimal) = decimal.filter(|_| (1..=MOST_PLACES).contains(&places.len()))
            else {
                return Err(start.refuse(format!(
                    "A decimal has one point, up to {MOST_PLACES} places, and 9 digits at most."
                )));
            };
            at.eat(digits);
            return Ok(Expression::Decimal(decimal.into(), places.len() as u32));
        }
        let number = at.number()?.unwrap_or_default();
        let letters = at.letters().to_lowercase();
        let is_a_word_of_the_roll = ["", "vs", "x", "under"].contains(&&*letters)
            || label::advantage_meant_by(&letters).is_some();
        if letters == "d" {
            return Err(at.refuse("The dice need their sides, as in `2d6`."));
        }
        if !is_a_word_of_the_roll && start.before().trim().is_empty() {
            return Err(at.refuse(
                "Thrum knows no such dice. Write them as in `2d6`. `/alias set` can save a game's \
                 own roll by name.",
            ));
        }
        Ok(Expression::Number(number))
    }

    /// A skill, or else a saved roll.
    fn name(&mut self, at: &mut Cursor) -> Result<Option<Expression>, Refusal> {
        let start = at.spaced();
        for (typed, after) in candidates(start) {
            if let Some((name, rank)) = self.names.skill(typed)? {
                *at = after;
                self.roll.has_a_skill = true;
                let label = name.as_str().replace('[', "(").replace(']', ")");
                let size = Expression::Labelled(Expression::Number(rank.abs()).into(), label);
                return Ok(Some(if rank < 0 {
                    Expression::Negated(size.into())
                } else {
                    size
                }));
            }
            if self.names.saved_roll(typed).is_some() {
                break;
            }
        }
        let was_in_a_term = std::mem::replace(&mut self.is_in_a_term, true);
        let saved = self.saved_rolls(at)?;
        self.is_in_a_term = was_in_a_term;
        let Some((name, requests)) = saved else {
            return Ok(None);
        };
        match requests.into_iter().exactly_one() {
            Ok(only) if only.repeats == 1 && only.versus.is_none() => {
                Ok(Some(as_a_term(only.expression)))
            }
            _ => Err(start.refuse(format!(
                "{name} is more than dice and numbers, so it can only start a roll."
            ))),
        }
    }

    /// A lone label in square brackets, after a space at the very end, is the whole roll's.
    fn labelled(&mut self, term: Expression, at: &mut Cursor) -> Result<Expression, Refusal> {
        let start = at.spaced();
        let inside = start
            .rest
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'));
        let Some((label, rest)) = inside.filter(|(label, _)| !label.starts_with('[')) else {
            return Ok(term);
        };
        if start.is_after_space() && rest.is_empty() && !self.roll.has_a_labelled_term {
            return Ok(term);
        }
        let words = Cursor::new(label.trim());
        let could_count =
            words.is_at(|c| "+-".contains(c)) || words.word_starts().any(Cursor::is_at_dice);
        if words.rest.is_empty() || (could_count && !self.is_own_reading) {
            return Err(start.refuse(
                "Square brackets hold a label, and nothing in them counts. Use round ones.",
            ));
        }
        at.rest = rest;
        self.roll.has_a_labelled_term = true;
        let term = match term {
            Expression::Labelled(..) => Expression::Bracketed(term.into()),
            other => as_a_term(other),
        };
        Ok(Expression::Labelled(term.into(), words.rest.into()))
    }

    fn dice(&mut self, at: &mut Cursor) -> Result<Expression, Refusal> {
        let start = *at;
        let count = at.number()?.unwrap_or(1);
        require_no_missing_sign(start, *at)?;
        Ok(Expression::Dice(
            self.pool(dice_count(count, start)?, at)?.into(),
        ))
    }

    /// `(4-2)d10` is read as `2d10`, and `(1d4)d6` rolls its count first.
    fn dice_counted_by(
        &mut self,
        count: Expression,
        start: Cursor,
        at: &mut Cursor,
    ) -> Result<Expression, Refusal> {
        require_whole(std::slice::from_ref(&count), start)?;
        if let Some(count) = count.constant()? {
            return Ok(Expression::Dice(
                self.pool(dice_count(count, start)?, at)?.into(),
            ));
        }
        // Its modifiers are checked against as many dice as it could be.
        let pool = Pool {
            count: 0,
            ..self.pool(MOST_DICE, at)?
        };
        Ok(Expression::RolledCount(count.into(), pool.into()))
    }

    /// Reads dice from their letter on.
    fn pool(&mut self, count: usize, at: &mut Cursor) -> Result<Pool, Refusal> {
        let at_letter = *at;
        let letter = at.eat_die_letter();
        // Otherwise the `5k1` of `2d20+5k1` would be five dice.
        if self
            .roll
            .die_letter
            .replace(letter)
            .is_some_and(|earlier| earlier != letter)
        {
            return Err(at_letter.refuse(
                "Write all of a roll's dice with one letter. A modifier goes straight after its \
                 dice.",
            ));
        }
        let start = *at;
        let sides = if at.is_at(|c| c == '(') {
            let sides = self
                .whole_numbers(|parser| parser.brackets(at))?
                .constant()?;
            Some(sides.ok_or_else(|| {
                start.refuse("A die's sides cannot be rolled, though the number of dice can.")
            })?)
        } else {
            at.number()?
        };
        let sides = match sides {
            Some(sides @ 1..=MOST_SIDES) => Some(sides as u32),
            Some(_) => return Err(start.refuse("A die has from 1 to 1,000,000 sides.")),
            None if at.eat("f") => None,
            None => at.eat("%").then_some(100),
        };
        if sides.is_none() && at.is_at(|c| c == '.') && at.rest[1..].starts_with(char::is_numeric) {
            return Err(at.refuse("Thrum has one kind of Fate die, which is `dF`."));
        }
        modifiers::of_dice(at, Pool::new(count, sides))
    }
}

fn group(members: Vec<Expression>, at: &mut Cursor) -> Result<Expression, Refusal> {
    let selection = modifiers::of_group(at, &members)?;
    Ok(Expression::Group(Group { members, selection }))
}

fn dice_count(count: i64, start: Cursor) -> Result<usize, Refusal> {
    if !(1..=MOST_DICE as i64).contains(&count) {
        return Err(start.refuse(format!("Roll from 1 to {MOST_DICE} dice.")));
    }
    Ok(count as usize)
}

/// Brackets inside a function may turn out to be a group or a count, which cannot hold a decimal.
fn require_whole(parts: &[Expression], start: Cursor) -> Result<(), Refusal> {
    fn has_a_bare_decimal(part: &Expression) -> bool {
        match part {
            Expression::Decimal(..) => true,
            Expression::Call(..) => false,
            _ => part.parts().into_iter().any(has_a_bare_decimal),
        }
    }
    if parts.iter().any(has_a_bare_decimal) {
        return Err(
            start.refuse("A group or a number of dice is whole. Put the decimal in `floor( )`.")
        );
    }
    Ok(())
}

/// In much of the world, `(1,5)` is one and a half.
fn require_no_decimal_comma(start: Cursor, end: Cursor) -> Result<(), Refusal> {
    let inside = start
        .places()
        .take_while(|place| place.rest.len() > end.rest.len());
    for comma in inside.filter(|place| place.is_at(|c| c == ',')) {
        let mut after = comma;
        after.eat(",");
        if comma.before().ends_with(|c: char| c.is_ascii_digit())
            && after.is_at_digit()
            && !after.is_at_dice()
        {
            return Err(
                comma.refuse("Use whole numbers. If this is a group, put a space after the comma.")
            );
        }
    }
    Ok(())
}

/// In `1d20+5 d4`, the 5 may be a bonus and not the number of dice. Dice that start the roll, or
/// that are spaced out as `2 d 6` is, leave no doubt.
fn require_no_missing_sign(start: Cursor, after_count: Cursor) -> Result<(), Refusal> {
    let count = start.up_to(after_count).trim();
    let follows_a_sign = start
        .before()
        .trim_end()
        .ends_with(['+', '-', '*', '/', '%']);
    let mut after_letter = after_count;
    after_letter.eat("d");
    let stands_apart =
        after_count.is_at(char::is_whitespace) && !after_letter.is_at(char::is_whitespace);
    if follows_a_sign && !count.is_empty() && stands_apart {
        return Err(after_count.refuse(format!(
            "A sign such as `+` may be missing here. For {count} of these dice, leave out the \
             space."
        )));
    }
    Ok(())
}
