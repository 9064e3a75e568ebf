//! Puts the window where it last was, and follows where it goes.

use crate::store::placement::Placement;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

/// In points. A window opens no smaller, so that it can be found, and no larger, so that it can be
/// drawn.
const MIN_OPENING_SIDE: u32 = 320;
const MAX_OPENING_SIDE: u32 = 8192;
/// How far inside its corner a window can be taken hold of.
const GRIP_PX: i32 = 32;

/// The desktop chooses the place if the monitor that it was on has gone.
pub(super) fn placed(
    attributes: WindowAttributes,
    placement: Placement,
    events: &ActiveEventLoop,
) -> WindowAttributes {
    let size = placement
        .size
        .map(|side| side.clamp(MIN_OPENING_SIDE, MAX_OPENING_SIDE));
    let attributes = attributes
        .with_inner_size(LogicalSize::<u32>::from(size))
        .with_maximized(placement.maximised);
    let is_in_reach = |corner: &[i32; 2]| {
        let grip = corner.map(|pixels| pixels.saturating_add(GRIP_PX));
        let mut monitors = events.available_monitors();
        monitors.any(|monitor| shows(&monitor, grip))
    };
    match placement.position.filter(is_in_reach) {
        Some(corner) => attributes.with_position(PhysicalPosition::<i32>::from(corner)),
        None => attributes,
    }
}

fn shows(monitor: &MonitorHandle, [x, y]: [i32; 2]) -> bool {
    let corner = monitor.position();
    let size = monitor.size().cast::<i32>();
    (corner.x..corner.x + size.width).contains(&x)
        && (corner.y..corner.y + size.height).contains(&y)
}

/// For when the window has moved, or changed its size.
pub fn follow_placement(placement: &mut Placement, window: &Window) {
    if window.fullscreen().is_some() || window.is_minimized() == Some(true) {
        return;
    }
    placement.maximised = window.is_maximized();
    if !placement.maximised {
        let size = window.inner_size().to_logical::<u32>(window.scale_factor());
        placement.size = size.into();
        placement.position = window.outer_position().ok().map(Into::into);
    }
}
