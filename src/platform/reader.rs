//! Gives the widget tree to a screen reader, while one is running.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use accesskit::{
    Action, ActionRequest, Node, NodeId, Role as Spoken, TreeId, TreeInfo, TreeUpdate,
};
use accesskit_winit::{Adapter, WindowEvent as ReaderEvent};
use rustc_hash::FxBuildHasher;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Signals;
use crate::app::{App, Narration, News};
use crate::input::{Input, WidgetUse};
use crate::screens::Widget;
use crate::ui::Role;

const ROOT: NodeId = NodeId(0);

pub struct Reader {
    adapter: Adapter,
    /// The ids of the widgets that do something, by their nodes.
    active: HashMap<NodeId, String>,
}

impl Reader {
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, signals: &Signals) -> Reader {
        let adapter = Adapter::with_event_loop_proxy(event_loop, window, signals.0.clone());
        Reader { adapter, active: HashMap::new() }
    }

    pub fn hear(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub fn input_of(&self, event: ReaderEvent) -> Option<Input> {
        let ActionRequest { action, target_node, .. } = match event {
            ReaderEvent::InitialTreeRequested => return Some(Input::Reader(true)),
            ReaderEvent::AccessibilityDeactivated => return Some(Input::Reader(false)),
            ReaderEvent::ActionRequested(request) => request,
        };
        let how = match action {
            Action::Focus => WidgetUse::Focus,
            Action::Click => WidgetUse::Activate,
            Action::Increment => WidgetUse::StepOn,
            Action::Decrement => WidgetUse::StepBack,
            _ => return None,
        };
        Some(Input::Widget(self.active.get(&target_node)?.clone(), how))
    }

    pub fn update(&mut self, app: &mut App) {
        if !app.has_reader() {
            return;
        }
        self.adapter.update_if_active(|| {
            let Narration { tree: widgets, focus_id, news } = app.narrate();
            let mut tree = Tree { focus_id, news, ..Tree::default() };
            tree.add_window(&widgets);
            self.active = tree.active;
            let (nodes, focus) = (tree.nodes, tree.focus.unwrap_or(ROOT));
            TreeUpdate { nodes, tree: Some(TreeInfo::new(ROOT)), tree_id: TreeId::ROOT, focus }
        });
    }
}

#[derive(Default)]
struct Tree {
    nodes: Vec<(NodeId, Node)>,
    active: HashMap<NodeId, String>,
    focus_id: Option<String>,
    focus: Option<NodeId>,
    news: Option<News>,
}

fn node_id(key: impl Hash) -> NodeId {
    NodeId(FxBuildHasher.hash_one(key))
}

impl Tree {
    fn add_window(&mut self, window: &Widget) {
        // What lies under a menu is out of reach.
        let top = window.children.iter().rposition(|layer| !matches!(layer.role, Role::Notice(_)));
        let mut children = self.add_all(&window.children[top.unwrap_or(0)..], ROOT);
        children.extend(self.add_news());
        let mut root = Node::new(Spoken::Window);
        root.set_label("Wobbot");
        root.set_children(children);
        self.nodes.push((ROOT, root));
    }

    /// News is a node that takes the focus. Every reader speaks that, and not every one a live region.
    fn add_news(&mut self) -> Option<NodeId> {
        let News { number, words } = self.news.take()?;
        let mut node = Node::new(Spoken::Paragraph);
        node.set_label(words);
        node.add_action(Action::Focus);
        self.nodes.push((node_id(number), node));
        self.focus = Some(node_id(number));
        self.focus
    }

    fn add_all(&mut self, widgets: &[Widget], parent: NodeId) -> Vec<NodeId> {
        let mut ids = Vec::new();
        for (index, widget) in widgets.iter().enumerate() {
            // Only widgets that do something are sure to have an id of their own.
            let twins = widgets[..index].iter().filter(|other| other.id == widget.id).count();
            let id = node_id((parent.0, &widget.id, twins));
            let Some(mut node) = node_of(widget) else { continue };
            if !is_said_whole(widget) {
                let mut children = self.add_all(&widget.children, id);
                // So that the reader introduces the dialog.
                if widget.role == Role::Dialog {
                    children.extend(self.add_news());
                }
                node.set_children(children);
            }
            if widget.action.is_some() {
                self.active.insert(id, widget.id.clone());
            }
            if self.focus_id.as_ref() == Some(&widget.id) {
                node.add_action(Action::Focus);
                self.focus = Some(id);
            }
            self.nodes.push((id, node));
            ids.push(id);
        }
        ids
    }
}

/// Whether its own name has all that its children say.
fn is_said_whole(widget: &Widget) -> bool {
    matches!(widget.role, Role::Stepper | Role::Choice | Role::Tile | Role::Notice(_))
}

/// `None` for what is only there to be seen.
fn node_of(widget: &Widget) -> Option<Node> {
    let role = match widget.role {
        Role::ScrollBar | Role::Arrow => return None,
        Role::Group | Role::Diagram | Role::Veil => Spoken::GenericContainer,
        Role::Dialog => Spoken::Dialog,
        Role::Board if !widget.children.is_empty() => Spoken::Grid,
        Role::Table => Spoken::Table,
        Role::Row => Spoken::Row,
        Role::Cell => Spoken::Cell,
        Role::Status(_) | Role::Notice(_) => Spoken::Status,
        Role::Stepper => Spoken::SpinButton,
        Role::Field => Spoken::TextInput,
        Role::Choice => Spoken::RadioButton,
        _ if widget.action.is_some() => Spoken::Button,
        Role::Heading => Spoken::Heading,
        Role::Board | Role::Medal(_) => Spoken::Image,
        _ => Spoken::Label,
    };
    let mut node = Node::new(role);
    match role {
        Spoken::Label => node.set_value(widget.spoken()),
        Spoken::GenericContainer => {}
        _ => node.set_label(widget.spoken()),
    }
    match role {
        Spoken::RadioButton => node.set_toggled(widget.is_selected.into()),
        Spoken::SpinButton => {
            node.add_action(Action::Increment);
            node.add_action(Action::Decrement);
        }
        Spoken::Dialog => {
            let paragraphs = widget.children.iter().filter(|child| child.role == Role::Paragraph);
            node.set_description(paragraphs.map(Widget::spoken).collect::<Vec<_>>().join(" "));
            node.set_modal();
        }
        _ => {}
    }
    if widget.action.is_some() {
        node.add_action(Action::Click);
        node.add_action(Action::Focus);
    }
    let (min, max) = (widget.rect.min, widget.rect.max);
    node.set_bounds(accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()));
    Some(node)
}
