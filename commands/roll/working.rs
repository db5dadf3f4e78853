//! A roll's working: the expression with every die in its place.

use thrum::dice::fate_face;
use thrum::dice::notation::{Die, DieOutcome, Mark, Piece, Pool};
use thrum::text::escape;

use crate::shared::prelude::*;

/// The pieces of a roll, showing at most `most` dice of each term.
pub fn working(pieces: &[Piece], most: usize) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Label(label) => format!(" {}", escape(label)),
        Piece::Dice(pool, dice) => {
            let mut shown = dice
                .iter()
                .take(most)
                .map(|one| die(pool, one))
                .collect_vec();
            if dice.len() > most {
                shown.push(format!("… {} more", dice.len() - most));
            }
            let gap = if pool.is_fate() { " " } else { ", " };
            format!("[{}]", shown.join(gap))
        }
        Piece::Member {
            pieces,
            total,
            outcome,
            is_counted,
        } => {
            let mut member = working(pieces, most);
            let is_one_number = matches!(&pieces[..], [Piece::Text(_)])
                || matches!(&pieces[..], [Piece::Dice(_, dice)] if dice.len() == 1);
            if !is_one_number {
                member += &format!(" = {total}");
            }
            match outcome {
                // One strike cannot hold another.
                DieOutcome::Dropped => format!("~~{}~~", member.replace("~~", "")),
                DieOutcome::Kept(1) if *is_counted => format!("{member} ✓"),
                DieOutcome::Kept(-1) if *is_counted => format!("{member} ✗"),
                _ => member,
            }
        }
    };
    pieces.iter().map(piece).collect()
}

fn die(pool: &Pool, die: &Die) -> String {
    let face = |face: i64| match pool.is_fate() {
        true => fate_face(face as i32).to_string(),
        false => face.to_string(),
    };
    let mut shown = face(die.face);
    if die.exploded {
        shown.push('!');
    }
    shown += &die.compounded.iter().map(|&one| face(one)).join("!");
    if die.value != die.face {
        shown += &format!("→{}", die.value);
    }
    match (die.outcome, pool.mark_on(die.face)) {
        (DieOutcome::Rerolled, _) => format!("~~{shown}~~↻"),
        (DieOutcome::Dropped, _) => format!("~~{shown}~~"),
        (DieOutcome::Kept(score), mark) => {
            let mark = mark.map_or("", sign_of);
            match score {
                1 if pool.counts() => format!("**{shown}**✓{mark}"),
                -1 if pool.counts() => format!("{shown}✗{mark}"),
                _ => format!("{shown}{mark}"),
            }
        }
    }
}

fn sign_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Critical => "✨",
        Mark::Fumble => "💀",
    }
}

/// The face of the one die that has a mark, if the roll kept only one die that could have.
pub fn lone_marked_face(pieces: &[Piece]) -> Option<i64> {
    let dice = pieces.iter().filter_map(|piece| match piece {
        Piece::Dice(pool, dice) if pool.has_marks() => {
            Some(dice.iter().map(move |die| (pool, die)))
        }
        _ => None,
    });
    let kept = dice
        .flatten()
        .filter(|(_, die)| matches!(die.outcome, DieOutcome::Kept(_)));
    let (pool, die) = kept.exactly_one().ok()?;
    pool.mark_on(die.face).map(|_| die.face)
}
