//! Share codes.

use proptest::prelude::*;
use wobbot::rules::drunk_sim::{self, DrunkSim};
use wobbot::rules::stickochet::Stickochet;
use wobbot::rules::{Keys, Pos};
use wobbot::session::code::decode;
use wobbot::session::{Deal, Playlist};

use crate::stickochet::any_level;
use crate::support::{PAR_21, dirs, level, seeded};

const PAR_21_CODE: &str = "0120-A13R-T034-G9JV";

#[test]
fn released_codes_still_open() {
    assert_eq!(
        decode(PAR_21_CODE),
        Ok(Playlist::Stickochet(vec![Deal::custom(level(PAR_21), Keys::PLAIN)]))
    );
    let path = drunk_sim::Level::new(5, Pos(2, 0), &dirs("RRDDDDLULLLDRR"), false).unwrap();
    let deal = Deal::<DrunkSim>::custom(path, "DRUL".to_owned().try_into().unwrap());
    assert_eq!(decode("582G-43JZ-4NN0-YFW8"), Ok(Playlist::DrunkSim(vec![deal])));
}

#[test]
fn case_spaces_and_lookalike_letters_do_not_matter() {
    for typed in [" 0120 a13r\tt034 g9jv\r\n", "`OI2OAl3RTO34G9JV`"] {
        assert_eq!(decode(typed), decode(PAR_21_CODE));
    }
}

#[test]
fn every_single_typo_is_caught() {
    let code: Vec<char> = PAR_21_CODE.replace('-', "").chars().collect();
    for index in 0..code.len() {
        let edited = |edit: &dyn Fn(&mut Vec<char>)| {
            let mut typed = code.clone();
            edit(&mut typed);
            assert!(typed == code || decode(&String::from_iter(&typed)).is_err(), "{typed:?}");
        };
        edited(&|typed| _ = typed.remove(index));
        edited(&|typed| typed.swap(index, index.saturating_sub(1)));
        for letter in "0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars() {
            edited(&|typed| typed[index] = letter);
            edited(&|typed| typed.insert(index, letter));
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_code_holds_its_level_variant_and_keys(level in any_level().prop_filter_map("past a limit", |l| l), keys in 0..24usize) {
        let deal = Deal::<Stickochet>::custom(level, Keys::all().nth(keys).unwrap());
        prop_assert!(deal.code().chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
        prop_assert_eq!(decode(&deal.code()), Ok(Playlist::Stickochet(vec![deal])));
    }
}
