//! Copy, paste and dropped files, through Wayland's data device. Some compositors tell only one
//! such device of each client about drags, so one serves for all three.

use std::ffi::OsString;
use std::io::Write;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use calloop::{self, channel};
use calloop_wayland_source::WaylandSource;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::{DndAction, WlDataDeviceManager};
use wayland_client::protocol::wl_data_offer::{self, WlDataOffer};
use wayland_client::protocol::wl_data_source::{self, WlDataSource};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, WlSeat};
use wayland_client::{
    Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_noop, event_created_child,
};
use winit::window::Window;

use crate::files;
use crate::input::Input;
use crate::job::Job;
use crate::platform::clipboard::{Clipboard, not_copied, pasted};
use crate::platform::{Signal, Signals};
use crate::store::level_file::MAX_BYTES;

/// The best first.
const TEXT_TYPES: [&str; 3] = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain"];
const NO_DEVICE: &str = "the compositor has no data device";
const FILE_LIST: &str = "text/uri-list";

enum Errand {
    Copy(String),
    Paste,
    /// The sender of a dropped file may let go of it as soon as it is told this.
    FinishDrop(WlDataOffer),
    Stop,
}

pub struct DataExchange {
    errands: channel::Sender<Errand>,
    signals: Signals,
    thread: Option<Job<()>>,
    /// Kept until the thread has ended.
    _window: Arc<Window>,
}

impl DataExchange {
    /// `None` under X11.
    #[expect(unsafe_code)]
    pub fn start(window: &Arc<Window>, signals: Signals) -> Option<DataExchange> {
        // SAFETY: only the thread has the connection, and `drop` waits for it with the window held.
        let connection = unsafe { super::connection_of(window)? };
        let (errands, inbox) = channel::channel();
        let (own_errands, own_signals) = (errands.clone(), signals.clone());
        let thread = Job::start(move || {
            if let Err(error) = serve(connection, own_errands, inbox, own_signals) {
                log::debug!("no clipboard: {error}");
            }
        });
        Some(DataExchange { errands, signals, thread: Some(thread), _window: window.clone() })
    }
}

impl Clipboard for DataExchange {
    fn copy(&mut self, text: String) {
        if self.errands.send(Errand::Copy(text.clone())).is_err() {
            self.signals.send(not_copied(&text, NO_DEVICE));
        }
    }

    fn paste(&mut self) {
        if self.errands.send(Errand::Paste).is_err() {
            self.signals.send(pasted(Err(NO_DEVICE)));
        }
    }
}

impl Drop for DataExchange {
    fn drop(&mut self) {
        self.errands.send(Errand::Stop).ok();
        if let Some(thread) = self.thread.take() {
            thread.wait();
        }
    }
}

struct State {
    signals: Signals,
    errands: channel::Sender<Errand>,
    manager: WlDataDeviceManager,
    device: WlDataDevice,
    keyboard: Option<WlKeyboard>,
    pointer: Option<WlPointer>,
    /// Of the last key, click or gain of focus. The compositor takes a copy only with a recent one.
    serial: u32,
    selection: Option<WlDataOffer>,
    dragged: Option<WlDataOffer>,
}

/// The types that an offer comes in.
type Types = Mutex<Vec<String>>;

fn serve(
    connection: Connection,
    errands: channel::Sender<Errand>,
    inbox: channel::Channel<Errand>,
    signals: Signals,
) -> anyhow::Result<()> {
    let (globals, queue) = registry_queue_init::<State>(&connection)?;
    let handle = queue.handle();
    let manager: WlDataDeviceManager = globals.bind(&handle, 3..=3, ())?;
    let seat: WlSeat = globals.bind(&handle, 3..=5, ())?;
    let device = manager.get_data_device(&seat, &handle, ());
    let mut state = State {
        signals,
        errands,
        manager,
        device,
        keyboard: None,
        pointer: None,
        serial: 0,
        selection: None,
        dragged: None,
    };

    let mut event_loop = calloop::EventLoop::<State>::try_new()?;
    let stop = event_loop.get_signal();
    let on_errand = move |event, _: &mut (), state: &mut State| match event {
        channel::Event::Msg(Errand::Copy(text)) => state.copy(text, &handle),
        channel::Event::Msg(Errand::Paste) => state.paste(),
        channel::Event::Msg(Errand::FinishDrop(offer)) => {
            offer.finish();
            offer.destroy();
        }
        channel::Event::Msg(Errand::Stop) | channel::Event::Closed => stop.stop(),
    };
    event_loop.handle().insert_source(inbox, on_errand).map_err(|failure| failure.error)?;
    WaylandSource::new(connection, queue)
        .insert(event_loop.handle())
        .map_err(|failure| failure.error)?;
    Ok(event_loop.run(None, &mut state, |_| {})?)
}

impl State {
    fn copy(&self, text: String, handle: &QueueHandle<State>) {
        let source = self.manager.create_data_source(handle, Arc::<str>::from(text));
        for kind in TEXT_TYPES {
            source.offer(kind.to_owned());
        }
        self.device.set_selection(Some(&source), self.serial);
    }

    fn paste(&self) {
        let text_of =
            |offer| Some((offer, TEXT_TYPES.into_iter().find(|kind| has_type(offer, kind))?));
        match self.selection.as_ref().and_then(text_of) {
            Some((offer, kind)) => self.receive(offer, kind, |text| Some(pasted(text))),
            None => self.signals.send(pasted(Err("the clipboard holds no text"))),
        }
    }

