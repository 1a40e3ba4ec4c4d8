//! The C interface of RFC 2744, as far as a client needs it, and the loading of its library.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;

use gs_core::host::HostResult;
use libloading::Library;
use once_cell::race::OnceBox;

const FILES: &[&str] = if cfg!(target_os = "macos") {
    &["/System/Library/Frameworks/GSS.framework/GSS"]
} else if cfg!(windows) {
    &["gssapi64.dll"]
} else {
    // MIT's, then Heimdal's.
    &["libgssapi_krb5.so.2", "libgssapi.so.3"]
};

/// A name, a credential or a context.
pub type Handle = *mut c_void;

#[repr(C)]
pub struct Buffer {
    pub length: usize,
    pub value: *mut c_void,
}

impl Buffer {
    pub const EMPTY: Self = Self {
        length: 0,
        value: null_mut(),
    };

    /// For input, which the library only reads.
    pub fn of(bytes: &[u8]) -> Self {
        Self {
            length: bytes.len(),
            value: bytes.as_ptr().cast_mut().cast(),
        }
    }
}

#[repr(C)]
// Apple's headers pack their structures on Intel.
#[cfg_attr(all(target_os = "macos", target_arch = "x86_64"), repr(packed(2)))]
pub struct Oid {
    length: u32,
    elements: *const u8,
}

impl Oid {
    pub const fn of(encoded: &'static [u8]) -> Self {
        Self {
            length: encoded.len() as u32,
            elements: encoded.as_ptr(),
        }
    }
}

/// Where credentials are kept: `count` pairs of a key and a value.
#[repr(C)]
pub struct Store {
    pub count: u32,
    pub elements: *const [*const c_char; 2],
}

type Minor = *mut u32;
pub type Release = unsafe extern "system" fn(Minor, *mut Handle) -> u32;

/// Each field is the function `gss_<field>`.
#[rustfmt::skip]
pub struct Gssapi {
    pub import_name: unsafe extern "system" fn(Minor, *const Buffer, *const Oid, *mut Handle) -> u32,
    /// An extension, which Apple's library lacks.
    pub acquire_cred_from: Option<unsafe extern "system" fn(
        Minor, Handle, u32, *const c_void, c_int, *const Store, *mut Handle, *mut c_void, *mut u32,
    ) -> u32>,
    pub init_sec_context: unsafe extern "system" fn(
        Minor, Handle, *mut Handle, Handle, *const Oid, u32, u32, *const c_void, *const Buffer,
        *mut c_void, *mut Buffer, *mut u32, *mut u32,
    ) -> u32,
    pub wrap: unsafe extern "system" fn(Minor, Handle, c_int, u32, *const Buffer, *mut c_int, *mut Buffer) -> u32,
    pub unwrap: unsafe extern "system" fn(Minor, Handle, *const Buffer, *mut Buffer, *mut c_int, *mut u32) -> u32,
    pub display_status: unsafe extern "system" fn(Minor, u32, c_int, *const Oid, *mut u32, *mut Buffer) -> u32,
    pub delete_sec_context: unsafe extern "system" fn(Minor, *mut Handle, *mut Buffer) -> u32,
    pub release_buffer: unsafe extern "system" fn(Minor, *mut Buffer) -> u32,
    pub release_name: Release,
    pub release_cred: Release,
    _library: Library,
}

impl Gssapi {
    /// It takes no lock, so a `fork` in another thread cannot leave it stuck.
    pub fn get() -> HostResult<&'static Self> {
        static LOADED: OnceBox<Gssapi> = OnceBox::new();
        LOADED.get_or_try_init(|| Self::first_of(FILES).map(Box::new))
    }

    fn first_of(files: &[&str]) -> HostResult<Self> {
        let loaded = files.iter().find_map(|file| Self::load(file).ok());
        loaded.ok_or_else(|| {
            let files = files.join(" or ");
            format!(
                "the system's GSSAPI library ({files}) cannot be loaded; install MIT Kerberos, \
                 which is the package libgssapi-krb5-2 or krb5-libs"
            )
            .into()
        })
    }

    fn load(file: &str) -> Result<Self, libloading::Error> {
        // SAFETY: the library is the system's own, each type is that of RFC 2744 or of MIT's
        // extension, and the functions are kept together with the library.
        unsafe {
            let library = Library::new(file)?;
            Ok(Self {
                import_name: *library.get("gss_import_name")?,
                acquire_cred_from: library.get("gss_acquire_cred_from").ok().map(|f| *f),
                init_sec_context: *library.get("gss_init_sec_context")?,
                wrap: *library.get("gss_wrap")?,
                unwrap: *library.get("gss_unwrap")?,
                display_status: *library.get("gss_display_status")?,
                delete_sec_context: *library.get("gss_delete_sec_context")?,
                release_buffer: *library.get("gss_release_buffer")?,
                release_name: *library.get("gss_release_name")?,
                release_cred: *library.get("gss_release_cred")?,
                _library: library,
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_named_with_its_package() {
        let why = Gssapi::first_of(&["libgssapi_absent.so"]).err().unwrap();
        assert!(why.message.contains("(libgssapi_absent.so)"), "{why}");
        assert!(why.message.contains("libgssapi-krb5-2"), "{why}");
    }
}
