//! What a review has to say of a round.

use crate::rules::{Game, Grade};
use crate::screens::hud::StatusLine;
use crate::screens::words::arrow;
use crate::session::RoundResult;
use crate::session::review::Review;
use crate::ui::Urgency;

pub fn verdict<G: Game>(review: &Review<G>, result: &RoundResult) -> StatusLine {
    let Some(shortest) = &review.shortest else {
        return (Urgency::Quiet, "This level has no par.".to_owned());
    };
    let played = &review.played.moves;
    let Some(slip) = review.slip else {
        return match result.grade {
            Grade::Perfect | Grade::Cleared if result.over_par() == 0 => {
                (Urgency::Praise, "Your route is a shortest one.".to_owned())
            }
            Grade::OutOfTime => {
                (Urgency::Helpful, "You were still on par when the time ran out.".to_owned())
            }
            Grade::GaveUp if played.is_empty() => {
                (Urgency::Quiet, "You gave up with the robot at the start.".to_owned())
            }
            Grade::GaveUp => {
                (Urgency::Helpful, "You were still on par when you gave up.".to_owned())
            }
            _ => (
                Urgency::Helpful,
                "This route keeps par, but moves that you undid counted too.".to_owned(),
            ),
        };
    };

    let (went, better, keys) = (played[slip], shortest.moves[slip], review.deal.keys);
    let is_fall = review.played.ends_in_fall && slip + 1 == played.len();
    let what = if is_fall { "was the fall" } else { "lost par" };
    let how = if keys.is_scrambled() {
        let (pressed, wanted) = (arrow(keys.key(went)), arrow(keys.key(better)));
        format!(
            "the {pressed} key went {}. To go {}, it took the {wanted} key",
            went.name(),
            better.name()
        )
    } else {
        format!("you slid {}, where {} would have kept it", went.name(), better.name())
    };
    (Urgency::Alarm, format!("Move {} {what}: {how}.", slip + 1))
}
