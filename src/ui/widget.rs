//! One node of the tree. `A` is what activating a widget does, and means nothing here.

use glam::Vec2;

use crate::scene::{Color, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Group,
    /// A group that is one picture, and is spoken by its name.
    Diagram,
    /// Where a board is drawn.
    Board,
    /// Dims what lies under a dialog.
    Veil,
    Dialog,
    Heading,
    /// One line, made smaller if need be.
    Text,
    /// The same, fainter.
    Caption,
    /// As many lines as it takes.
    Paragraph,
    Table,
    Row,
    /// A tile of a board, for a screen reader.
    Cell,
    ScrollBar,
    /// A large value under its label, with a note. One that is selected has bad news in its label.
    Figure,
    Status(Urgency),
    /// News over everything else.
    Notice(Urgency),
    /// One that is selected stands out as done.
    Button,
    /// A button that has no ground until it has the focus.
    Link,
    /// A frame around a picture that can be chosen.
    Tile,
    /// Text being typed, as its value.
    Field,
    /// A disc of this metal, with its value on it.
    Medal(Color),
    /// A button that shows its value, a glyph, in place of its label.
    Icon,
    /// A value that its two children step back and on.
    Stepper,
    Arrow,
    /// A key, as its value, and what that does.
    Shortcut,
    /// One of a set, of which one is selected.
    Choice,
    /// Text that can be copied.
    Code,
    KeyCap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Urgency {
    Quiet,
    Helpful,
    Praise,
    Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct Widget<A> {
    /// Unique among those with an action, and the same from frame to frame.
    pub id: String,
    pub role: Role,
    pub label: String,
    pub value: String,
    pub note: String,
    /// For a screen reader, where what it shows leans on what is around it.
    pub name: String,
    pub rect: Rect,
    /// The most pixels to the em.
    pub text_size: f32,
    pub align: Align,
    pub is_selected: bool,
    pub action: Option<A>,
    pub children: Vec<Widget<A>>,
}

impl<A> Widget<A> {
    pub fn new(id: impl Into<String>, role: Role, label: impl Into<String>) -> Widget<A> {
        Widget {
            id: id.into(),
            role,
            label: label.into(),
            value: String::new(),
            note: String::new(),
            name: String::new(),
            rect: Rect::default(),
            text_size: 0.0,
            align: Align::Center,
            is_selected: false,
            action: None,
            children: Vec::new(),
        }
    }

    pub fn group(id: &str, rect: Rect, children: Vec<Widget<A>>) -> Widget<A> {
        Widget { rect, children, ..Widget::new(id, Role::Group, "") }
    }

    pub fn button(id: impl Into<String>, label: impl Into<String>, action: A) -> Widget<A> {
        Widget::new(id, Role::Button, label).doing(action)
    }

    /// `step` gives the action for -1 and for 1. Activating the stepper itself steps on.
    pub fn stepper(
        id: &str,
        label: &str,
        value: impl ToString,
        step: impl Fn(i32) -> A,
    ) -> Widget<A> {
        let arrow = |name: &str, glyph: &str, by: i32| {
            Widget::new(format!("{id}-{name}"), Role::Arrow, name).with_value(glyph).doing(step(by))
        };
        let children = vec![arrow("less", "‹", -1), arrow("more", "›", 1)];
        Widget {
            children,
            ..Widget::new(id, Role::Stepper, label).with_value(value).doing(step(1))
        }
    }

    pub fn figure(id: &str, label: &str, value: impl ToString, note: impl ToString) -> Widget<A> {
        Widget { note: note.to_string(), ..Widget::new(id, Role::Figure, label).with_value(value) }
    }

    pub fn doing(self, action: A) -> Widget<A> {
        Widget { action: Some(action), ..self }
    }

    pub fn with_value(self, value: impl ToString) -> Widget<A> {
        Widget { value: value.to_string(), ..self }
    }

    pub fn called(self, name: impl Into<String>) -> Widget<A> {
        Widget { name: name.into(), ..self }
    }

    pub fn aligned(self, align: Align) -> Widget<A> {
        Widget { align, ..self }
    }

    pub fn selected(self, is_selected: bool) -> Widget<A> {
        Widget { is_selected, ..self }
    }

    pub fn at(self, rect: Rect, text_size: f32) -> Widget<A> {
        Widget { rect, text_size, ..self }
    }

    /// This widget and all below it, in the order in which they are painted.
    pub fn all(&self) -> impl Iterator<Item = &Widget<A>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev());
            Some(next)
        })
    }

    pub fn find(&self, id: &str) -> Option<&Widget<A>> {
        self.all().find(|widget| widget.id == id)
    }

    /// The topmost widget at `pixel` that does something.
    pub fn hit(&self, pixel: Vec2) -> Option<&Widget<A>> {
        self.all().filter(|widget| widget.action.is_some() && widget.rect.contains(pixel)).last()
    }

    /// A stepper's action for a step back or on.
    pub fn step(&self, is_forward: bool) -> Option<&A> {
        let [back, on] = &self.children[..] else { return None };
        let arrow = if is_forward { on } else { back };
        arrow.action.as_ref().filter(|_| self.role == Role::Stepper)
    }

    /// All that it shows, as a screen reader should say it.
    pub fn spoken(&self) -> String {
        let parts: Vec<&str> = match self.role {
            _ if !self.name.is_empty() => vec![&self.name],
            Role::Figure if self.note == "s" => vec![&self.label, &self.value, "seconds"],
            Role::Icon | Role::Medal(_) => vec![&self.label],
            Role::Code => vec![&self.note, &self.value],
            Role::Row | Role::Tile | Role::Notice(_)
                if self.children.iter().all(|child| child.role != Role::Cell) =>
            {
                self.children.iter().map(|child| child.label.as_str()).collect()
            }
            _ => vec![&self.label, &self.value, &self.note],
        };
        let words =
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        let signs = [
            ("↑", "up"),
            ("↓", "down"),
            ("←", "left"),
            ("→", "right"),
            ("✓", "done"),
            ("★", ""),
            ("›", ""),
        ];
        signs
            .into_iter()
            .fold(words, |words, (sign, word)| words.replace(sign, word))
            .trim()
            .to_owned()
    }

    /// Whether it only says that something is being worked out.
    pub fn is_provisional(&self) -> bool {
        self.value == "…"
            || self.note.ends_with('…')
            || (self.label.ends_with('…') && !self.label.ends_with(" …"))
    }

    /// For what lies under a dialog.
    pub fn disable(&mut self) {
        self.action = None;
        for child in &mut self.children {
            child.disable();
        }
    }
}
