//! Shows a software Vulkan driver's frames on X11 by sending only what changed. Its own swapchain
//! sends the whole window down the server's socket, which takes longer than most frames do.
//!
//! The parts go through shared memory to a back buffer in the server, which is then shown whole, as
//! a swapchain's is.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{ConnectionExt as _, PutImageRequest};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, ImageFormat, ImageOrder};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::platform::surface::Presenter;
use crate::render::{Area, Gpu, Region, padded_bytes, padded_row_bytes};
use crate::tools::Output;

const FORMAT: TextureFormat = TextureFormat::Bgra8Unorm;
const DEPTH: u8 = 24;
const PIXEL_BYTES: u64 = 4;
/// Pixels are read back and sent in loads of at most this size.
const LOAD_BYTES: u64 = 1 << 20;
/// How many the shared memory holds.
const SHARED_LOADS: u64 = 4;

pub struct PutImage {
    connection: RustConnection,
    window: u32,
    back_buffer: u32,
    context: u32,
    read_back: wgpu::Buffer,
    /// Memory that the server has mapped, and its name there.
    shared: File,
    segment: u32,
    /// Of the back buffer, once that has been made.
    size: Option<UVec2>,
    /// For frames with cards over them.
    own_picture: Option<wgpu::Texture>,
    acquired: Option<wgpu::Texture>,
}

impl PutImage {
    /// `None` where a swapchain serves better, or the window's pixels are not laid out as ours.
    pub fn open(gpu: &Gpu, window: u32) -> Option<PutImage> {
        let is_wanted = gpu.is_software_vulkan()
            && !Gpu::is_being_captured()
            && std::env::var_os("WOBBOT_SWAPCHAIN").is_none();
        if !is_wanted {
            return None;
        }
        let (connection, _) = x11rb::connect(None).ok()?;
        let visual = connection.get_window_attributes(window).ok()?.reply().ok()?.visual;

        let setup = connection.setup();
        let depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
        let mut visuals =
            depths.filter(|found| found.depth == DEPTH).flat_map(|found| &found.visuals);
        let mut formats = setup.pixmap_formats.iter();
        let is_usable = setup.image_byte_order == ImageOrder::LSB_FIRST
            && visuals.any(|found| found.visual_id == visual && found.red_mask == 0xFF_0000)
            && formats.any(|found| found.depth == DEPTH && found.bits_per_pixel == 32);

        if !is_usable {
            return None;
        }

        let (context, back_buffer) =
            (connection.generate_id().ok()?, connection.generate_id().ok()?);
        connection.create_gc(context, window, &CreateGCAux::new().graphics_exposures(0)).ok()?;
        let (shared, segment) =
            (tempfile::tempfile_in("/dev/shm").ok()?, connection.generate_id().ok()?);
        // Written, not just sized, so that a lack of room shows now.
        io::copy(&mut io::repeat(0).take(SHARED_LOADS * LOAD_BYTES), &mut &shared).ok()?;
        // A server on another machine refuses this.
        connection.shm_attach_fd(segment, shared.try_clone().ok()?, true).ok()?.check().ok()?;
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let read_back = gpu.buffer("parts of the window", LOAD_BYTES, usage);
        Some(PutImage {
            connection,
            window,
            back_buffer,
            context,
            read_back,
            shared,
            segment,
            size: None,
            own_picture: None,
            acquired: None,
        })
    }

    fn make_back_buffer(&self, size: UVec2) -> anyhow::Result<()> {
        if self.size.is_some() {
            self.connection.free_pixmap(self.back_buffer)?;
        }
        self.connection.create_pixmap(
            DEPTH,
            self.back_buffer,
            self.window,
            size.x as u16,
            size.y as u16,
        )?;
        Ok(())
    }

    fn send(&self, gpu: &Gpu, picture: &wgpu::Texture, changed: &Region) -> anyhow::Result<()> {
        let PutImage { connection, window, back_buffer, context, read_back, shared, .. } = self;
        for (index, load) in (0..).zip(loads(changed)) {
            let mut offset = index % SHARED_LOADS * LOAD_BYTES;
            if offset == 0 {
                // The server must have read what is about to be overwritten.
                connection.sync()?;
            }
            gpu.read_areas(picture, &load, read_back, |bytes| shared.write_all_at(bytes, offset))??;
            for area in load {
                self.put(area, offset)?;
                offset += padded_bytes(area.size());
            }
            connection.flush()?;
        }
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        connection.copy_area(*back_buffer, *window, *context, 0, 0, 0, 0, width, height)?;
        Ok(connection.flush()?)
    }

