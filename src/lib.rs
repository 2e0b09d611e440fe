pub mod assets;
pub mod render;
pub mod rules;
pub mod scene;
pub mod session;
pub mod store;
pub mod view;
