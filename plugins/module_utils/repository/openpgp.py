# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read OpenPGP key files (RFC 4880) on hosts that have no gpg. Signatures are left to apt and rpm."""

from __future__ import annotations

import base64
import binascii
import hashlib
import re
from dataclasses import dataclass
from typing import Iterable, Iterator

_SIGNATURE, _PUBLIC_KEY, _TRUST, _USER_ID, _SUBKEY, _ATTRIBUTE = 2, 6, 12, 13, 14, 17
_ISSUER, _ISSUER_FINGERPRINT = 16, 33
_ARMOR = re.compile(rb"-----BEGIN PGP [A-Z ]+-----(.*?)-----END PGP [A-Z ]+-----", re.DOTALL)


class OpenPGPError(Exception):
    """The data is not what it should be."""


@dataclass(frozen=True)
class Packet:
    tag: int
    body: bytes
    raw: bytes


@dataclass(frozen=True)
class Key:
    """A primary key with the user ids, subkeys and signatures that follow it."""

    packets: tuple[Packet, ...]

    @property
    def fingerprint(self) -> str:
        return _fingerprint(self.packets[0])

    @property
    def key_ids(self) -> set[str]:
        return {_fingerprint(packet)[-16:] for packet in self.packets if packet.tag in (_PUBLIC_KEY, _SUBKEY)}


def normal_fingerprint(text: str) -> str:
    """Accept a fingerprint as gpg prints it, and refuse the short ids that anyone can forge."""
    fingerprint = "".join(text.split()).upper()
    if not re.fullmatch(r"[0-9A-F]{40}", fingerprint):
        raise OpenPGPError(f"'{text}' is not a full key fingerprint (40 hexadecimal digits)")
    return fingerprint


def read_keys(data: bytes) -> list[Key]:
    """Return every key of an armored or binary key file."""
    groups: list[list[Packet]] = []
    for packet in _packets(_dearmor(data)):
        if packet.tag in (_PUBLIC_KEY, _SUBKEY) and (packet.body[:1] != b"\x04" or len(packet.body) > 0xFFFF):
            raise OpenPGPError("it holds a key that is not of OpenPGP version 4")
        if packet.tag == _PUBLIC_KEY:
            groups.append([packet])
        elif not groups or packet.tag not in (_SIGNATURE, _TRUST, _USER_ID, _SUBKEY, _ATTRIBUTE):
            raise OpenPGPError("it holds something other than public keys")
        elif packet.tag != _TRUST:
            groups[-1].append(packet)
    if not groups:
        raise OpenPGPError("it holds no key")
    return [Key(tuple(group)) for group in groups]


def armor(keys: Iterable[Key]) -> str:
    """Write keys afresh, so that apt and rpm see only what was checked. Old rpm reads one key per block."""
    lines = []
    for key in keys:
        data = b"".join(packet.raw for packet in key.packets)
        text = base64.b64encode(data).decode()
        lines += ["-----BEGIN PGP PUBLIC KEY BLOCK-----", ""]
        lines += [text[start : start + 64] for start in range(0, len(text), 64)]
        lines += ["=" + base64.b64encode(_crc24(data)).decode(), "-----END PGP PUBLIC KEY BLOCK-----"]
    return "\n".join(lines) + "\n"


def claimed_signers(signature: bytes) -> set[str]:
    """Return the key ids that a detached signature names. This proves nothing: it explains a mismatch early."""
    signers = set()
    for packet in _packets(_dearmor(signature)):
        if packet.tag == _SIGNATURE and packet.body[:1] == b"\x04":
            hashed, rest = _take(packet.body[6:], int.from_bytes(packet.body[4:6], "big"))
            unhashed = _take(rest[2:], int.from_bytes(rest[:2], "big"))[0]
            area = hashed + unhashed
            while area:
                length, area = _length(area)
                field, area = _take(area, length)
                if field and field[0] & 0x7F in (_ISSUER, _ISSUER_FINGERPRINT):
                    signers.add(field[-8:].hex().upper())
    return signers


def _fingerprint(packet: Packet) -> str:
    return hashlib.sha1(b"\x99" + len(packet.body).to_bytes(2, "big") + packet.body).hexdigest().upper()


def _dearmor(data: bytes) -> bytes:
    if data[:1] >= b"\x80" and not data.startswith(b"\xef\xbb\xbf"):
        return data
    decoded = b""
    for block in _ARMOR.findall(data):
        lines = [line.strip() for line in block.splitlines()]
        payload = [line for line in lines if b":" not in line and not re.fullmatch(rb"=.{4}", line)]
        try:
            decoded += base64.b64decode(b"".join(payload), validate=True)
        except binascii.Error as error:
            raise OpenPGPError("its armor is damaged") from error
    return decoded


def _take(data: bytes, count: int) -> tuple[bytes, bytes]:
    if count > len(data):
        raise OpenPGPError("it is cut short")
    return data[:count], data[count:]


def _length(data: bytes) -> tuple[int, bytes]:
    first, rest = _take(data, 1)
    if first[0] < 192:
        return first[0], rest
    if first[0] < 224:
        second, rest = _take(rest, 1)
        return ((first[0] - 192) << 8) + second[0] + 192, rest
    if first[0] == 255:
        length, rest = _take(rest, 4)
        return int.from_bytes(length, "big"), rest
    raise OpenPGPError("it holds a packet of unknown length")


def _packets(data: bytes) -> Iterator[Packet]:
    while data:
        if data[0] & 0xC0 == 0xC0:
            tag = data[0] & 0x3F
            length, rest = _length(data[1:])
        elif data[0] & 0x80 and data[0] & 3 != 3:
            tag = data[0] >> 2 & 0x0F
            size, rest = _take(data[1:], 1 << (data[0] & 3))
            length = int.from_bytes(size, "big")
        else:
            raise OpenPGPError("it is not OpenPGP data")
        body, rest = _take(rest, length)
        yield Packet(tag, body, data[: len(data) - len(rest)])
        data = rest


def _crc24(data: bytes) -> bytes:
    crc = 0xB704CE
    for byte in data:
        for shift in range(7, -1, -1):
            carry = (crc >> 23 ^ byte >> shift) & 1
            crc = (crc << 1 & 0xFFFFFF) ^ (0x864CFB if carry else 0)
    return crc.to_bytes(3, "big")
