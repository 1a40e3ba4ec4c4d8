//! SASL's GSSAPI mechanism, RFC 4752.

use gs_core::host::{HostError, HostErrorKind, HostResult, SaslClient};
use parking_lot::Mutex;

use crate::context::Context;

/// A protection's name, and its bit in the server's offer.
type Layer = (&'static str, u8);

const NONE: Layer = ("auth", 1);
const SIGNED: Layer = ("auth-int", 2);
const ENCRYPTED: Layer = ("auth-conf", 4);

pub struct GssapiClient {
    /// The protections that the client takes, between commas and in its order of choice.
    wanted: String,
    state: Mutex<(Context, Option<Layer>)>,
}

impl GssapiClient {
    pub fn new(context: Context, wanted: &str) -> Self {
        Self {
            wanted: wanted.to_owned(),
            state: Mutex::new((context, None)),
        }
    }
}

impl SaslClient for GssapiClient {
    fn evaluate(&self, challenge: &[u8]) -> HostResult<Vec<u8>> {
        let (context, agreed) = &mut *self.state.lock();
        if !context.is_established() {
            return context.step(challenge);
        }
        let layer = choose(&self.wanted, &context.unwrap(challenge, false)?)?;
        // The other three bytes are the longest frame that the client takes.
        let size = if layer == NONE { 0 } else { 0xff };
        let response = context.wrap(&[layer.1, size, size, size], false)?;
        *agreed = Some(layer);
        Ok(response)
    }

    fn protection(&self) -> HostResult<Option<String>> {
        Ok(self.state.lock().1.map(|(name, _)| name.to_owned()))
    }

    fn wrap(&self, plain: &[u8]) -> HostResult<Vec<u8>> {
        let (context, agreed) = &mut *self.state.lock();
        context.wrap(plain, *agreed == Some(ENCRYPTED))
    }

    fn unwrap(&self, wrapped: &[u8]) -> HostResult<Vec<u8>> {
        let (context, agreed) = &mut *self.state.lock();
        context.unwrap(wrapped, *agreed == Some(ENCRYPTED))
    }
}

fn choose(wanted: &str, offer: &[u8]) -> HostResult<Layer> {
    let &[offered, _, _, _] = offer else {
        let why = "the server's offer of protections is malformed";
        return Err(why.to_owned().into());
    };
    let common = wanted.split(',').find_map(|name| {
        let mut layers = [NONE, SIGNED, ENCRYPTED].into_iter();
        layers.find(|layer| layer.0 == name && offered & layer.1 != 0)
    });
    common.ok_or_else(|| HostError {
        kind: HostErrorKind::NoCommonProtection,
        message: format!("the server does not offer the protection {wanted}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_wanted_protection_on_offer_is_chosen_and_never_a_weaker_one() {
        let any = "auth-conf,auth-int,auth";
        assert_eq!(choose(any, &[7, 1, 0, 0]).unwrap(), ENCRYPTED);
        assert_eq!(choose(any, &[3, 1, 0, 0]).unwrap(), SIGNED);
        assert_eq!(choose("auth", &[7, 1, 0, 0]).unwrap(), NONE);
        let refusal = choose("auth-conf", &[3, 1, 0, 0]).unwrap_err();
        assert_eq!(refusal.kind, HostErrorKind::NoCommonProtection);
        assert!(choose(any, &[7]).is_err());
    }
}
