use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::dice::exact::Odds;
use crate::dice::{Dice, Source};
use crate::refusal::Refusal;
use crate::text::Name;

/// A sheet with Fight +3 and Sleight of Hand -1, and some saved rolls.
struct Rian;

impl Names for Rian {
    fn saved_roll(&self, name: &str) -> Option<(Name, String)> {
        let saved = [
            ("axe", "1d12+3"),
            ("great axe", "axe+1d12 # cleave"),
            ("hit", "1d20+5 vs 15"),
            ("stats", "6x4d6kh3"),
            ("volley", "hit; axe"),
            ("fight", "Fight+1"),
            ("ping", "1d4+pong"),
            ("pong", "1d4+ping"),
            ("many", "600d6"),
            ("two", "axe+axe+axe+axe+axe+axe+axe+axe+axe+axe+axe+axe"),
            ("three", "two+two+two+two+two+two+two+two+two+two+two+two"),
        ];
        let (known, text) = saved
            .into_iter()
            .find(|(known, _)| Name::fitted(known).is(name))?;
        Some((Name::fitted(known), text.into()))
    }

    fn skill(&self, name: &str) -> Result<Option<(Name, i64)>, Refusal> {
        let skills =
            [("Fight", 3), ("Sleight of Hand", -1)].map(|(it, rank)| (Name::fitted(it), rank));
        Ok(skills.into_iter().find(|(known, _)| known.is(name)))
    }
}

fn reading(typed: &str) -> String {
    let rolls = Rolls::read(typed, &Rian).unwrap_or_else(|why| panic!("{typed}: {why}"));
    assert_reads_back(&rolls);
    let labelled = |one: &Request| match &one.label {
        Some(label) => format!("{one} # {label}"),
        None => one.to_string(),
    };
    rolls.0.iter().map(labelled).join("; ")
}

fn assert_reads_back(rolls: &Rolls) {
    let unlabelled = rolls.0.iter().map(|one| Request {
        label: None,
        ..one.clone()
    });
    let reading = rolls.to_string();
    assert_eq!(
        Rolls::from_reading(&reading),
        Ok(Rolls(unlabelled.collect())),
        "{reading}"
    );
}

fn total(typed: &str, faces: &str) -> Result<i64, Refusal> {
    let mut dice: Source = faces.parse()?;
    let rolls: Rolls = typed.parse()?;
    let results = rolls.roll(&mut dice)?;
    assert_eq!(dice.left(), 0, "{typed} left some of {faces}");
    let totals = results.iter().flatten().map(|rolled| rolled.total);
    Ok(totals.fold(0, i64::wrapping_add))
}

fn forecast(typed: &str) -> Result<Distribution, Refusal> {
    Ok(typed.parse::<Rolls>()?.0[0].expression.forecast()?.totals)
}

