//! GSSAPI's names, credentials and contexts, each of which frees itself.

use std::ffi::{CString, c_int};
use std::ptr::{null, null_mut};

use gs_core::host::{HostError, HostErrorKind, HostResult};

use crate::library::{Buffer, Gssapi, Handle, Oid, Release, Store};

/// 1.2.840.113554.1.2.2
const KERBEROS: &[u8] = b"\x2a\x86\x48\x86\xf7\x12\x01\x02\x02";
/// 1.3.6.1.5.5.2
const SPNEGO: &[u8] = b"\x2b\x06\x01\x05\x05\x02";
/// 1.2.840.113554.1.2.2.1
const PRINCIPAL_NAME: &[u8] = b"\x2a\x86\x48\x86\xf7\x12\x01\x02\x02\x01";
/// 1.2.840.113554.1.2.1.4
const SERVICE_NAME: &[u8] = b"\x2a\x86\x48\x86\xf7\x12\x01\x02\x01\x04";

const COMPLETE: u32 = 0;
const CONTINUE_NEEDED: u32 = 1;
const NO_CREDENTIALS: u32 = 7 << 16;
const CREDENTIALS_EXPIRED: u32 = 11 << 16;
const INITIATE: c_int = 1;

const MUTUAL: u32 = 2;
/// Detection of replays and gaps, confidentiality and integrity.
const PROTECTION: u32 = 4 | 8 | 16 | 32;

/// A name or a credential. A null one stands for the default.
struct Owned {
    handle: Handle,
    release: Release,
}

// SAFETY: GSSAPI's objects belong to no thread, and this is the only pointer to this one.
unsafe impl Send for Owned {}

impl Owned {
    fn null(release: Release) -> Self {
        let handle = null_mut();
        Self { handle, release }
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: the library made the handle, and `release` is the function for its kind.
            unsafe { (self.release)(&mut 0, &mut self.handle) };
        }
    }
}

pub struct Name(Owned, &'static Gssapi);

impl Name {
    pub fn of_principal(principal: &str) -> HostResult<Self> {
        Self::import(principal, PRINCIPAL_NAME)
    }

    pub fn of_service(service: &str, host: &str) -> HostResult<Self> {
        Self::import(&format!("{service}@{host}"), SERVICE_NAME)
    }

    fn import(text: &str, form: &'static [u8]) -> HostResult<Self> {
        let api = Gssapi::get()?;
        let (mut name, mut minor) = (Owned::null(api.release_name), 0);
        let (text, form) = (Buffer::of(text.as_bytes()), Oid::of(form));
        // SAFETY: every pointer outlives the call, which copies the text.
        let major = unsafe { (api.import_name)(&mut minor, &text, &form, &mut name.handle) };
        check(api, major, minor).map(|()| Self(name, api))
    }
}

pub struct Credential(Owned);

impl Credential {
    pub fn from_cache(path: Option<&str>) -> HostResult<Self> {
        match path {
            // The library reads this variable itself, also where it lacks the extension.
            Some(path) if std::env::var("KRB5CCNAME").as_deref() != Ok(path) => {
                Self::acquire(None, &[["ccache", path]])
            }
            _ => Ok(Self(Owned::null(Gssapi::get()?.release_cred))),
        }
    }

    /// Its tickets stay in memory, apart from the user's own, and the library renews them.
    pub fn from_keytab(principal: &str, file: &str) -> HostResult<Self> {
        std::fs::File::open(file)
            .map_err(|cause| format!("the keytab {file} cannot be read: {cause}"))?;
        let cache = format!("MEMORY:gs-jdbc {principal} {file}");
        let store = [["client_keytab", file], ["ccache", &cache]];
        Self::acquire(Some(&Name::of_principal(principal)?), &store)
    }

    fn acquire(name: Option<&Name>, store: &[[&str; 2]]) -> HostResult<Self> {
        let api = Gssapi::get()?;
        let acquire = api.acquire_cred_from.ok_or_else(|| {
            "this system's GSSAPI library takes only the default ticket cache; set KRB5CCNAME \
             and run kinit"
                .to_owned()
        })?;
        let texts = store.as_flattened().iter().map(|text| CString::new(*text));
        let texts = texts
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| "the path of a keytab or ticket cache holds a NUL".to_owned())?;
        let pairs = Vec::from_iter(texts.chunks(2).map(|t| [t[0].as_ptr(), t[1].as_ptr()]));
        let store = Store {
            count: pairs.len() as u32,
            elements: pairs.as_ptr(),
        };
        let (mut credential, mut minor) = (Owned::null(api.release_cred), 0);
        // SAFETY: every pointer outlives the call, and the null ones are optional.
        let major = unsafe {
            acquire(
                &mut minor,
                name.map_or(null_mut(), |name| name.0.handle),
                u32::MAX,
                null(),
                INITIATE,
                &store,
                &mut credential.handle,
                null_mut(),
                null_mut(),
            )
        };
        check(api, major, minor).map(|()| Self(credential))
    }
}

#[derive(Clone, Copy)]
pub enum Mechanism {
    Kerberos,
    Spnego,
}

/// The client's side of one authentication.
pub struct Context {
    api: &'static Gssapi,
    handle: Handle,
    credential: Credential,
    server: Name,
    mechanism: Mechanism,
    is_established: bool,
}

// SAFETY: as for `Owned`. Every use takes `&mut self`.
unsafe impl Send for Context {}

