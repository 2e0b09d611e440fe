//! The one frame function. Window, screenshot and benchmark each give it time and an output.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::game_clock::GameClock;
use super::looks::Update;
use super::profiler::{Profiler, Setup, Stage};
use super::{Looks, banner, screenshot};
use crate::app::App;
use crate::assets::wgsl::Mistake;
use crate::assets::{DebugView, Shaders};
use crate::input::{Intent, Tool};
use crate::render::{Gpu, Region, Renderer, Repaint, Work};
use crate::scene::{Card, Scene};
use crate::screens::{ToolRequest, Wake};
use crate::ui::Canvas;

/// How long a note stays on the status card.
const NOTE_TIME: Duration = Duration::from_secs(8);
/// A picture that has not changed for this long is at rest.
const STILLNESS: Duration = Duration::from_millis(30);

/// Where frames go.
pub trait Output {
    /// The texture for this frame, or `None` if it cannot be shown now. `finished` is the renderer's
    /// own picture, if nothing goes over it. An output that can show any texture gives that back.
    fn acquire(&mut self, gpu: &Gpu, finished: Option<&wgpu::Texture>) -> Option<wgpu::Texture>;
    /// Whether that texture still holds the last frame.
    fn keeps_picture(&self) -> bool;
    /// Outside `changed`, the frame is the same as the last one shown.
    fn present(&mut self, gpu: &Gpu, changed: &Region);
    /// For the profiler to name, such as `present mode Fifo`.
    fn description(&self) -> &'static str;
}

/// What the development options set up.
#[derive(Default)]
pub struct Tools {
    pub looks: Looks,
    pub profiler: Profiler,
    pub repaint: Repaint,
}

impl Tools {
    pub fn renderer(
        &mut self,
        app: &App,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
    ) -> Result<Renderer, Mistake> {
        self.looks.renderer(|shaders, meshes: &_| {
            Renderer::new(gpu.clone(), format, app.font(), shaders, meshes)
        })
    }
}

pub struct Engine {
    pub app: App,
    pub tools: Tools,
    renderer: Renderer,
    clock: GameClock,
    /// What shaders read as `globals.time`.
    shader_time: f64,
    view: DebugView,
    wants_screenshot: bool,
    /// What the status card says in passing, and until when.
    notes: Option<(Vec<String>, Instant)>,
    /// The faults that standard error has been told of.
    told: Vec<String>,
    reloads: u32,
    last_change: Instant,
    /// The output does not hold the last frame painted.
    is_output_stale: bool,
}

impl Engine {
    /// Fails on a mistake in the look, unless that is being watched and so can be mended.
    pub fn new(app: App, tools: Tools, renderer: Renderer) -> anyhow::Result<Engine> {
        let mut engine = Engine::with_renderer(app, tools, renderer);
        if !engine.tools.looks.is_watching() {
            engine.tell_of_unused();
            engine.check()?;
        }
        engine.tell_of_look();
        Ok(engine)
    }

    /// Carries on with another device, after one was lost.
    pub fn after_loss(app: App, tools: Tools, renderer: Renderer) -> Engine {
        let mut engine = Engine::with_renderer(app, tools, renderer);
        engine.tell_of_look();
        engine
    }

    fn with_renderer(mut app: App, tools: Tools, renderer: Renderer) -> Engine {
        app.set_style(renderer.shaders().constants.style);
        Engine {
            view: tools.looks.view(),
            app,
            tools,
            renderer,
            clock: GameClock::default(),
            shader_time: 0.0,
            wants_screenshot: false,
            notes: None,
            told: Vec::new(),
            reloads: 0,
            last_change: Instant::now(),
            is_output_stale: true,
        }
    }

    /// Fails if the picture is not the one that was asked for.
    pub fn check(&self) -> anyhow::Result<()> {
        match self.tools.looks.faults().next() {
            Some(fault) => Err(anyhow!("{fault}")),
            None => Ok(self.gpu().check()?),
        }
    }

