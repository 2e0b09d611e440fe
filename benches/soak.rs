//! Plays and draws 10,000 rounds of each game, and prints resident memory on the way:
//! `cargo bench --bench soak`. Only Linux tells that figure.

use glam::UVec2;
use wobbot::app::App;
use wobbot::render::Gpu;
use wobbot::rules::Mode;
use wobbot::screens::{FirstScreen, Launch, Request};
use wobbot::tools::{Headless, Tools};

fn main() -> anyhow::Result<()> {
    let gpu = Gpu::headless()?;
    for mode in Mode::ALL {
        let launch =
            Launch { seed: Some(1), autoplay: true, prints_events: true, ..Launch::default() };
        let app = App::new(launch, FirstScreen::Game(mode));
        let mut headless = Headless::new(app, Tools::default(), &gpu, UVec2::new(640, 360))?;
        let mut rounds = 0;
        for milestone in [100, 1000, 5000, 10_000] {
            while rounds < milestone {
                headless.engine.advance(2.3);
                headless.frame();
                let is_win = |request: &&Request| matches!(request, Request::Print(line) if line.contains("\"won\""));
                rounds += headless.engine.app.take_requests().iter().filter(is_win).count();
            }
            let status = std::fs::read_to_string("/proc/self/status")?;
            let resident =
                status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default();
            println!("{}, round {milestone}: {}", mode.name(), resident.trim());
        }
    }
    Ok(())
}
