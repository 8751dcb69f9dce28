//! The order in which graphics backends are tried.
//!
//! Given them all at once, wgpu starts every one, so a single broken driver would stop the game.

use anyhow::Result;
use pixels::wgpu::{Backend, Backends, DeviceType, PowerPreference};

/// The backends that this system may have, best first. `WGPU_BACKEND` narrows them.
pub fn backends() -> Vec<Backend> {
    let native: &[Backend] = if cfg!(windows) {
        &[Backend::Dx12, Backend::Vulkan, Backend::Gl]
    } else if cfg!(target_os = "macos") {
        &[Backend::Metal]
    } else {
        &[Backend::Vulkan, Backend::Gl]
    };
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    native.iter().copied().filter(|&backend| allowed.contains(backend.into())).collect()
}

pub fn name(backend: Backend) -> &'static str {
    match backend {
        Backend::Dx12 => "Direct3D",
        Backend::Gl => "OpenGL",
        Backend::Metal => "Metal",
        Backend::Vulkan => "Vulkan",
        other => other.to_str(),
    }
}

/// What a backend has for our window.
#[derive(Clone, Copy)]
pub struct Offer {
    pub backend: Backend,
    /// False for a driver that runs on the processor.
    pub is_hardware: bool,
    /// The longest side of a picture, in pixels.
    pub size_limit: u16,
    pub power_preference: PowerPreference,
}

/// Which GPU to ask for, given them in the system's order. That order has the monitor's own GPU first.
/// Asking for low power would pass it over, and then each frame must be copied across, if it shows at all.
pub fn power_preference(devices: &[DeviceType], is_macos: bool) -> PowerPreference {
    // A Mac shows either GPU's picture anywhere, and one texture a frame is not worth waking the larger.
    let first_will_do = !is_macos && devices.first() != Some(&DeviceType::Cpu);
    if first_will_do { PowerPreference::None } else { PowerPreference::LowPower }
}

/// Starts the first backend with real hardware that works, or else the first with a driver on the
/// processor. It never touches a backend after the one that worked on hardware.
pub fn start_best<T>(
    backends: &[Backend],
    look_at: impl Fn(Backend) -> Result<Offer>,
    start: impl Fn(Offer) -> Result<T>,
) -> Option<T> {
    let try_start = |offer: Offer| logged(offer.backend, start(offer));
    let mut on_processor = Vec::new();
    for offer in backends.iter().filter_map(|&backend| logged(backend, look_at(backend))) {
        if !offer.is_hardware {
            on_processor.push(offer);
        } else if let Some(started) = try_start(offer) {
            return Some(started);
        }
    }
    on_processor.into_iter().find_map(try_start)
}

fn logged<T>(backend: Backend, result: Result<T>) -> Option<T> {
    result.inspect_err(|error| log::info!("{} does not work: {error:#}", name(backend))).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::panics::caught;
    use Backend::{Dx12, Gl, Vulkan};
    use std::cell::RefCell;

    #[derive(Clone, Copy, PartialEq)]
    enum Driver {
        Hardware,
        Processor,
        PanicsAtOnce,
        FailsToStart,
    }
    use Driver::*;

    /// The backend that is chosen, and those that were touched.
    fn choose(drivers: [Driver; 3]) -> (Option<Backend>, Vec<Backend>) {
        let (backends, touched) = ([Dx12, Vulkan, Gl], RefCell::new(Vec::new()));
        let driver = |backend| drivers[backends.iter().position(|&other| other == backend).unwrap()];
        let look_at = |backend| {
            touched.borrow_mut().push(backend);
            assert!(driver(backend) != PanicsAtOnce);
            Ok(Offer {
                backend,
                is_hardware: driver(backend) != Processor,
                size_limit: 2048,
                power_preference: PowerPreference::None,
            })
        };
        let start = |Offer { backend, .. }| {
            anyhow::ensure!(driver(backend) != FailsToStart);
            Ok(backend)
        };
        (start_best(&backends, |backend| caught(|| look_at(backend)), start), touched.take())
    }

    #[test]
    fn the_systems_first_gpu_is_kept_unless_it_is_no_gpu() {
        use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
        assert_eq!(power_preference(&[DiscreteGpu, IntegratedGpu, Cpu], false), PowerPreference::None);
        assert_eq!(power_preference(&[Cpu, DiscreteGpu], false), PowerPreference::LowPower);
        assert_eq!(power_preference(&[DiscreteGpu, IntegratedGpu], true), PowerPreference::LowPower);
    }

    #[test]
    fn hardware_comes_first_and_a_broken_driver_stops_no_other() {
        assert_eq!(choose([Hardware, PanicsAtOnce, Hardware]), (Some(Dx12), vec![Dx12]));
        assert_eq!(choose([Processor, Processor, Hardware]).0, Some(Gl));
        assert_eq!(choose([FailsToStart, Processor, PanicsAtOnce]).0, Some(Vulkan));
        assert_eq!(choose([PanicsAtOnce, Hardware, Hardware]), (Some(Vulkan), vec![Dx12, Vulkan]));
        assert_eq!(choose([PanicsAtOnce, FailsToStart, FailsToStart]).0, None);
    }
}