#[test]
fn other_tools_habits_read_as_one_grammar() {
    for (typed, read) in [
        ("2D6", "2d6"),
        ("d%", "1d100"),
        ("2 d 6", "2d6"),
        ("", "4dF"),
        ("+2", "4dF + 2"),
        ("−1 vs 2", "4dF - 1 vs 2"),
        ("4df", "4dF"),
        ("+1d6", "1d6"),
        ("４ｄ６\u{a0}kh3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("4d6 d1", "4d6dl1"),
        ("4d6pl1ph", "4d6dl1dh1"),
        ("3d6!", "3d6!"),
        ("3d6 !", "3d6!"),
        ("3d6e6", "3d6!"),
        ("3d6 ie5", "3d6!>=5"),
        ("3d6!o", "3d6!o"),
        ("2d6r1", "2d6ro1"),
        ("2d6 ro≤2", "2d6ro<=2"),
        ("2d6rr1", "2d6rr1"),
        ("6d10 t8 f1", "6d10>=8f1"),
        ("6d10! >=8", "6d10!10>=8"),
        ("4d6 kh3 ! ro1", "4d6ro1!kh3"),
        ("1d20+5 VS DC 15", "1d20 + 5 vs 15"),
        ("3x2d6", "3x 2d6"),
        ("3#2d6", "3x 2d6"),
        ("6 4d6", "6x 4d6"),
        ("3×2d6÷2", "3 × 2d6 ÷ 2"),
        ("1d20 damage", "1d20 # damage"),
        ("1d20+2 dex save", "1d20 + 2 # dex save"),
        ("3d6 ! fire", "3d6 # fire"),
        ("3d6! fire", "3d6! # fire"),
        ("1d8 # +1 sword", "1d8 # +1 sword"),
        ("1d20 vs half-elf", "1d20 # vs half-elf"),
        ("1d20 Zoë's str/dex (again)", "1d20 # Zoë's str/dex (again)"),
        ("1d20 ataque e dano", "1d20 # ataque e dano"),
        ("1d20 great sword", "1d20 # great sword"),
        ("1d20 stealth # +5", "1d20 # stealth # +5"),
        ("3d6 ! +1 sword", "3d6! + 1 # sword"),
        ("3d6 ! sword +1", "3d6 # sword +1"),
        ("!roll 1d20", "1d20"),
        ("/R 2d6 fire", "2d6 # fire"),
        ("3d6 e # sneak", "3d6! # sneak"),
        ("4dF vs Good", "4dF vs 3"),
        ("+2 vs. poor # climb", "4dF + 2 vs -1 # climb"),
        ("1 d 20 + 2 d 6", "1d20 + 2d6"),
        ("-1d20", "-1d20"),
        ("8d6d4", "8d6dl4"),
        ("# luck", "4dF # luck"),
        ("3d10>=8 + 2d10>=7", "3d10>=8 + 2d10>=7"),
        ("2+6d10t8", "2 + 6d10t>=8"),
        ("1d6 [fire]", "1d6 # fire"),
        ("1d8 [fire] + 1d4 [ cold ]", "1d8[fire] + 1d4[cold]"),
        ("1d20+1 adv", "2d20kh1 + 1"),
        (
            "1d4+d20 DIS +2 vs 9 sneak",
            "1d4 + 2d20kl1 + 2 vs 9 # sneak",
        ),
        ("d20 vs 9 with advantage", "2d20kh1 vs 9"),
        ("adv", "2d20kh1"),
        ("3d6 vs ≤11", "3d6 vs <=11"),
        ("3d6 under 11", "3d6 vs <11"),
        ("3d6 under fire", "3d6 # under fire"),
        ("(1d6,1d8)kh", "{1d6, 1d8}kh1"),
        ("{3d20+5}>40", "{3d20 + 5}>40"),
        ("(3d6,)", "(3d6)"),
        ("4d6min3max5sd", "4d6mi3ma5sd"),
        ("1d20 max damage", "1d20 # max damage"),
        ("2d6!!p>4", "2d6!!p>4"),
        ("2d6!<>4", "2d6!<>4"),
        ("2d20cs", "2d20cs20"),
        ("8d6r", "8d6ro1"),
        (
            "4d6 /* ice; 5d10 */ + 1 // cold",
            "4d6 + 1 # ice; 5d10 # cold",
        ),
        ("(4-2)d(2*5)", "2d10"),
        ("[[2d6]]d5", "(2d6)d5"),
        ("FLOOR(2.50*d7)", "floor(2.50 × 1d7)"),
        ("max(1,1d4-1)", "max(1, 1d4 - 1)"),
        ("1d20+5 to hit; 3#2d6;", "1d20 + 5 # to hit; 3x 2d6"),
        ("1d20 ! hit; then run", "1d20 # hit; then run"),
        ("2W6+1", "2d6 + 1"),
        ("3к6+К4", "3d6 + 1d4"),
        ("4k6k3", "4d6kh3"),
        ("1t20", "1d20"),
        ("`/r 1d20` luck", "1d20 # luck"),
        ("[[1d20+1]]", "1d20 + 1"),
    ] {
        assert_eq!(reading(typed), read, "{typed}");
    }
}

#[test]
fn skills_and_saved_rolls_are_written_out() {
    for (typed, read) in [
        ("4dF+fight vs 2", "4dF + 3[Fight] vs 2"),
        (
            "sleight of hand+2 lock",
            "4dF - 1[Sleight of Hand] + 2 # lock",
        ),
        ("1d6-Sleight of Hand", "1d6 - -1[Sleight of Hand]"),
        ("(Fight)d6", "3d6"),
        ("fight", "4dF + 3[Fight] + 1 # fight"),
        ("AXE-2", "1d12 + 3 - 2 # axe"),
        ("axe*2 crit", "(1d12 + 3) × 2 # crit"),
        ("10-axe", "10 - (1d12 + 3)"),
        ("great axe", "1d12 + 3 + 1d12 # cleave"),
        ("hit+1 adv", "2d20kh1 + 5 + 1 vs 15 # hit"),
        ("2x stats", "12x 4d6kh3 # stats"),
        ("volley", "1d20 + 5 vs 15 # hit; 1d12 + 3 # axe"),
    ] {
        assert_eq!(reading(typed), read, "{typed}");
    }
}

#[test]
fn a_saved_roll_cannot_loop_or_get_past_a_limit() {
    for (typed, says) in [
        ("ping", "calls itself"),
        ("three", "500 characters"),
        ("many+many", "1000 dice"),
        ("4x stats", "20 rolls"),
        ("volley+1", "several rolls"),
        ("1+hit", "only start"),
    ] {
        let why = Rolls::read(typed, &Rian).expect_err(typed).0;
        assert!(why.contains(says), "{typed}: {why}");
    }
    for name in ["d20", "W6", "big 2d6", "adv", "Max", "a+b", "2nd"] {
        assert!(require_alias_name(&Name::fitted(name)).is_err(), "{name}");
    }
}

#[test]
fn each_label_gets_its_share_of_the_total() {
    let shares = |typed: &str| {
        let rolls: Rolls = typed.parse().unwrap();
        let results = rolls.roll(&mut "4 3".parse::<Source>().unwrap()).unwrap();
        format!("{:?}", results[0][0].subtotals)
    };
    assert_eq!(
        shares("2*(1d8[fire] - 1d4[cold]) + 1[Fire]"),
        r#"[("fire", 9), ("cold", -6)]"#
    );
    assert_eq!(shares("1d8[fire]/2 + 1d4[cold]"), "[]");
}

#[test]
fn doubt_is_refused_at_the_spot_with_the_fix() {
    for (typed, says) in [
        ("1d20 stealth +5", "stealth ▸+5"),
        ("4d6 kj3", "4d6 ▸kj3"),
        ("2d6r2", "`ro<=2`"),
        ("1d20+5>=15", "`vs`"),
        ("1d20+1d4>=3", "`vs`"),
        ("2d6>=7", "`vs 7`"),
        ("2d6x2", "`*2`"),
        ("1d6/0", "zero"),
        ("d1!", "never stop"),
        ("d6rr<7", "never stop"),
        ("d6rr<6!", "never stop"),
        ("2d6 adv", "single d20"),
        ("1d20 adv dis", "single d20"),
        ("1d20 sneak adv", "straight after"),
        ("1 0d6 2", "from 1 to 1000"),
        ("1d2 0", "sign"),
        ("1d20 2d6", "sign"),
        ("1d6*1.5", "whole"),
        ("20", "`d20`"),
        ("2d", "sides"),
        ("(1d6", "closing"),
        ("1d6)", "never opened"),
        ("1d6+", "belong here"),
        ("2d20+5k1", "one letter"),
        ("60 // 1d6", "write `/`"),
        ("1d6*(1,5)", "whole"),
        ("1d20 [+5] + 1", "nothing in them"),
        ("{1d4,1d6}!", "on its dice"),
        ("{1d4,1d6}kh3", "more dice"),
        ("4d6mi5ma3", "above"),
        ("sqrt(1d6)", "no function"),
        ("5d10x10", "`!`"),
        ("2d10u", "differ"),
        ("3d6^2", "powers"),
        ("4d6++2", "each die"),
        ("((4d6kh3)kl2)", "straight after"),
        ("1d(1d6)", "sides"),
        ("1d20+Sneak", "skill"),
        ("1d20 d6", "`+`"),
        ("2d6kh3", "more dice"),
        ("21x1d6", "20 times"),
        ("1d1000001", "1,000,000"),
        ("2x501d6", "1000 dice"),
        ("1d6 vs 1d6", "plain number"),
        ("6d10f1", "successes"),
        ("4d6 drop lowest", "`kh3`"),
        ("1d20 plus 5", "`+5`"),
        ("1d20 dc 15", "`vs 15`"),
        ("2d6²", "sign"),
        ("3d6<=12", "Every die"),
        ("6d10t1", "Every die"),
        ("!attack 1d20", "attack ▸1d20"),
        ("1d20 ! and 1d4", "and ▸1d4"),
        ("2d20+5 k1", "5 ▸k1"),
        ("1d20+5 t15", "5 ▸t15"),
        ("1d20 más 5", "más ▸5"),
        ("1d20 ➕ 5", "▸➕"),
        ("1d20 plus five", "▸plus"),
        ("4d6 drop the lowest", "▸drop"),
        ("3d6 e sneak", "▸e sneak"),
        ("1d20+5 d4", "may be missing"),
        ("8d6 d4", "`dl4`"),
        ("4dF against Good", "▸Good"),
        ("4dF vs Great Sword", "▸Great"),
        ("-d20", "`1d20 dis`"),
        ("+d20", "`1d20 adv`"),
    ] {
        let why = typed.parse::<Rolls>().expect_err(typed).0;
        assert!(why.contains(says), "{typed}: {why}");
    }
    assert!(
        format!("{}1d6{}", "(".repeat(21), ")".repeat(21))
            .parse::<Rolls>()
            .is_err()
    );
    assert!(
        total("1d6*9223372036854775807", "2").is_err()
            && total("1/(1d6-1)", "1").is_err()
            && total("1000d2rr1", "").is_err()
    );
}

#[test]
fn modifiers_apply_as_reroll_explode_keep_count() {
    for (typed, faces, expected) in [
        ("4d6kh3", "6 1 4 3", 13),
        ("2d6ro<=2", "1 2 5 1", 6),
        ("1d6rr1", "1 1 3", 3),
        ("3d10!", "10 10 4 2 3", 29),
        ("1d6!o", "6 6", 12),
        ("2d6kh2!ro1", "6 2 1 5", 11),
        ("4d10>=8f1", "8 7 1 10", 1),
        ("2d10>8", "8 9", 1),
        ("(1d6-8)/2", "1", -4),
        ("2+3*1d4", "4", 14),
        ("2x1d6+1", "3 4", 9),
        ("-1d4+5", "2", 3),
        ("4d10!!k2", "10 7 6 2 4", 21),
        ("2d6!p", "6 2 6 1", 13),
        ("2d6!!p >=7", "6 2 3", 1),
        ("3d6mi3ma4", "1 5 2", 10),
        ("3d6<>4", "4 5 2", 2),
        ("{1d4,1d10}kh1", "3 7", 7),
        ("{2d6+1d8+1}k2", "2 5 7", 13),
        ("{2d6,1d8,3}>4f<4", "2 5 4", 0),
        ("(1d4)d6", "2 6 5", 11),
        ("(1d4-2)d6", "1", 0),
        ("ceil(1d6/2+1/2)", "2", 2),
        ("round(-1d6/2)", "3", -2),
        ("max(1d6/2,1)*2", "3", 2),
        ("-1d6%4", "1", 3),
    ] {
        assert_eq!(total(typed, faces), Ok(expected), "{typed}");
    }
}

#[test]
fn work_past_the_budget_is_refused() {
    assert_eq!(
        format!("{:.2}", forecast("100d6").unwrap().mean()),
        "350.00"
    );
    for typed in [
        "2d1000000",
        "1d1000000*1d1000",
        "floor(1d9999/1d9999)",
        "(1d2000)d6",
    ] {
        assert!(forecast(typed).is_err(), "{typed}");
    }
}

/// Enumerated dice that show 2 once `left` runs out, so that brute force can follow explosions a
/// bounded way.
struct Bounded<'a> {
    dice: &'a mut dyn Dice,
    left: usize,
}

