//! The exact distribution of some dice of one kind.

use super::distribution::Distribution;
use super::keep::{Alike, binomial, kept_total};
use super::odds::Work;
use super::{Operator, Pool};
use crate::refusal::Refusal;

/// Explosions are followed until less than this chance is left.
const TAIL: f64 = 1e-12;
/// What it costs to weigh one face.
const A_FACE: usize = 100;

/// The chance that one die shows each face once its rerolls are over.
struct Faces<'a> {
    pool: &'a Pool,
    chances: Vec<(i64, f64)>,
}

/// Which faces a die is known to show.
#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Any,
    Plain,
    Exploding,
}

impl Faces<'_> {
    /// The chance of each worth, among some of the faces. The chances are not scaled up to 1.
    fn worth(&self, showing: Showing, worth: impl Fn(i64) -> i64) -> Distribution {
        let is_wanted = |face| {
            showing == Showing::Any || self.pool.explodes(face) == (showing == Showing::Exploding)
        };
        let wanted = self.chances.iter().filter(|(face, _)| is_wanted(*face));
        Distribution::gather(wanted.map(|&(face, chance)| (worth(face), chance)))
    }

    fn chance_to_explode(&self) -> f64 {
        self.worth(Showing::Exploding, |_| 0).chance(|_| true).0
    }
}

impl Pool {
    /// Whether it ends with as many dice as it began with.
    pub(super) fn has_a_fixed_count(&self) -> bool {
        self.explode.is_none() || self.blast.compounds
    }
}

impl Work {
    pub(super) fn pool(&mut self, pool: &Pool) -> Result<Distribution, Refusal> {
        if pool.has_a_fixed_count() {
            let dice = Alike {
                count: pool.count,
                values: self.one_die(pool)?,
            };
            return kept_total(&[dice], &pool.selection, &mut self.budget);
        }
        let faces = self.faces(pool)?;
        if !pool.selection.cuts.is_empty() {
            return self.kept_among_explosions(&faces);
        }
        let chain = self.chain(&faces, |value| pool.selection.score(pool.limited(value)))?;
        chain.times(pool.count, &mut self.budget)
    }

    /// What one die is worth, of dice whose number is fixed.
    pub(super) fn one_die(&mut self, pool: &Pool) -> Result<Distribution, Refusal> {
        let faces = self.faces(pool)?;
        Ok(self
            .chain(&faces, |value| value)?
            .map(|value| pool.limited(value)))
    }

    fn faces<'a>(&mut self, pool: &'a Pool) -> Result<Faces<'a>, Refusal> {
        let sides = pool.faces().count();
        self.budget.require_room(sides)?;
        self.budget
            .spend(sides * (A_FACE + 10 * pool.triggers().count()))?;

        let each = 1.0 / sides as f64;
        let rerolled = pool.faces().filter(|&face| pool.rerolls(face)).count() as f64 * each;
        let chance = |face| {
            let stands = if pool.rerolls(face) { 0.0 } else { each };
            if pool.rerolls_once() {
                stands + rerolled * each
            } else {
                stands / (1.0 - rerolled)
            }
        };
        let chances = pool.faces().map(|face| (face, chance(face))).collect();
        Ok(Faces { pool, chances })
    }

    /// The score of one die with all that explode from it.
    fn chain(
        &mut self,
        faces: &Faces,
        score: impl Fn(i64) -> i64,
    ) -> Result<Distribution, Refusal> {
        let pool = faces.pool;
        let again = faces.chance_to_explode();
        if again == 0.0 {
            return Ok(faces.worth(Showing::Any, score));
        }
        let added = |face| score(pool.added(face));
        let mut rest = faces.worth(Showing::Any, added);
        if !pool.explodes_once() {
            let [ending, exploding] =
                [Showing::Plain, Showing::Exploding].map(|it| faces.worth(it, added));
            let mut depth = 1;
            while again.powi(depth) > TAIL {
                rest = self.one_more(&ending, &exploding, &rest)?;
                depth += 1;
            }
            self.cut_off = self.cut_off.max(Some(depth as usize));
        }
        let [ending, exploding] =
            [Showing::Plain, Showing::Exploding].map(|it| faces.worth(it, &score));
        self.one_more(&ending, &exploding, &rest)
    }

    /// A die that either ends the chain, or explodes into `rest`.
    fn one_more(
        &mut self,
        ending: &Distribution,
        exploding: &Distribution,
        rest: &Distribution,
    ) -> Result<Distribution, Refusal> {
        let longer = exploding.combine(Operator::Add, rest, &mut self.budget)?;
        self.budget.spend(longer.0.len() * A_FACE)?;
        ending.with(&longer, 1.0, &mut self.budget)
    }

    /// Goes through each number of explosions, since given that, the dice are independent.
    fn kept_among_explosions(&mut self, faces: &Faces) -> Result<Distribution, Refusal> {
        let pool = faces.pool;
        let count = pool.count;
        let again = faces.chance_to_explode();
        let first = |showing| faces.worth(showing, |face| pool.limited(face));
        let added = |showing| faces.worth(showing, |face| pool.limited(pool.added(face)));
        let keep = |work: &mut Self, kinds: Vec<(usize, Distribution)>| {
            work.budget.spend(faces.chances.len() * A_FACE)?;
            let kinds: Vec<_> = kinds
                .into_iter()
                .map(|(count, values)| Alike { count, values })
                .collect();
            kept_total(&kinds, &pool.selection, &mut work.budget)
        };

        if !pool.explodes_once() && !pool.blast.penetrates {
            let explosions = self.explosions(count, again)?;
            return self.mixture(explosions, |work, explosions| {
                keep(
                    work,
                    vec![
                        (count, first(Showing::Plain)),
                        (explosions, first(Showing::Exploding)),
                    ],
                )
            });
        }
        let chains = binomial(count, again).into_iter().enumerate();
        self.mixture(
            chains.filter(|(_, chance)| *chance > 0.0),
            |work, chains| {
                let firsts = vec![
                    (count - chains, first(Showing::Plain)),
                    (chains, first(Showing::Exploding)),
                ];
                if pool.explodes_once() {
                    return keep(work, [firsts, vec![(chains, added(Showing::Any))]].concat());
                }
                let explosions = work.explosions(chains, again)?;
                work.mixture(explosions, |work, explosions| {
                    let later = vec![
                        (chains, added(Showing::Plain)),
                        (explosions, added(Showing::Exploding)),
                    ];
                    keep(work, [firsts.clone(), later].concat())
                })
            },
        )
    }

    /// The chance of each number of exploding dice in some chains. Every chain ends in one plain
    /// die, so this is the negative binomial.
    fn explosions(&mut self, chains: usize, again: f64) -> Result<Vec<(usize, f64)>, Refusal> {
        let mut chances = Vec::new();
        let mut log_chance = chains as f64 * (1.0 - again).ln();
        let mut left = 1.0;
        while left > TAIL {
            self.budget.spend(1000 * A_FACE)?;
            let explosions = chances.len();
            chances.push((explosions, log_chance.exp()));
            left -= log_chance.exp();
            log_chance += (again * (chains + explosions) as f64 / (explosions + 1) as f64).ln();
        }
        self.cut_off = self.cut_off.max((again > 0.0).then_some(chances.len() - 1));
        Ok(chances)
    }
}
