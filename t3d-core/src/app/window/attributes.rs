//! What a window is opened with: its title, icon and name on each platform.

use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use crate::app::icon::Icon;
use crate::app::options::Options;

pub(super) fn attributes_of(options: &Options, event_loop: &ActiveEventLoop) -> WindowAttributes {
    let icon = options.icon.as_ref().and_then(Icon::new).map(|Icon { side, rgba }| {
        winit::window::Icon::from_rgba(rgba, side, side).expect("the size matches the bytes")
    });
    let attributes = Window::default_attributes()
        .with_title(title_of(&options.name))
        .with_window_icon(icon)
        .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
    for_platform(attributes, event_loop)
}

/// winit panics on X11 if a title has a NUL.
pub(super) fn title_of(text: &str) -> String {
    text.replace('\0', "")
}

/// A Wayland desktop finds a window's icon and launcher by its app id. That is made the program's
/// name, which winit already uses as the class on X11.
#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android", target_os = "redox"))))]
fn for_platform(attributes: WindowAttributes, event_loop: &ActiveEventLoop) -> WindowAttributes {
    use winit::platform::wayland::{ActiveEventLoopExtWayland, WindowAttributesExtWayland};

    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    match program.file_name() {
        Some(name) if event_loop.is_wayland() => attributes.with_name(name.to_string_lossy(), ""),
        _ => attributes,
    }
}

#[cfg(not(all(
    unix,
    not(any(target_vendor = "apple", target_os = "android", target_os = "redox"))
)))]
fn for_platform(attributes: WindowAttributes, _: &ActiveEventLoop) -> WindowAttributes {
    #[cfg(windows)]
    let attributes = {
        let icon = attributes.window_icon.clone();
        winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon)
    };
    attributes
}
