//! A Vulkan driver that passes every call on to lavapipe, and fails as a real one does when it is
//! told to. A file in the working folder tells it, and is removed when the fault has happened.
//!
//! | File | Fault |
//! |---|---|
//! | `lose-device` | The device is lost, whoever calls next |
//! | `lose-device-in-a-copy` | It is lost while a picture that has been copied is waited for |
//! | `lose-surface` | The surface is lost when the next frame is asked for |

#![cfg(target_os = "linux")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex};

/// A handle, a pointer, a function or a number: each is passed in one register.
type Word = usize;
type Lookup = unsafe extern "C" fn(Word, *const c_char) -> Word;
/// Takes as many arguments as the longest of the functions that are stood in for.
type Function = unsafe extern "C" fn(Word, Word, Word, Word, Word, Word) -> i32;

const SUCCESS: i32 = 0;
const DEVICE_LOST: i32 = -4;
const SURFACE_LOST: i32 = -1_000_000_000;
const RTLD_NOW: c_int = 2;

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Word;
    safe fn getpid() -> c_int;
    safe fn gettid() -> c_int;
}

/// lavapipe's own function for each that is stood in for.
static REAL: Mutex<Vec<(&CStr, Word)>> = Mutex::new(Vec::new());
/// The newest device, and whether it has been lost. All the older ones have.
static DEVICE: AtomicUsize = AtomicUsize::new(0);
static IS_LOST: AtomicBool = AtomicBool::new(false);
static IS_COPYING: AtomicBool = AtomicBool::new(false);

fn lavapipe(name: &CStr) -> Word {
    static LIBRARY: LazyLock<Word> =
        LazyLock::new(|| unsafe { dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW) as Word });
    unsafe { dlsym(*LIBRARY as *mut c_void, name.as_ptr()) }
}

fn real(name: &CStr) -> Word {
    let functions = REAL.lock().unwrap();
    let found = functions.iter().find(|(known, _)| *known == name);
    found.expect("it has been looked up").1
}

fn is_asked_for(fault: &str) -> bool {
    std::fs::remove_file(fault).is_ok()
}

/// What is still running must end first, since its owner is about to free what it uses.
fn lose_device() {
    IS_LOST.store(true, SeqCst);
    let device = DEVICE.load(SeqCst);
    unsafe {
        let lookup = transmute::<Word, Lookup>(real(c"vkGetDeviceProcAddr"));
        let wait = lookup(device, c"vkDeviceWaitIdle".as_ptr());
        transmute::<Word, unsafe extern "C" fn(Word) -> i32>(wait)(device);
    }
}

/// `is_a_wait` is for the calls by which a picture is waited for, as against those of a frame.
fn fault_of(device: Word, is_a_wait: bool) -> Option<i32> {
    if is_asked_for("lose-device") {
        lose_device();
    }
    if is_a_wait && IS_COPYING.swap(false, SeqCst) && is_asked_for("lose-device-in-a-copy") {
        lose_device();
    }
    (IS_LOST.load(SeqCst) || device != DEVICE.load(SeqCst)).then_some(DEVICE_LOST)
}

/// Defines a function that gives the fault that `$before` finds, or else calls lavapipe's.
macro_rules! stand_in {
    ($name:literal, $before:expr) => {
        stand_in!($name, $before, |_| {})
    };
    ($name:literal, $before:expr, $after:expr) => {{
        unsafe extern "C" fn call(a: Word, b: Word, c: Word, d: Word, e: Word, f: Word) -> i32 {
            let before: fn(Word) -> Option<i32> = $before;
            let after: fn([Word; 4]) = $after;
            before(a).unwrap_or_else(|| {
                let result = unsafe { transmute::<Word, Function>(real($name))(a, b, c, d, e, f) };
                if result == SUCCESS {
                    after([a, b, c, d]);
                }
                result
            })
        }
        ($name, call as Function as Word)
    }};
}

fn stand_ins() -> [(&'static CStr, Word); 7] {
    [
        (c"vkGetDeviceProcAddr", device_lookup as Lookup as Word),
        stand_in!(c"vkCreateDevice", |_| None, |[.., made]| {
            DEVICE.store(unsafe { *(made as *const Word) }, SeqCst);
            IS_LOST.store(false, SeqCst);
        }),
        stand_in!(c"vkQueueSubmit", |_| fault_of(DEVICE.load(SeqCst), false)),
        stand_in!(c"vkGetSemaphoreCounterValue", |device| {
            fault_of(device, gettid() != getpid())
        }),
        stand_in!(c"vkWaitSemaphores", |device| fault_of(device, true)),
        stand_in!(c"vkCmdCopyImageToBuffer", |_| {
            IS_COPYING.store(true, SeqCst);
            None
        }),
        stand_in!(c"vkAcquireNextImageKHR", |_| {
            is_asked_for("lose-surface").then_some(SURFACE_LOST)
        }),
    ]
}

/// Our function of that name, if we have one, and else lavapipe's.
unsafe fn look_up(lookup: Word, owner: Word, name: *const c_char) -> Word {
    let found = unsafe { transmute::<Word, Lookup>(lookup)(owner, name) };
    let name = unsafe { CStr::from_ptr(name) };
    let ours = stand_ins().into_iter().find(|(known, _)| *known == name);
    ours.filter(|_| found != 0).map_or(found, |(name, ours)| {
        REAL.lock().unwrap().insert(0, (name, found));
        ours
    })
}

unsafe extern "C" fn device_lookup(device: Word, name: *const c_char) -> Word {
    unsafe { look_up(real(c"vkGetDeviceProcAddr"), device, name) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: Word, name: *const c_char) -> Word {
    unsafe { look_up(lavapipe(c"vk_icdGetInstanceProcAddr"), instance, name) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: Word) -> i32 {
    let negotiate = lavapipe(c"vk_icdNegotiateLoaderICDInterfaceVersion");
    unsafe { transmute::<Word, unsafe extern "C" fn(Word) -> i32>(negotiate)(version) }
}
