//! The addresses by which the table is reached.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    str::FromStr,
};

use axum::http::{Uri, uri::Authority};
use zugzwang_files::{InputError, input::quoted, refuse};
use zugzwang_room::api::Invitation;

/// The address at which people reach a table that is behind a proxy, or that has a name.
///
/// ```
/// let url: zugzwang_table::PublicUrl = "https://Example.com:443/cards".parse()?;
/// assert_eq!(url.to_string(), "https://example.com/cards/");
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    /// The scheme, host and port, as a browser writes them in `Origin`.
    origin: String,
    host: String,
    /// Empty, or else it starts with a slash and does not end with one.
    prefix: String,
}

impl FromStr for PublicUrl {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let Some(url) = Self::read(text.trim()) else {
            refuse!(
                "{} is not a plain web address; write one such as https://example.com/cards/",
                quoted(text)
            );
        };
        Ok(url)
    }
}

impl PublicUrl {
    fn read(text: &str) -> Option<Self> {
        if text.contains(['#', '?', '@']) {
            return None;
        }
        let uri: Uri = text.parse().ok()?;
        let scheme = uri.scheme_str()?;
        let usual_port = match scheme {
            "http" => 80,
            "https" => 443,
            _ => return None,
        };
        let authority = uri.authority()?;
        let host = authority.host().to_ascii_lowercase();
        let has_bad_port = authority.port().is_none() && authority.as_str() != authority.host();
        let prefix = uri.path().trim_end_matches('/');
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte);
        if host.is_empty() || has_bad_port || !prefix.bytes().all(is_plain) {
            return None;
        }
        let origin = match authority.port_u16() {
            Some(port) if port != usual_port => format!("{scheme}://{host}:{port}"),
            _ => format!("{scheme}://{host}"),
        };
        Some(Self {
            origin,
            host,
            prefix: prefix.into(),
        })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/", self.origin, self.prefix)
    }
}

/// Where the server listens, and what others call it.
pub(crate) struct Site {
    pub listening: SocketAddr,
    public_url: Option<PublicUrl>,
    /// The address for other devices, if they can reach the server.
    pub shared_url: Option<String>,
}

impl Site {
    pub(crate) fn new(listening: SocketAddr, public_url: Option<PublicUrl>) -> Self {
        let public = public_url.as_ref().map(PublicUrl::to_string);
        Self {
            listening,
            public_url,
            shared_url: public.or_else(|| url_on_the_network(listening)),
        }
    }

    pub(crate) fn is_behind_proxy(&self) -> bool {
        self.public_url.is_some()
    }

    /// The path before the page's own, which a proxy may or may not take off.
    pub(crate) fn prefix(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| &url.prefix)
    }

    /// The address for a browser on this machine.
    pub(crate) fn local_url(&self) -> String {
        let mut address = self.listening;
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        format!("http://{address}/")
    }

    pub(crate) fn invitation(&self, table: &str) -> Invitation {
        let page = self.shared_url.clone().unwrap_or_else(|| self.local_url());
        Invitation {
            // After the #, a browser sends it to no server, and so it is in no log.
            url: format!("{page}#table={table}"),
            shareable: self.shared_url.is_some(),
        }
    }

    /// Whether a request with these headers is from our own page. A page elsewhere can reach this
    /// server through a person's browser, under its own origin or under a name that it points here.
    pub(crate) fn accepts(&self, host: &str, origin: Option<&str>) -> bool {
        let is_our_origin = |origin: &str| {
            let is_public = self
                .public_url
                .as_ref()
                .is_some_and(|url| url.origin == origin);
            let address = origin.strip_prefix("http://");
            is_public || address.is_some_and(|address| address.eq_ignore_ascii_case(host))
        };
        // A browser leaves the origin out when it only reads from the page's own site.
        self.is_our_host(host) && origin.is_none_or(is_our_origin)
    }

    fn is_our_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else {
            return false;
        };
        let name = authority.host().to_ascii_lowercase();
        if self.public_url.as_ref().is_some_and(|url| url.host == name) {
            return true;
        }
        // Nobody else can point a bare address here, whatever port it was forwarded from.
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.listening.ip().is_loopback(),
            Err(_) => name == "localhost",
        }
    }
}

fn url_on_the_network(mut listening: SocketAddr) -> Option<String> {
    if listening.ip().is_unspecified() {
        let ip = listening.ip();
        listening.set_ip(on_default_route(ip).or_else(|| any_address(ip))?);
    }
    (!listening.ip().is_loopback()).then(|| format!("http://{listening}/"))
}

/// This machine's address on the network that leads out of it, and so not on a virtual one.
fn on_default_route(listening: IpAddr) -> Option<IpAddr> {
    // These are reserved for examples. Connecting a UDP socket picks a route, and sends nothing.
    let far_away = if listening.is_ipv4() {
        "192.0.2.1:9"
    } else {
        "[2001:db8::1]:9"
    };
    let socket = UdpSocket::bind((listening, 0)).ok()?;
    socket.connect(far_away).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// For a network that leads nowhere, such as a laptop's own hotspot.
fn any_address(listening: IpAddr) -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().map(if_addrs::Interface::ip);
    let usable = addresses.filter(|ip| !ip.is_loopback() && ip.is_ipv4() == listening.is_ipv4());
    // Home networks mostly have these, and containers and VPNs others.
    usable.min_by_key(|ip| !ip.to_string().starts_with("192.168."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(listening: &str, public_url: Option<&str>) -> Site {
        let public_url = public_url.map(|url| url.parse().unwrap());
        Site::new(listening.parse().unwrap(), public_url)
    }

    #[test]
    fn only_our_own_names_and_origins_are_accepted() {
        let private = site("127.0.0.1:5211", None);
        let open = site("192.168.1.20:5211", None);
        let proxied = site("127.0.0.1:5211", Some("https://cards.test/play"));
        for (site, host, origin, accepted) in [
            (&private, "127.0.0.1:5211", None, true),
            (
                &private,
                "LocalHost:5211",
                Some("http://localhost:5211"),
                true,
            ),
            (&private, "[::1]:5211", Some("http://[::1]:5211"), true),
            (&private, "192.168.1.20:5211", None, false),
            (
                &private,
                "127.0.0.1:5211",
                Some("http://127.0.0.1:1"),
                false,
            ),
            (&private, "127.0.0.1:5211", Some("null"), false),
            (&private, "", None, false),
            (
                &open,
                "192.168.1.20:5211",
                Some("http://192.168.1.20:5211"),
                true,
            ),
            (&open, "192.168.1.20:5211", Some("http://other.test"), false),
            (
                &open,
                "other.test:5211",
                Some("http://other.test:5211"),
                false,
            ),
            (&proxied, "cards.test", Some("https://cards.test"), true),
            (&proxied, "127.0.0.1:5211", Some("https://cards.test"), true),
            (&proxied, "cards.test", Some("https://other.test"), false),
            (&proxied, "cards.test.other.test", None, false),
        ] {
            assert_eq!(site.accepts(host, origin), accepted, "{host} {origin:?}");
        }
    }

    #[test]
    fn a_public_url_is_a_plain_web_address() {
        for text in [
            "cards.test",
            "ftp://cards.test",
            "https://",
            "https://ann@cards.test",
            "https://cards.test:99999",
            "https://cards.test/?a=1",
            "https://cards.test/#a",
            "https://cards.test/{id}",
            "https://cards.test/:id",
        ] {
            assert!(text.parse::<PublicUrl>().is_err(), "{text}");
        }
    }
}
