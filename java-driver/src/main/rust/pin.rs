//! Keeps the library mapped on Windows, where no linker flag can. The JVM unloads it along with its
//! class loader, while the runtime's threads may still be running its code.

use std::ptr;

use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleHandleExW,
};

pub fn until_exit() {
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    let inside = (until_exit as *const ()).cast();
    // SAFETY: with these flags the address is only looked up, and the handle goes to a live place.
    // The call cannot fail, since the address is in a loaded module.
    unsafe { GetModuleHandleExW(flags, inside, &mut ptr::null_mut()) };
}
