//! Tries each adapter in turn, the best first, until one can draw the game.

use wgpu::wgt::WgpuHasDisplayHandle;
use wgpu::{Adapter, Backend, Backends, DeviceType, Instance, InstanceDescriptor, PowerPreference};

use super::{Gpu, GpuError};

enum Api {
    Modern,
    Gl,
}

/// Loads the Vulkan, Metal or DirectX drivers. That is slow, and needs no window.
pub fn modern_instance() -> Instance {
    instance(Backends::PRIMARY, None)
}

fn instance(backends: Backends, display: Option<Box<dyn WgpuHasDisplayHandle>>) -> Instance {
    let mut descriptor =
        InstanceDescriptor { display, ..InstanceDescriptor::new_without_display_handle_from_env() };
    descriptor.backends &= backends;
    // We draw nothing indirectly, and the checks for it compile shaders at start.
    descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    // Vulkan is told our labels only with this flag.
    if Gpu::is_being_captured() {
        descriptor.flags |= wgpu::InstanceFlags::DEBUG;
    }
    Instance::new(descriptor)
}

/// Gives the first success of `start`. A graphics card comes before a software driver, even if it has
/// only GL, which needs the `display`.
pub fn first_that_works<T>(
    modern: &Instance,
    display: Option<Box<dyn WgpuHasDisplayHandle>>,
    mut start: impl FnMut(Gpu) -> Result<T, String>,
) -> Result<T, GpuError> {
    use Api::{Gl, Modern};
    let mut reasons = Vec::new();
    let mut try_each = |instance: &Instance, wants_software: bool| {
        let is_wanted = |adapter: &Adapter| is_software(adapter) == wants_software;
        for adapter in ranked(instance).into_iter().filter(is_wanted) {
            let info = adapter.get_info();
            match Gpu::connect(instance.clone(), adapter).and_then(&mut start) {
                Ok(started) => return Some(started),
                Err(reason) => {
                    log::debug!("{} ({:?}) is passed over: {reason}", info.name, info.backend);
                    reasons.push(format!("{} ({:?}): {reason}", info.name, info.backend));
                }
            }
        }
        None
    };
    let gl = std::cell::LazyCell::new(|| instance(Backends::GL, display));
    let order = match may_have_a_card() {
        true => [(Modern, false), (Gl, false), (Modern, true), (Gl, true)],
        false => [(Modern, false), (Modern, true), (Gl, false), (Gl, true)],
    };
    let started = order.into_iter().find_map(|(api, wants_software)| match api {
        Modern => try_each(modern, wants_software),
        Gl => try_each(&gl, wants_software),
    });
    started.ok_or_else(|| match reasons.is_empty() {
        true => GpuError::NoAdapter("none was found".to_owned()),
        false => GpuError::NoAdapter(reasons.join("; ")),
    })
}

pub(super) fn is_software(adapter: &Adapter) -> bool {
    adapter.get_info().device_type == DeviceType::Cpu
}

/// Loading GL takes as long as the rest of the start, which a machine with no card is spared.
fn may_have_a_card() -> bool {
    let nodes = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || nodes.iter().any(|node| std::path::Path::new(node).exists())
}

fn ranked(instance: &Instance) -> Vec<Adapter> {
    let saves_power = PowerPreference::from_env() == Some(PowerPreference::LowPower);
    let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        rank(info.device_type, info.backend, saves_power)
    });
    adapters
}

/// Lower is better. Of two ways to one card, the system's own API has the better-kept driver.
fn rank(device: DeviceType, backend: Backend, saves_power: bool) -> (u8, bool) {
    let power = match device {
        DeviceType::DiscreteGpu => u8::from(saves_power),
        DeviceType::IntegratedGpu => u8::from(!saves_power),
        DeviceType::Other | DeviceType::VirtualGpu | DeviceType::Cpu => 2,
    };
    (power, !matches!(backend, Backend::Dx12 | Backend::Metal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faster_card_comes_first_and_dx12_before_vulkan() {
        use {Backend::*, DeviceType::*};
        let mut found = [
            (IntegratedGpu, Vulkan),
            (DiscreteGpu, Vulkan),
            (IntegratedGpu, Dx12),
            (DiscreteGpu, Dx12),
        ];
        found.sort_by_key(|&(device, backend)| rank(device, backend, false));
        assert_eq!(found[..2], [(DiscreteGpu, Dx12), (DiscreteGpu, Vulkan)]);
        found.sort_by_key(|&(device, backend)| rank(device, backend, true));
        assert_eq!(found[0], (IntegratedGpu, Dx12));
    }

    #[test]
    fn an_adapter_that_cannot_start_is_passed_over_and_named() {
        let mut tried = Vec::new();
        let refuse = |gpu: Gpu| {
            tried.push(gpu.name());
            Err::<(), _>("no swapchain".to_owned())
        };
        let error = first_that_works(&modern_instance(), None, refuse).unwrap_err().to_string();
        assert!(!tried.is_empty());
        assert!(
            tried.iter().all(|name| error.contains(&format!("{name}: no swapchain"))),
            "{error}"
        );
    }
}