impl Dice for Bounded<'_> {
    fn die(&mut self, sides: u32) -> i32 {
        self.left = self.left.saturating_sub(1);
        if self.left == 0 {
            2
        } else {
            self.dice.die(sides)
        }
    }

    fn fate_die(&mut self) -> i32 {
        self.dice.fate_die()
    }
}

const TERM: &str = "[12]d[34](ro1|ro<=2)?(!o|!o>=3|!!o|!po|!!po)?(mi2|ma3)?(kh1|kl1)?( t3| >=3f=2)?\
    |3d3(dl1dh1|kh2|kl2)?|2dF|[1-4]";
const COMPOUND: &str = concat!(
    r"\{1d3,1d4,1d3,2d2\}(kh1|kl2|dh1dl1|)(>2f<2|)|\{2d3\+1d4!!o-1\}(kh2|dh1|)(>3|)",
    r"|\(1d3-1\)d3(kh1|!o|)|(floor|ceil|round|abs)\(\(1d4-3\)/1d3\+0\.5\)",
    r"|(min|max)\(1d4/2,1d3,5%1d3\)",
);

const NEARLY_A_ROLL: &str = "([0-9]{1,2}|[0-9]?[dw][1-9F]|kh|ro|mi|cs|max\\(|\\[a\\]|[ \
    !<>=+*/(){},;#xtfeps%-]|vs|adv){0,10}";
