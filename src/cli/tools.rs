//! Sets up the look and the tools as the command line asks.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::args::ShellArgs;
use crate::assets::Look;
use crate::store::output::OutputFile;
use crate::tools::profiler::Trace;
use crate::tools::{Looks, Tools};

/// The look that the command line names, and the folders to watch for it.
pub struct LookChoice {
    pub look: Option<Look>,
    watched: Vec<PathBuf>,
}

impl LookChoice {
    pub fn new(shell: &ShellArgs) -> anyhow::Result<LookChoice> {
        let Some(folder) = &shell.hot_reload else {
            return Ok(LookChoice { look: shell.look.clone(), watched: Vec::new() });
        };
        let start = shell.look.clone().unwrap_or_default();
        let (folder, mut watched) = match (folder.clone(), start) {
            (Some(folder), start) => {
                if start.copy_to_new(&folder)? {
                    log::info!("Edit the files in {}", folder.join("shaders").display());
                } else if shell.look.is_some() {
                    log::info!("{} has shaders already, so --look is not used.", folder.display());
                }
                (folder.clone(), vec![folder])
            }
            (None, Look::Folder(folder)) => (folder.clone(), vec![folder]),
            // Not the whole checkout, whose target/ is huge.
            (None, start) if start == Look::default() => {
                let checkout = checkout()?;
                let watched = vec![checkout.join("shaders"), checkout.join("assets")];
                (checkout, watched)
            }
            (None, Look::BuiltIn(name)) => {
                let folder = checkout()?.join("looks").join(name);
                (folder.clone(), vec![folder])
            }
        };
        watched.extend(shell.assets.clone());
        Ok(LookChoice { look: Some(Look::Folder(folder)), watched })
    }

    /// `look` is this choice, or else the one in the settings.
    pub fn tools(
        &self,
        shell: &ShellArgs,
        look: &Look,
        trace: Option<OutputFile>,
    ) -> anyhow::Result<Tools> {
        // A picture is taken once, so a mistake in it cannot wait to be mended.
        let watched = if shell.screenshot.is_some() { &[] } else { &self.watched[..] };
        let looks = Looks::open(look.clone(), shell.view, shell.assets.clone(), watched)?;
        let mut tools = Tools { looks, repaint: shell.repaint, ..Tools::default() };
        tools.profiler.trace = trace.map(Trace::new);
        Ok(tools)
    }
}

/// The present folder if it is a checkout, or else the one that the game was built in.
fn checkout() -> anyhow::Result<PathBuf> {
    let is_checkout = |folder: &&Path| {
        folder.join("shaders/prelude.wgsl").exists()
            && folder.join("assets/stickochet.blend").exists()
    };
    let found = [".", env!("CARGO_MANIFEST_DIR")].into_iter().map(Path::new).find(is_checkout);
    found.map(Path::to_owned).context(
        "there is no checkout to watch; use --hot-reload DIR, which starts a new look in DIR",
    )
}
