//! Everything that needs no window.

mod cli;
mod codes;
mod drafts;
mod drunk_sim;
mod editor;
mod full_disk;
mod fuzz;
mod generator;
mod layout;
mod level_files;
mod level_lists;
mod meshes;
mod monkey;
mod outputs;
mod phases;
mod pictures;
mod replays;
mod saves;
mod scores;
mod screens;
mod settings;
mod sound;
mod stickochet;
mod support;
mod two_copies;