    pub fn shaders(&self) -> Arc<Shaders> {
        self.renderer.shaders().clone()
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    /// Makes the next frame go to the output even if nothing in it has changed.
    pub fn expose(&mut self) {
        self.is_output_stale = true;
    }

    pub fn is_output_stale(&self) -> bool {
        self.is_output_stale
    }

    pub fn advance(&mut self, real_seconds: f64) {
        let began = Instant::now();
        self.update(real_seconds);
        self.tools.profiler.add(Stage::Update, began);
    }

    fn update(&mut self, real_seconds: f64) {
        self.use_tools();
        let seconds = self.clock.advance(real_seconds);
        self.app.set_clock_altered(!self.clock.is_real());
        self.app.advance(seconds);
        if !self.app.settings().reduced_motion {
            self.shader_time += seconds;
        }
    }

    /// Whether the look moves with time alone.
    pub fn is_animated(&self) -> bool {
        self.renderer.reads_time() && !self.app.settings().reduced_motion
    }

    /// When the picture next needs a look, if no input comes first.
    pub fn wake(&self) -> Wake {
        let game = match self.app.wake() {
            _ if self.clock.is_frozen() => self.app.wake_for_work(),
            _ if self.is_animated() => Wake::NextFrame,
            wake => wake.at_speed(self.clock.speed()),
        };
        let notes =
            self.notes.as_ref().map(|(_, until)| until.saturating_duration_since(Instant::now()));
        let waits = notes.into_iter().chain(self.tools.profiler.next_refresh());
        waits.map(|wait| Wake::After(wait.as_secs_f64())).fold(game, Wake::sooner)
    }

    /// Shows the game as it is now. Gives the work done, or `None` if nothing was painted.
    pub fn frame(&mut self, output: &mut dyn Output) -> Option<Work> {
        // Keys may have come since time last passed.
        self.update(0.0);
        self.update_look();
        let cards = self.cards();

        let mut since = Instant::now();
        let scene = Scene { cards, time: self.shader_time as f32, ..self.app.scene() };
        self.tell_profiler(&scene, output.description());
        let profiler = &mut self.tools.profiler;
        since = profiler.add(Stage::View, since);
        // So that a still picture has a cost to show. A pause in the middle of a motion is not one.
        let is_still = self.last_change.elapsed() >= STILLNESS;
        let must_paint =
            profiler.is_continuous && (is_still || self.tools.repaint == Repaint::Full);
        let planned = self.renderer.plan(&scene, self.tools.repaint, must_paint);
        since = profiler.add(Stage::Plan, since);
        let is_all_new = self.is_output_stale
            || planned.have_cards_changed()
            || self.view == DebugView::Repainted;

        let mut work = None;
        if planned.repaints() || planned.have_cards_changed() || self.is_output_stale {
            let painted = self.renderer.paint(&planned, profiler.number_to_time());
            since = profiler.add(Stage::Submit, since);
            let texture = output.acquire(self.renderer.gpu(), self.renderer.finished_frame());
            since = profiler.add(Stage::Acquire, since);
            let whole = &Region::whole(scene.size);
            let changed = if is_all_new { whole } else { planned.changed() };
            let lacking = if output.keeps_picture() { changed } else { whole };
            let done = self.renderer.show(painted, texture.as_ref(), lacking);
            self.is_output_stale = texture.is_none();
            if texture.is_some() {
                output.present(self.renderer.gpu(), changed);
                profiler.add(Stage::Present, since);
                work = planned.repaints().then_some(done);
            }
        }
        // Only now, or a slow frame would count as stillness.
        if planned.has_scene_changed() {
            self.last_change = Instant::now();
        }
        // A frame that painted a card would put the tools' own cost in the figures.
        profiler.end_frame(work, planned.have_cards_changed(), self.app.activity());
        profiler.add_gpu_times(self.renderer.take_gpu_times());
        if std::mem::take(&mut self.wants_screenshot) {
            self.save_screenshot();
        }
        work
    }

    /// The last frame, without the tools' cards, as RGB bytes with the top row first.
    pub fn pixels(&self) -> anyhow::Result<Vec<u8>> {
        Ok(self.renderer.read_frame()?)
    }

    pub fn png(&self) -> anyhow::Result<Vec<u8>> {
        Ok(screenshot::encode(&self.pixels()?, self.app.size())?)
    }

    /// Waits for the times of the last frames, and gives back the parts.
    pub fn finish(mut self) -> (App, Tools) {
        if !self.gpu().is_lost() && self.gpu().wait().is_ok() {
            self.tools.profiler.add_gpu_times(self.renderer.take_gpu_times());
        }
        (self.app, self.tools)
    }

    fn use_tools(&mut self) {
        for request in self.app.take_tool_requests() {
            match request {
                ToolRequest::Use(Tool::Profiler) => self.tools.profiler.toggle_panel(),
                ToolRequest::Use(Tool::DebugView) => self.view = self.view.next(),
                ToolRequest::Use(Tool::Freeze) => self.clock.toggle_frozen(),
                ToolRequest::Use(Tool::Step) => self.clock.step(),
                ToolRequest::Use(Tool::Slow) => self.clock.next_speed(),
                ToolRequest::Use(Tool::Screenshot) => self.wants_screenshot = true,
                ToolRequest::Mark(name) => self.tools.profiler.mark(name),
            }
        }
    }

    fn update_look(&mut self) {
        let began = Instant::now();
        let Some(update) = self.tools.looks.update(&mut self.renderer, self.app.look(), self.view)
        else {
            return;
        };
        self.app.set_style(self.renderer.shaders().constants.style);
        self.tools.profiler.add(Stage::Reload, began);
        self.tools.profiler.mark(update.name());
        self.tools.profiler.outdate_setup();
        if update == Update::Reload {
            self.reloads += 1;
        }
        self.tell_of_look();
    }

    fn tell_of_look(&mut self) {
        let faults: Vec<String> = self.tools.looks.faults().map(ToString::to_string).collect();
        for fault in faults.iter().filter(|fault| !self.told.contains(fault)) {
            log::error!("{fault}");
        }
        if faults.is_empty() && !self.told.is_empty() {
            log::info!("The reloaded files are sound again.");
        }
        self.told = faults;
        self.tell_of_unused();
    }

    fn tell_of_unused(&mut self) {
        let notes = self.tools.looks.take_notes();
        if !notes.is_empty() {
            self.tell(notes);
        }
    }

    fn tell(&mut self, mut notes: Vec<String>) {
        for note in &notes {
            log::info!("{note}");
        }
        notes.truncate(3);
        self.notes = Some((notes, Instant::now() + NOTE_TIME));
    }

    fn tell_profiler(&mut self, scene: &Scene, output: &'static str) {
        let profiler = &mut self.tools.profiler;
        let is_known = |setup: &Setup| setup.size == scene.size && setup.output == output;
        if !profiler.setup().is_some_and(is_known) {
            profiler.begin_setup(Setup {
                adapter: self.renderer.gpu().name(),
                has_timestamps: self.renderer.gpu().has_timestamps(),
                size: scene.size,
                look: self.tools.looks.drawn().to_string(),
                reloads: self.reloads,
                view: self.view,
                repaint: self.tools.repaint,
                why_whole: self.renderer.why_frames_are_whole(),
                why_post_runs_everywhere: self.renderer.shaders().why_post_runs_everywhere(),
                output,
            });
        }
    }

    fn save_screenshot(&mut self) {
        self.gpu().forget_errors();
        let saved = self.png().and_then(|png| {
            let folder = self.app.data_folder().context("there is no folder to keep it in")?;
            let folder = folder.join("screenshots");
            screenshot::save_numbered(&folder, &png).with_context(|| folder.display().to_string())
        });
        self.tell(vec![match saved {
            Ok(path) => format!("Saved {}", path.display()),
            Err(error) => format!("Cannot save a screenshot: {error:#}"),
        }]);
        self.expose();
    }

    fn cards(&mut self) -> Vec<Card> {
        self.notes.take_if(|(_, until)| *until <= Instant::now());
        let mut status = self.notes.as_ref().map_or_default(|(notes, _)| notes.clone());
        let key = |tool| self.app.key_for(&Intent::Tool(tool));
        if self.clock.is_frozen() {
            status.push(format!(
                "Frozen. {} steps, {} goes on.",
                key(Tool::Step),
                key(Tool::Freeze)
            ));
        }
        if self.clock.speed() != 1.0 {
            status.push(format!("Speed {}×. {} changes it.", self.clock.speed(), key(Tool::Slow)));
        }
        if self.view != DebugView::Off {
            status.push(format!(
                "View: {}. {} shows the next.",
                self.view.name(),
                key(Tool::DebugView)
            ));
        }

        let canvas = &mut Canvas::new(self.app.viewport());
        let faults = banner::faults(canvas, self.tools.looks.faults());
        let status = banner::status(canvas, &status, faults.as_ref());
        let panel = self.tools.profiler.panel(canvas, || self.renderer.gpu_memory());
        [panel, faults, status].into_iter().flatten().collect()
    }
}
