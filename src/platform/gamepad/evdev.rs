//! Gamepads on Linux, straight from the kernel's event devices.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};
use glam::{Vec2, vec2};
use notify_debouncer_full::notify::{self, RecursiveMode, Watcher};

use super::Pad;
use crate::input::PadButton;
use crate::job::Job;
use crate::platform::Signals;

const FOLDER: &str = "/dev/input";
/// Sony's and Nintendo's drivers name the left and top buttons by place. The others follow Xbox's
/// letters, whose codes are the other way round.
const VENDORS_BY_PLACE: [u16; 2] = [0x054C, 0x057E];

pub fn listen(signals: &Signals) -> anyhow::Result<()> {
    let (changes, inbox) = channel();
    let mut watcher = notify::recommended_watcher(changes)?;
    watcher.watch(Path::new(FOLDER), RecursiveMode::NonRecursive)?;
    let present = std::fs::read_dir(FOLDER)?.flatten().map(|entry| entry.path());
    // A new device can be opened only once its permissions have been changed too.
    let changed = inbox
        .into_iter()
        .flatten()
        .filter(|event| event.kind.is_create() || event.kind.is_modify());

    let mut readers: HashMap<PathBuf, Job<()>> = HashMap::new();
    for name in present
        .chain(changed.flat_map(|event| event.paths))
        .filter_map(|path| Some(path.file_name()?.to_owned()))
    {
        let path = Path::new(FOLDER).join(&name);
        let is_read = readers.get(&path).is_some_and(|reader| !reader.is_done());
        if !is_read
            && name.to_string_lossy().starts_with("event")
            && let Some(device) = open_pad(&path)
        {
            let pad = Pad::new(signals);
            readers.insert(path, Job::start(move || read(device, pad)));
        }
    }
    Ok(())
}

fn open_pad(path: &Path) -> Option<Device> {
    let device = Device::open(path).ok()?;
    device.supported_keys()?.contains(KeyCode::BTN_SOUTH).then_some(device)
}

/// Until the device is unplugged.
fn read(mut device: Device, mut pad: Pad) {
    let names_by_place = VENDORS_BY_PLACE.contains(&device.input_id().vendor());
    let ranges: HashMap<Axis, (f32, f32)> = (device.get_absinfo().into_iter().flatten())
        .map(|(axis, info)| (axis, (info.minimum() as f32, info.maximum() as f32)))
        .collect();
    let centred = |axis, value: i32| match ranges.get(&axis) {
        Some(&(least, most)) if most > least => (value as f32 - least) / (most - least) * 2.0 - 1.0,
        _ => 0.0,
    };
    // As the kernel has them, with y down.
    let (mut stick, mut cross) = (Vec2::ZERO, Vec2::ZERO);
    while let Ok(events) = device.fetch_events() {
        for event in events {
            match event.destructure() {
                EventSummary::AbsoluteAxis(_, Axis::ABS_X, value) => {
                    stick.x = centred(Axis::ABS_X, value)
                }
                EventSummary::AbsoluteAxis(_, Axis::ABS_Y, value) => {
                    stick.y = centred(Axis::ABS_Y, value)
                }
                EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0X, value) => {
                    cross.x = value.signum() as f32
                }
                EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0Y, value) => {
                    cross.y = value.signum() as f32
                }
                EventSummary::Key(_, KeyCode::BTN_DPAD_LEFT, value) => {
                    cross.x = -value.signum() as f32
                }
                EventSummary::Key(_, KeyCode::BTN_DPAD_RIGHT, value) => {
                    cross.x = value.signum() as f32
                }
                EventSummary::Key(_, KeyCode::BTN_DPAD_UP, value) => {
                    cross.y = -value.signum() as f32
                }
                EventSummary::Key(_, KeyCode::BTN_DPAD_DOWN, value) => {
                    cross.y = value.signum() as f32
                }
                EventSummary::Key(_, key, value @ (0 | 1)) => {
                    if let Some(button) = button_of(key, names_by_place) {
                        pad.button(button, value == 1);
                    }
                }
                // Only now do both axes belong to one moment.
                EventSummary::Synchronization(..) => {
                    pad.steer(stick * vec2(1.0, -1.0), cross * vec2(1.0, -1.0))
                }
                _ => {}
            }
        }
    }
}

fn button_of(key: KeyCode, names_by_place: bool) -> Option<PadButton> {
    Some(match (key, names_by_place) {
        (KeyCode::BTN_SOUTH, _) => PadButton::A,
        (KeyCode::BTN_EAST, _) => PadButton::B,
        (KeyCode::BTN_WEST, true) | (KeyCode::BTN_NORTH, false) => PadButton::X,
        (KeyCode::BTN_NORTH, true) | (KeyCode::BTN_WEST, false) => PadButton::Y,
        (KeyCode::BTN_TL, _) => PadButton::LeftShoulder,
        (KeyCode::BTN_TR, _) => PadButton::RightShoulder,
        (KeyCode::BTN_SELECT, _) => PadButton::Select,
        (KeyCode::BTN_START, _) => PadButton::Start,
        _ => return None,
    })
}
