# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The names under which cards are sold."""

from __future__ import annotations

import re

from .chips import is_among

# A suffix such as XT or Ti does not change a card's target, so it is left out here.
MODELS = {
    "gfx803": "RX 460, RX 470, RX 480, RX 550, RX 560, RX 570, RX 580, RX 590, R9 Fury, R9 Nano",
    "gfx900": "RX Vega 56, RX Vega 64, MI25",
    "gfx906": "Radeon VII, Radeon Pro VII, MI50, MI60",
    "gfx908": "MI100",
    "gfx90a": "MI210, MI250, MI250X",
    "gfx942": "MI300A, MI300X, MI325X",
    "gfx950": "MI350X, MI355X",
    "gfx1010": "RX 5600, RX 5700",
    "gfx1012": "RX 5500",
    "gfx1030": "RX 6800, RX 6900, RX 6950, Radeon Pro W6800",
    "gfx1031": "RX 6700, RX 6750, RX 6800M",
    "gfx1032": "RX 6600, RX 6650",
    "gfx1034": "RX 6400, RX 6500",
    "gfx1035": "Radeon 660M, Radeon 680M",
    "gfx1100": "RX 7900, Radeon Pro W7800, Radeon Pro W7900",
    "gfx1101": "RX 7700, RX 7800",
    "gfx1102": "RX 7600",
    "gfx1103": "Radeon 740M, Radeon 760M, Radeon 780M",
    "gfx1150": "Radeon 880M, Radeon 890M",
    "gfx1151": "Radeon 8050S, Radeon 8060S, Strix Halo",
    "gfx1152": "Radeon 860M",
    "gfx1200": "RX 9060",
    "gfx1201": "RX 9070, Radeon AI Pro R9700",
    "3.7": "K80",
    "5.2": "M40, M60, GTX 960, GTX 970, GTX 980",
    "6.0": "P100",
    "6.1": "P4, P40, GTX 1050, GTX 1060, GTX 1070, GTX 1080, Titan Xp",
    "7.0": "V100, V100S, Titan V",
    "7.5": "T4, GTX 1650, GTX 1660, RTX 2060, RTX 2070, RTX 2080, Titan RTX",
    "8.0": "A30, A100, A800",
    "8.6": "A10, A10G, A40, RTX 3050, RTX 3060, RTX 3070, RTX 3080, RTX 3090, RTX A4000, RTX A5000, RTX A6000",
    "8.9": "L4, L40, L40S, RTX 4060, RTX 4070, RTX 4080, RTX 4090, RTX 6000 Ada",
    "9.0": "H20, H100, H200, H800",
    "10.0": "B200",
    "10.3": "B300",
    "12.0": "RTX 5060, RTX 5070, RTX 5080, RTX 5090, RTX Pro 6000",
}

# By PCI id. Where several models share one, the best known stands for its family.
AMD_MODELS = {
    "Radeon R9 Fury family": "7300",
    "Radeon RX 550 family": "699f",
    "Radeon RX 560 family": "67ef 67ff",
    "Radeon RX 580 family": "67df 6fdf",
    "Radeon RX Vega 64 family": "687f",
    "Instinct MI25 family": "6860",
    "Radeon VII": "66af",
    "Instinct MI50 family": "66a1",
    "Instinct MI100": "738c",
    "Instinct MI210": "740f",
    "Instinct MI250 family": "7408 740c",
    "Instinct MI300A": "74a0",
    "Instinct MI300X": "74a1",
    "Instinct MI325X": "74a5",
    "Instinct MI350X": "75a0",
    "Instinct MI355X": "75a3",
    "Radeon RX 5500 family": "7340",
    "Radeon RX 5700 family": "731f",
    "Radeon RX 6500 family": "743f",
    "Radeon RX 6600 family": "73ef 73ff",
    "Radeon RX 6700 family": "73df",
    "Radeon RX 6800 family": "73a5 73af 73bf",
    "Radeon Pro W6800": "73a3",
    "Radeon RX 7600 family": "7480",
    "Radeon RX 7800 family": "747e",
    "Radeon RX 7900 family": "744c",
    "Radeon Pro W7800": "745e",
    "Radeon Pro W7900": "7448",
    "Radeon RX 9060 family": "7590",
    "Radeon RX 9070 family": "7550",
    "Radeon AI Pro R9700": "7551",
    "Radeon 680M family": "1681",
    "Radeon 780M family": "15bf 1900",
    "Radeon 860M family": "1114",
    "Radeon 890M family": "150e",
    "Radeon 8060S family": "1586",
}
# For a card without a driver. With one, nvidia-smi names it.
NVIDIA_MODELS = {
    "Tesla K80": "102d",
    "Tesla M40": "17fd",
    "Tesla M60": "13f2",
    "Tesla P4": "1bb3",
    "Tesla P40": "1b38",
    "Tesla P100": "15f7-15f9",
    "Tesla V100": "1db1 1db4-1db6",
    "Tesla T4": "1eb8",
    "GeForce GTX 1060": "1c02 1c03",
    "GeForce GTX 1070": "1b81",
    "GeForce GTX 1080": "1b80",
    "GeForce GTX 1080 Ti": "1b06",
    "GeForce RTX 3090": "2204",
    "GeForce RTX 4090": "2684",
    "GeForce RTX 5090": "2b85",
    "NVIDIA A100": "20b0 20b2 20b5 20f1",
    "NVIDIA H100": "2330 2331",
    "NVIDIA H200": "2335",
}

_BRAND = re.compile(r"amd|nvidia|radeon|geforce|tesla|instinct")
_SUFFIXES = re.compile(r"(?:xtx?|gre|ti|super|2048sp|laptop|gpu|sxm\d?|pcie|nvl|hbm\de?|graphics|family|generation)+$")
_MEMORY = re.compile(r"\d{1,3}gb")


def _essence(name: str) -> str:
    words = re.split(r"[\s_-]+", name.lower())
    return _SUFFIXES.sub("", "".join(word for word in words if not (_BRAND.fullmatch(word) or _MEMORY.fullmatch(word))))


_ARCH_OF = {_essence(name): arch for arch, names in MODELS.items() for name in names.split(", ")}
# People also say 4090 and Vega 64. Three digits alone would be ambiguous: there is a GTX 580 too.
_ARCH_OF.update({re.sub(r"^(?:rx|gtx|rtx)(?=\d{4}$|vega)", "", name): arch for name, arch in _ARCH_OF.items()})


def arch_of_model(name: str) -> str | None:
    return _ARCH_OF.get(_essence(name))


def model_of(names: dict[str, str], device_id: int | None) -> str | None:
    return next((name for name, ids in names.items() if device_id and is_among(device_id, ids)), None)
