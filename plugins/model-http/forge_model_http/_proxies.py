"""The proxy that the environment names for a provider."""

from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from forge_core import ConfigError

_SCHEMES = ("http", "https", "socks4", "socks5", "socks5h")


def proxy_for(base_url: str) -> URL | None:
    """Read once: aiohttp's `trust_env` would read it in a thread for each request, and `.netrc` too."""
    url = urlsplit(base_url)
    if _is_local(host := url.hostname or ""):
        return None
    proxies = getproxies()
    named = proxies.get(url.scheme) or proxies.get("all")
    if not named or proxy_bypass(url.netloc.rpartition("@")[2]) or _in_networks(host, proxies.get("no", "")):
        return None
    try:
        proxy = URL(named if "://" in named else f"http://{named}")
        if proxy.scheme in _SCHEMES and proxy.host:
            return proxy
    except ValueError:
        pass
    raise ConfigError(
        f"The proxy for {host} cannot be used. HTTPS_PROXY, HTTP_PROXY and ALL_PROXY must be URLs "
        "that start with http://, https:// or socks5://."
    )


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _in_networks(host: str, no_proxy: str) -> bool:
    """urllib knows no ranges, such as 10.0.0.0/8."""
    for entry in no_proxy.split(","):
        try:
            if ip_address(host) in ip_network(entry.strip(), strict=False):
                return True
        except ValueError:
            continue
    return False