    /// Has the server copy `area` to the back buffer, from this `offset` in the shared memory.
    fn put(&self, area: Area, offset: u64) -> anyhow::Result<()> {
        let size = area.size();
        let request = PutImageRequest {
            drawable: self.back_buffer,
            gc: self.context,
            total_width: (padded_row_bytes(size.x) / PIXEL_BYTES) as u16,
            total_height: size.y as u16,
            src_width: size.x as u16,
            src_height: size.y as u16,
            dst_x: area.min.x as i16,
            dst_y: area.min.y as i16,
            depth: DEPTH,
            format: ImageFormat::Z_PIXMAP.into(),
            shmseg: self.segment,
            offset: offset as u32,
            ..PutImageRequest::default()
        };
        self.connection.send_trait_request_without_reply(request)?;
        Ok(())
    }
}

/// Cuts what is too large into strips, and gathers what is small, so that few loads are waited for.
fn loads(region: &Region) -> Vec<Vec<Area>> {
    let mut loads = Vec::new();
    let mut room = 0;
    for area in region.areas() {
        let rows = (LOAD_BYTES / padded_row_bytes(area.size().x)) as u32;
        for top in (area.min.y..area.max.y).step_by(rows as usize) {
            let bottom = area.max.y.min(top + rows);
            let strip = Area { min: area.min.with_y(top), max: area.max.with_y(bottom) };
            let bytes = padded_bytes(strip.size());
            if bytes > room {
                loads.push(Vec::new());
                room = LOAD_BYTES;
            }
            loads.last_mut().expect("there was no room without one").push(strip);
            room -= bytes;
        }
    }
    loads
}

impl Presenter for PutImage {
    fn format(&self) -> TextureFormat {
        FORMAT
    }

    fn is_outdated(&self) -> bool {
        self.size.is_none()
    }

    fn fit(&mut self, _: &Gpu, size: UVec2, _: bool) -> bool {
        if self.size == Some(size) {
            return false;
        }
        self.make_back_buffer(size).unwrap_or_else(note);
        self.size = Some(size);
        self.own_picture = None;
        true
    }
}

impl Output for PutImage {
    fn acquire(&mut self, gpu: &Gpu, finished: Option<&wgpu::Texture>) -> Option<wgpu::Texture> {
        let size = self.size?;
        let usage =
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let create = || gpu.create_texture("window", size, FORMAT, 1, usage).texture().clone();
        let picture = finished.unwrap_or_else(|| self.own_picture.get_or_insert_with(create));
        self.acquired = Some(picture.clone());
        self.acquired.clone()
    }

    fn keeps_picture(&self) -> bool {
        true
    }

    fn present(&mut self, gpu: &Gpu, changed: &Region) {
        if let Some(picture) = self.acquired.take() {
            self.send(gpu, &picture, changed).unwrap_or_else(note);
        }
    }

    fn description(&self) -> &'static str {
        "present mode X11 PutImage"
    }
}

/// A lost device or display is dealt with where it is noticed, in the event loop.
fn note(error: anyhow::Error) {
    log::debug!("A frame was not shown: {error}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loads_hold_each_pixel_once_and_small_areas_share_one() {
        let square =
            |at: u32, side: u32| Area { min: UVec2::splat(at), max: UVec2::splat(at + side) };
        let small = [square(0, 70), square(100, 1), square(200, 300)];
        assert_eq!(loads(&Region::covering(small, 0)).len(), 1);

        let region = Region::covering(small.into_iter().chain([square(600, 3001)]), 0);
        let loads = loads(&region);
        for load in &loads {
            assert!(load.iter().map(|area| padded_bytes(area.size())).sum::<u64>() <= LOAD_BYTES);
        }
        let sent = loads.concat();
        assert_eq!(sent.iter().map(|area| area.pixels()).sum::<u32>(), region.pixels());
        assert!(region.minus(&Region::covering(sent, 0)).is_empty());
    }
}