impl Context {
    pub fn new(credential: Credential, server: Name, mechanism: Mechanism) -> Self {
        Self {
            api: server.1,
            handle: null_mut(),
            credential,
            server,
            mechanism,
            is_established: false,
        }
    }

    /// Whether the server has proved who it is.
    pub fn is_established(&self) -> bool {
        self.is_established
    }

    /// The token that answers the server's, which at first is empty.
    pub fn step(&mut self, token: &[u8]) -> HostResult<Vec<u8>> {
        let mechanism = Oid::of(match self.mechanism {
            Mechanism::Kerberos => KERBEROS,
            Mechanism::Spnego => SPNEGO,
        });
        let (mut output, mut granted, mut minor) = (Buffer::EMPTY, 0, 0);
        // SAFETY: every pointer outlives the call, and the null ones are optional.
        let major = unsafe {
            (self.api.init_sec_context)(
                &mut minor,
                self.credential.0.handle,
                &mut self.handle,
                self.server.0.handle,
                &mechanism,
                MUTUAL | PROTECTION,
                0,
                null(),
                &Buffer::of(token),
                null_mut(),
                &mut output,
                &mut granted,
                null_mut(),
            )
        };
        let output = take(self.api, output);
        if major != CONTINUE_NEEDED {
            check(self.api, major, minor)?;
            if granted & MUTUAL == 0 {
                return Err("the server did not prove who it is".to_owned().into());
            }
            self.is_established = true;
        }
        Ok(output)
    }

    pub fn wrap(&mut self, plain: &[u8], encrypts: bool) -> HostResult<Vec<u8>> {
        let (mut output, mut encrypted, mut minor) = (Buffer::EMPTY, 0, 0);
        // SAFETY: every pointer outlives the call.
        let major = unsafe {
            (self.api.wrap)(
                &mut minor,
                self.handle,
                encrypts.into(),
                0,
                &Buffer::of(plain),
                &mut encrypted,
                &mut output,
            )
        };
        self.protected(major, minor, output, encrypts && encrypted == 0)
    }

    pub fn unwrap(&mut self, wrapped: &[u8], is_encrypted: bool) -> HostResult<Vec<u8>> {
        let (mut output, mut encrypted, mut minor) = (Buffer::EMPTY, 0, 0);
        // SAFETY: every pointer outlives the call, and the null one is optional.
        let major = unsafe {
            (self.api.unwrap)(
                &mut minor,
                self.handle,
                &Buffer::of(wrapped),
                &mut output,
                &mut encrypted,
                null_mut(),
            )
        };
        self.protected(major, minor, output, is_encrypted && encrypted == 0)
    }

    /// A frame that is repeated or out of order has a status too, and so fails.
    fn protected(
        &self,
        major: u32,
        minor: u32,
        output: Buffer,
        lacks_encryption: bool,
    ) -> HostResult<Vec<u8>> {
        let output = take(self.api, output);
        check(self.api, major, minor)?;
        if lacks_encryption {
            let why = "a frame is not encrypted, though auth-conf was agreed";
            return Err(why.to_owned().into());
        }
        Ok(output)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: the library made the handle, and the output token is optional.
            unsafe { (self.api.delete_sec_context)(&mut 0, &mut self.handle, null_mut()) };
        }
    }
}

/// Copies and frees a buffer that the library has filled, or left empty.
fn take(api: &Gssapi, mut buffer: Buffer) -> Vec<u8> {
    if buffer.value.is_null() {
        return Vec::new();
    }
    // SAFETY: the library allocated `length` bytes there, and nothing else points to them.
    unsafe {
        let bytes = std::slice::from_raw_parts(buffer.value.cast(), buffer.length).to_vec();
        (api.release_buffer)(&mut 0, &mut buffer);
        bytes
    }
}

fn check(api: &Gssapi, major: u32, minor: u32) -> HostResult<()> {
    const GENERIC: c_int = 1;
    const OF_MECHANISM: c_int = 2;
    if major == COMPLETE {
        return Ok(());
    }
    let (status, table) = match minor {
        0 => (major, GENERIC),
        _ => (minor, OF_MECHANISM),
    };
    let mut text = Buffer::EMPTY;
    // SAFETY: every pointer outlives the call, and the null one is optional.
    unsafe { (api.display_status)(&mut 0, status, table, null(), &mut 0, &mut text) };
    let message = String::from_utf8_lossy(&take(api, text)).into_owned();
    let kind = kind_of(major, minor, &message);
    Err(HostError { kind, message })
}

fn kind_of(major: u32, minor: u32, message: &str) -> HostErrorKind {
    /// Kerberos numbers its errors from here, first as RFC 4120 does.
    const FIRST: u32 = -1_765_328_384_i32 as u32;
    match (major, minor.wrapping_sub(FIRST)) {
        // Under SPNEGO, MIT's library keeps the cause's text and changes its number.
        _ if message.contains("not found in Kerberos database") && message.contains("Server") => {
            HostErrorKind::UnknownServer
        }
        (_, 7) => HostErrorKind::UnknownServer,
        (_, 37) => HostErrorKind::ClockSkew,
        (_, 154 | 220) => HostErrorKind::UnknownRealm,
        (NO_CREDENTIALS | CREDENTIALS_EXPIRED, _) | (_, 32 | 195) => HostErrorKind::NoCredentials,
        _ => HostErrorKind::Other,
    }
}
