//! Screens and the menus over them, and the way of an intent to whoever takes it.

use glam::vec2;

use crate::input::{Intent, WidgetUse};
use crate::screens::{self, Action, Context, Screen, Widget};
use crate::ui::focus;

struct Layer {
    screen: Box<dyn Screen>,
    /// A menu lets the screen under it show and go on. Any other layer hides it and makes it wait.
    is_menu: bool,
    /// The id of the widget that the focus was last moved to.
    focus: Option<String>,
    /// Of the widget that the pointer last moved onto. A change of text size may move it away.
    pointed: Option<String>,
}

impl Layer {
    fn new(screen: Box<dyn Screen>, is_menu: bool) -> Layer {
        Layer { screen, is_menu, focus: None, pointed: None }
    }
}

/// The top one last. The first is no menu.
pub struct Stack(Vec<Layer>);

impl Stack {
    pub fn new(screen: Box<dyn Screen>) -> Stack {
        Stack(vec![Layer::new(screen, false)])
    }

    fn base_index(&self) -> usize {
        self.0.iter().rposition(|layer| !layer.is_menu).unwrap_or(0)
    }

    /// The screen on show, under any menus.
    pub fn base(&self) -> &dyn Screen {
        &*self.0[self.base_index()].screen
    }

    pub fn base_mut(&mut self) -> &mut dyn Screen {
        let index = self.base_index();
        &mut *self.0[index].screen
    }

    pub fn top(&self) -> &dyn Screen {
        &*self.top_layer().screen
    }

    fn top_layer(&self) -> &Layer {
        self.0.last().expect("there is always a screen")
    }

    fn top_layer_mut(&mut self) -> &mut Layer {
        self.0.last_mut().expect("there is always a screen")
    }

    pub fn open(&mut self, screen: Box<dyn Screen>, is_menu: bool, context: &mut Context) {
        self.0.push(Layer::new(screen, is_menu));
        context.window_mut().has_menu = is_menu;
    }

    pub fn close(&mut self, context: &mut Context) {
        self.keep(self.0.len().max(2) - 1, context);
    }

    pub fn close_menus(&mut self, context: &mut Context) {
        self.keep(self.base_index() + 1, context);
    }

    pub fn pass_down(&mut self, intent: &Intent, context: &mut Context) {
        self.close_menus(context);
        self.handle(intent, context);
    }

    pub fn show(
        &mut self,
        make: impl FnOnce(&mut Context) -> Box<dyn Screen>,
        context: &mut Context,
    ) {
        self.close_all(context);
        *self = Stack::new(make(context));
    }

    /// The first screen is told, and stays, so that there is still one to draw.
    pub fn close_all(&mut self, context: &mut Context) {
        self.keep(1, context);
        self.base_mut().close(context);
    }

    fn keep(&mut self, count: usize, context: &mut Context) {
        for mut layer in self.0.drain(count..).rev() {
            layer.screen.close(context);
        }
        context.window_mut().has_menu = self.top_layer().is_menu;
    }

    pub fn widgets(&self, context: &Context) -> Widget {
        let mut layers = vec![self.base().widgets(context)];
        if self.top_layer().is_menu {
            layers[0].disable();
            layers.push(self.top().widgets(context));
        }
        Widget::group("window", context.viewport().window, layers)
    }

    fn has_focus_by_keys(&self) -> bool {
        self.top().key_context().has_focus()
    }

    /// In a menu something always has the focus. Elsewhere only what is pointed at does.
    pub fn focus<'a>(&self, tree: &'a Widget, context: &Context) -> Option<&'a Widget> {
        if self.has_focus_by_keys() {
            let moved_to = self.top_layer().focus.clone().filter(|id| tree.find(id).is_some());
            focus::current(tree, moved_to.or_else(|| self.top().first_focus(context)).as_deref())
        } else {
            focus::at(tree, context.window().aim?)
        }
    }

    /// A widget under a click comes first, then the top screen, the focus, and the usual meaning.
    pub fn handle(&mut self, intent: &Intent, context: &mut Context) {
        if let Intent::Pick { from, to } = *intent {
            let tree = self.top().widgets(context);
            if let Some(pressed) = tree.hit(from) {
                if tree.hit(to).is_some_and(|released| released.id == pressed.id) {
                    self.move_focus(focus::at(&tree, to));
                    self.perform(pressed.action.as_ref(), context);
                }
                return;
            }
        }
        if let Intent::Widget(id, how) = intent {
            return self.use_widget(id, *how, context);
        }
        if self.top_layer_mut().screen.handle(intent, context) {
            return;
        }
        match intent {
            Intent::Menu => self.close(context),
            // These reach the level behind a menu.
            Intent::Copy | Intent::CopyAll | Intent::Save | Intent::Import(_)
                if self.top_layer().is_menu && self.base_mut().handle(intent, context) => {}
            _ if self.has_focus_by_keys() && self.navigate(intent, context) => {}
            _ => screens::handle_anywhere(intent, context),
        }
    }

    fn use_widget(&mut self, id: &str, how: WidgetUse, context: &mut Context) {
        let tree = self.top().widgets(context);
        let Some(widget) = tree.all().find(|widget| widget.id == id && widget.action.is_some())
        else {
            return;
        };
        self.move_focus(Some(widget));
        let action = match how {
            WidgetUse::Focus => None,
            WidgetUse::Activate => widget.action.as_ref(),
            WidgetUse::StepBack => widget.step(false),
            WidgetUse::StepOn => widget.step(true),
        };
        self.perform(action, context);
    }

    /// Tells whether the intent was one for the focus.
    fn navigate(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let tree = self.top().widgets(context);
        let Some(current) = self.focus(&tree, context) else { return false };
        match *intent {
            Intent::Confirm => self.perform(current.action.as_ref(), context),
            Intent::Aim(pixel) => {
                let pointed = focus::at(&tree, pixel);
                self.top_layer_mut().pointed = pointed.map(|widget| widget.id.clone());
                self.move_focus(pointed);
            }
            Intent::StepFocus(steps) => self.move_focus(focus::after(&tree, current, steps, true)),
            Intent::Move(dir) => {
                let (right, down) = dir.delta();
                match current.step(right > 0).filter(|_| right != 0) {
                    Some(step) => self.perform(Some(step), context),
                    None => self.move_focus(focus::towards(
                        &tree,
                        current,
                        vec2(right.into(), down.into()),
                    )),
                }
            }
            Intent::Scroll(down) => {
                let pointed =
                    context.window().aim.and_then(|pixel| match &self.top_layer().pointed {
                        Some(id) => tree.find(id),
                        None => focus::at(&tree, pixel),
                    });
                match pointed.and_then(|widget| widget.step(down < 0)) {
                    Some(step) => self.perform(Some(step), context),
                    None => self.move_focus(focus::after(&tree, current, down, false)),
                }
            }
            _ => return false,
        }
        true
    }

    fn move_focus(&mut self, to: Option<&Widget>) {
        if let Some(widget) = to {
            self.top_layer_mut().focus = Some(widget.id.clone());
        }
    }

    fn perform(&mut self, action: Option<&Action>, context: &mut Context) {
        match action {
            Some(Action::Intent(intent)) => self.handle(intent, context),
            Some(Action::Run(run)) => run(context),
            None => {}
        }
    }
}