    fn take_drop(&mut self) {
        let Some(offer) = self.dragged.take_if(|offer| has_type(offer, FILE_LIST)) else { return };
        let (errands, finish) = (self.errands.clone(), Errand::FinishDrop(offer.clone()));
        self.receive(&offer, FILE_LIST, move |list| {
            errands.send(finish).ok();
            Some(Signal::Input(Input::Dropped(first_file(&list.ok()?)?)))
        });
    }

    /// Reads on another thread, since the sender may be slow, or be this one.
    fn receive(
        &self,
        offer: &WlDataOffer,
        kind: &str,
        signal_of: impl FnOnce(std::io::Result<String>) -> Option<Signal> + Send + 'static,
    ) {
        let Ok((reader, writer)) = std::io::pipe() else { return };
        offer.receive(kind.to_owned(), writer.as_fd());
        let signals = self.signals.clone();
        std::thread::spawn(move || {
            let text = files::read_stream(reader, MAX_BYTES)
                .map(|bytes| files::decode(&bytes).into_owned());
            if let Some(signal) = signal_of(text) {
                signals.send(signal);
            }
        });
    }
}

fn has_type(offer: &WlDataOffer, kind: &str) -> bool {
    let types = offer.data::<Types>().and_then(|types| types.lock().ok());
    types.is_some_and(|types| types.iter().any(|offered| offered == kind))
}

fn replace_offer(held: &mut Option<WlDataOffer>, new: Option<WlDataOffer>) {
    if let Some(old) = std::mem::replace(held, new) {
        old.destroy();
    }
}

fn first_file(list: &str) -> Option<PathBuf> {
    let host_and_path = list.lines().find_map(|line| line.strip_prefix("file://"))?;
    let path = percent_encoding::percent_decode_str(&host_and_path[host_and_path.find('/')?..]);
    Some(OsString::from_vec(path.collect()).into())
}

impl Dispatch<WlDataDevice, ()> for State {
    fn event(
        state: &mut State,
        _: &WlDataDevice,
        event: wl_data_device::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
        match event {
            wl_data_device::Event::Selection { id } => replace_offer(&mut state.selection, id),
            wl_data_device::Event::Enter { serial, id, .. } => {
                if let Some(offer) = id.as_ref().filter(|offer| has_type(offer, FILE_LIST)) {
                    offer.accept(serial, Some(FILE_LIST.to_owned()));
                    offer.set_actions(DndAction::Copy, DndAction::Copy);
                }
                replace_offer(&mut state.dragged, id);
            }
            wl_data_device::Event::Drop => state.take_drop(),
            wl_data_device::Event::Leave => replace_offer(&mut state.dragged, None),
            _ => {}
        }
    }

    event_created_child!(State, WlDataDevice, [
        wl_data_device::EVT_DATA_OFFER_OPCODE => (WlDataOffer, Types::default()),
    ]);
}

impl Dispatch<WlDataOffer, Types> for State {
    fn event(
        _: &mut State,
        _: &WlDataOffer,
        event: wl_data_offer::Event,
        types: &Types,
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
        if let (wl_data_offer::Event::Offer { mime_type }, Ok(mut types)) = (event, types.lock()) {
            types.push(mime_type);
        }
    }
}

impl Dispatch<WlDataSource, Arc<str>> for State {
    fn event(
        _: &mut State,
        source: &WlDataSource,
        event: wl_data_source::Event,
        text: &Arc<str>,
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
        match event {
            wl_data_source::Event::Send { fd, .. } => send(text.clone(), fd),
            wl_data_source::Event::Cancelled => source.destroy(),
            _ => {}
        }
    }
}

/// On another thread, since the reader may be slow.
fn send(text: Arc<str>, to: OwnedFd) {
    std::thread::spawn(move || std::fs::File::from(to).write_all(text.as_bytes()));
}

impl Dispatch<WlSeat, ()> for State {
    fn event(
        state: &mut State,
        seat: &WlSeat,
        event: wl_seat::Event,
        _: &(),
        _: &Connection,
        handle: &QueueHandle<State>,
    ) {
        let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event else {
            return;
        };
        if has.contains(wl_seat::Capability::Keyboard) {
            state.keyboard.get_or_insert_with(|| seat.get_keyboard(handle, ()));
        } else if let Some(keyboard) = state.keyboard.take() {
            keyboard.release();
        }
        if has.contains(wl_seat::Capability::Pointer) {
            state.pointer.get_or_insert_with(|| seat.get_pointer(handle, ()));
        } else if let Some(pointer) = state.pointer.take() {
            pointer.release();
        }
    }
}

impl Dispatch<WlKeyboard, ()> for State {
    fn event(
        state: &mut State,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
        if let wl_keyboard::Event::Enter { serial, .. } | wl_keyboard::Event::Key { serial, .. } =
            event
        {
            state.serial = serial;
        }
    }
}

impl Dispatch<WlPointer, ()> for State {
    fn event(
        state: &mut State,
        _: &WlPointer,
        event: wl_pointer::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
        if let wl_pointer::Event::Button { serial, .. } = event {
            state.serial = serial;
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for State {
    fn event(
        _: &mut State,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
    }
}

delegate_noop!(State: ignore WlDataDeviceManager);
