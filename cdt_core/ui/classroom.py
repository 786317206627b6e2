"""`cdt app --classroom`: whether this server is one, and the links by which a class joins it."""

import ipaddress
import os
from collections.abc import Iterable
from urllib.parse import urlencode

import ifaddr
import streamlit as st

from cdt_core.resources import EVERY_ADDRESS, JOIN_CODE_VARIABLE

JOIN_KEY = "join"
# Containers have their own networks here, which no phone can reach.
_SELDOM_THE_ROOMS = ipaddress.ip_network("172.16.0.0/12")


def join_code() -> str:
    """Empty on any other server."""
    return os.environ.get(JOIN_CODE_VARIABLE, "")


def is_on() -> bool:
    return bool(join_code())


def hosts() -> list[str]:
    """The addresses at which a student may reach this server, likeliest first. No other computer is asked."""
    address = st.get_option("server.address")
    if address and address != EVERY_ADDRESS:
        return [f"[{address}]" if ":" in address else address]
    own = (str(one.ip) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4)
    return reachable(own) or ["localhost"]


def reachable(addresses: Iterable[str]) -> list[str]:
    """Those of a computer's IPv4 addresses that another could use, likeliest first."""
    parsed = map(ipaddress.ip_address, addresses)
    usable = [one for one in parsed if not (one.is_loopback or one.is_link_local)]
    return list(map(str, sorted(usable, key=lambda one: one in _SELDOM_THE_ROOMS)))


def invitation(host: str, page: str = "", query: dict[str, str] | None = None) -> str:
    """A link with the join code in it, to the first screen or to a view of this page."""
    path = "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), page]))
    keys = urlencode((query or {}) | {JOIN_KEY: join_code()})
    return f"http://{host}:{st.get_option('server.port')}/{path}?{keys}"