const DICE_AND_MORE: &str = "[1-9]?d[1-9F]([0-9]|kh|ro|[ !<>=+*/xtfed-]|vs|Good){0,6}";
const ANY_TEXT: &str = "\\PC{0,12}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_total_or_a_refusal(typed in prop_oneof![ANY_TEXT, NEARLY_A_ROLL, TERM, COMPOUND]) {
 match typed.parse::<Rolls>() {
            Ok(rolls) => assert_reads_back(&rolls),
            Err(why) => prop_assert!(!why.0.is_empty()),
        }
    }

    #[test]
    fn a_label_never_changes_a_total(
        term in TERM,
        mark in " ?# ?| | ! ",
        label in "[a-z]{4,8}( [a-z0-9+]{1,6}){0,2}",
    ) {
        let roll = format!("1d6 + ({term})");
        if let Ok(labelled) = total(&format!("{roll}{mark}{label}"), "") {
            prop_assert_eq!(Ok(labelled), total(&roll, ""));
        } else {
            prop_assert!(!mark.contains('#'));
        }
    }

            #[test]
    fn a_hash_label_never_changes_a_reading(
        roll in DICE_AND_MORE,
        label in prop_oneof![ANY_TEXT, NEARLY_A_ROLL],
    ) {
        let read = |typed: &str| Some(typed.parse::<Rolls>().ok()?.to_string());
        prop_assert_eq!(read(&format!("{roll} #{label}")), read(&roll));
    }

    #[test]
    fn odds_sum_to_one_and_equal_brute_force(
        left in prop_oneof![TERM, COMPOUND],
        sign in "[-+*/]",
        right in "1d3|[1-3]",
    ) {
        let typed = format!("({left}){sign}{right}");
        let rolls: Rolls = typed.parse().unwrap();
        let brute = Odds::of(|dice| rolls.roll(dice).unwrap()[0][0].total);
        let fast = forecast(&typed).unwrap();
        prop_assert!((fast.chance(|_| true).0 - 1.0).abs() < 1e-9);
        prop_assert_eq!(fast.0.len(), brute.0.len());
        prop_assert!(fast.0.iter().all(|(total, chance)| (brute.0[total] - chance).abs() < 1e-9));
    }
}

#[test]
fn endless_dice_equal_brute_force_as_far_as_it_can_go() {
    let exploding = [
        "2d3!", "2d3!kh2", "2d3!dl1", "2d3!kl1", "2d3!t3", "2d3!!kl1", "2d3!pkh2", "2d3!pmi1",
    ];
    for typed in exploding.into_iter().chain(["2d3rr1"]) {
        let rolls: Rolls = typed.parse().unwrap();
        let brute =
            Odds::of(|dice| rolls.roll(&mut Bounded { dice, left: 13 }).unwrap()[0][0].total);
        let fast = forecast(typed).unwrap();
        assert!((fast.chance(|_| true).0 - 1.0).abs() < 1e-9, "{typed}");
        assert!(
            fast.0
                .iter()
                .all(|(total, chance)| (brute.0.get(total).unwrap_or(&0.0) - chance).abs() < 1e-4),
            "{typed}"
        );
    }
}
