//! The widget tree, which serves painting, the pointer, the focus and tests. It knows nothing of
//! either game.

mod canvas;
pub mod focus;
mod menu;
mod paint;
mod shortcuts;
mod table;
mod theme;
mod viewport;
mod widget;

pub use canvas::Canvas;
pub use menu::Menu;
pub use paint::paint;
pub use shortcuts::arrange_shortcuts;
pub use table::Table;
pub use theme::Theme;
pub use viewport::{BODY, LINE_HEIGHT, Viewport};
pub use widget::{Align, Role, Urgency, Widget};
