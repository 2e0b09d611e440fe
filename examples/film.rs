//! Writes a replay as numbered PNG frames, to study motion or to make an animation:
//! `cargo run --release --example film -- REPLAY FOLDER FRAMES_A_SECOND`

use std::path::Path;

use anyhow::bail;
use wobbot::app::{App, USUAL_SIZE};
use wobbot::render::Gpu;
use wobbot::screens::{FirstScreen, Launch, Replay, Wake};
use wobbot::tools::{Headless, Tools};

fn main() -> anyhow::Result<()> {
    let [_, replay, folder, rate] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: film REPLAY FOLDER FRAMES_A_SECOND");
    };
    let viewer = Replay::new(&std::fs::read_to_string(replay)?)?;
    let app = App::new(Launch::default(), FirstScreen::Replay(viewer));
    let mut headless = Headless::new(app, Tools::default(), &Gpu::headless()?, USUAL_SIZE)?;
    std::fs::create_dir_all(folder)?;
    for frame in 0.. {
        std::fs::write(Path::new(folder).join(format!("{frame:05}.png")), headless.png()?)?;
        headless.engine.advance(1.0 / rate.parse::<f64>()?);
        if headless.engine.app.next_change() == Wake::Never {
            break;
        }
    }
    Ok(())
}
