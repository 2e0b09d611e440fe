//! One screen with menus over it, and the way of an intent to whoever takes it.

use glam::vec2;

use crate::input::{Intent, KeyContext};
use crate::screens::{self, Action, Context, Screen, Widget};
use crate::ui::focus;

struct Layer {
    screen: Box<dyn Screen>,
    /// The id of the widget that the focus was last moved to.
    focus: Option<String>,
    /// Of the widget that the pointer last moved onto. A change of text size may move it away.
    pointed: Option<String>,
}

impl Layer {
    fn new(screen: Box<dyn Screen>) -> Layer {
        Layer { screen, focus: None, pointed: None }
    }
}

pub struct Stack {
    base: Layer,
    /// The top one last.
    menus: Vec<Layer>,
}

impl Stack {
    pub fn new(screen: Box<dyn Screen>) -> Stack {
        Stack { base: Layer::new(screen), menus: Vec::new() }
    }

    pub fn base(&self) -> &dyn Screen {
        &*self.base.screen
    }

    pub fn base_mut(&mut self) -> &mut dyn Screen {
        &mut *self.base.screen
    }

    pub fn top(&self) -> &dyn Screen {
        &*self.top_layer().screen
    }

    fn top_layer(&self) -> &Layer {
        self.menus.last().unwrap_or(&self.base)
    }

    fn top_layer_mut(&mut self) -> &mut Layer {
        self.menus.last_mut().unwrap_or(&mut self.base)
    }

    pub fn open(&mut self, screen: Box<dyn Screen>, context: &mut Context) {
        self.menus.push(Layer::new(screen));
        context.window_mut().has_menu = true;
    }

    pub fn close(&mut self, context: &mut Context) {
        self.keep_menus(self.menus.len().saturating_sub(1), context);
    }

    pub fn pass_down(&mut self, intent: &Intent, context: &mut Context) {
        self.keep_menus(0, context);
        self.handle(intent, context);
    }

    pub fn show(
        &mut self,
        make: impl FnOnce(&mut Context) -> Box<dyn Screen>,
        context: &mut Context,
    ) {
        self.keep_menus(0, context);
        self.base.screen.close(context);
        *self = Stack::new(make(context));
    }

    fn keep_menus(&mut self, count: usize, context: &mut Context) {
        self.menus.truncate(count);
        context.window_mut().has_menu = !self.menus.is_empty();
    }

    pub fn widgets(&self, context: &Context) -> Widget {
        let mut layers = vec![self.base.screen.widgets(context)];
        if let Some(menu) = self.menus.last() {
            layers[0].disable();
            layers.push(menu.screen.widgets(context));
        }
        Widget::group("window", context.viewport().window, layers)
    }

    fn has_focus_by_keys(&self) -> bool {
        matches!(self.top().key_context(), KeyContext::Menu | KeyContext::Binding)
    }

    /// In a menu something always has the focus. Elsewhere only what is pointed at does.
    pub fn focus<'a>(&self, tree: &'a Widget, context: &Context) -> Option<&'a Widget> {
        if self.has_focus_by_keys() {
            focus::current(tree, self.top_layer().focus.as_deref())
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
        if self.top_layer_mut().screen.handle(intent, context) {
            return;
        }
        match intent {
            Intent::Menu => self.close(context),
            // These reach the level behind a menu.
            Intent::Copy | Intent::Save | Intent::Import(_)
                if !self.menus.is_empty() && self.base.screen.handle(intent, context) => {}
            _ if self.has_focus_by_keys() && self.navigate(intent, context) => {}
            _ => screens::handle_anywhere(intent, context),
        }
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
