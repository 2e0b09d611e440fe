//! Gathers what a screen reader should say next, from what screens say and what changes on them.

use crate::screens::Widget;
use crate::ui::Role;

/// News cuts a reader short, so for this many seconds it begins with what came before it.
const SAYING: f64 = 1.5;
/// These figures change all the time, or with news that is told anyway.
const RUNNING_FIGURES: [&str; 5] = ["MOVES", "TIME", "TIME LEFT", "PRACTICE", "ROUND"];

/// All that a screen reader is given.
pub struct Narration {
    pub tree: Widget,
    /// To a reader, a board or one of its tiles can have the focus too.
    pub focus_id: Option<String>,
    /// What it should be saying, if that is more than the focus.
    pub news: Option<News>,
}

/// One saying. A repeat of the same words has a new number.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    pub number: u64,
    pub words: String,
}

/// A widget's id, and what it says.
type Saying = (String, String);

#[derive(Default)]
pub struct Narrator {
    unsaid: Vec<String>,
    on_screen: Vec<Saying>,
    focus: Saying,
    tells_everything: bool,
    news: Option<News>,
    count: u64,
    seconds_of_saying: f64,
}

impl Narrator {
    pub fn say(&mut self, words: String) {
        self.unsaid.push(words);
    }

    /// The next news has every figure and message on the screen.
    pub fn tell_everything(&mut self) {
        self.tells_everything = true;
    }

    /// A player who acts has heard enough.
    pub fn interrupt(&mut self) {
        self.seconds_of_saying = 0.0;
    }

    pub fn advance(&mut self, seconds: f64) {
        self.seconds_of_saying -= seconds;
    }

    /// The latest news, or `None` where there is only the focus to tell of.
    pub fn news(&mut self, tree: &Widget, focus: Option<&Widget>) -> Option<News> {
        let mut added = std::mem::take(&mut self.unsaid);
        added.extend(self.changes(tree, focus));
        let focus_before = std::mem::replace(&mut self.focus, focus.map_or_default(saying));
        let has_focus_changed = self.focus != focus_before;
        if added.is_empty() && !has_focus_changed {
            return self.news.clone();
        }
        let cut_short = self.news.take().filter(|_| self.seconds_of_saying > 0.0);
        let mut sentences: Vec<String> =
            cut_short.map(|news| news.words).into_iter().chain(added).collect();
        // Readers pass over a change in the cell that they are on.
        let role = focus.map(|widget| widget.role);
        let is_painted = role == Some(Role::Cell) && self.focus.0 == focus_before.0;
        if sentences.is_empty() && !is_painted {
            return None;
        }
        if has_focus_changed && role.is_some_and(|role| role != Role::Board) {
            let place = if is_painted { 0 } else { sentences.len() };
            sentences.insert(place, self.focus.1.clone());
        }
        self.count += 1;
        self.seconds_of_saying = SAYING;
        let words = sentences.iter().map(|words| as_sentence(words)).collect::<Vec<_>>().join(" ");
        self.news = Some(News { number: self.count, words });
        self.news.clone()
    }

    fn changes(&mut self, tree: &Widget, focus: Option<&Widget>) -> Vec<String> {
        let (before, tells_everything) =
            (std::mem::take(&mut self.on_screen), std::mem::take(&mut self.tells_everything));
        let mut changes = Vec::new();
        for (screen, widget) in tree.children.iter().flat_map(with_screens_id) {
            let now = (format!("{screen}/{}", widget.id), widget.spoken());
            let was_there = before.iter().any(|(id, _)| *id == now.0);
            let is_new = !before.contains(&now) && !widget.is_provisional();
            let is_told = match widget.role {
                Role::Status(_) | Role::Notice(_) | Role::Diagram => is_new || tells_everything,
                Role::Figure if tells_everything => true,
                Role::Figure => is_new && was_there && !RUNNING_FIGURES.contains(&&*widget.label),
                // No focus reaches these.
                Role::Row if widget.action.is_none() && !widget.name.is_empty() => is_new,
                // What lies under a menu has lost its action.
                Role::Button if widget.action.is_none() => continue,
                Role::Heading | Role::Button => {
                    is_new && was_there && focus.is_none_or(|focus| focus.id != widget.id)
                }
                _ => continue,
            };
            if is_told && !now.1.is_empty() {
                changes.push(now.1.clone());
            }
            self.on_screen.push(now);
        }
        changes
    }
}

/// Two screens may use the same ids.
fn with_screens_id(layer: &Widget) -> impl Iterator<Item = (&str, &Widget)> {
    let screen = layer.all().find(|widget| widget.role == Role::Dialog).unwrap_or(layer);
    layer.all().map(move |widget| (screen.id.as_str(), widget))
}

fn saying(widget: &Widget) -> Saying {
    (widget.id.clone(), widget.spoken())
}

fn as_sentence(words: &str) -> String {
    if words.ends_with(['.', '!', '?']) { words.to_owned() } else { format!("{words}.") }
}
