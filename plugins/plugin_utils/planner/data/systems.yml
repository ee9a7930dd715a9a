---
# Lineage, Derivative, Rolling and SystemRow in ../catalogue.py explain the fields.
lineages:
  ubuntu: {family: apt, titles: {ubuntu: Ubuntu}}
  debian: {family: apt, titles: {debian: Debian}}
  el:
    family: yum
    vendor_name: rhel
    titles: {centos: CentOS, rhel: RHEL, rocky: Rocky, almalinux: AlmaLinux, ol: Oracle Linux}

derivatives:
  linuxmint:
    title: Linux Mint
    spellings: [mint]
    releases: {"19": "18.04", "20": "20.04", "21": "22.04", "22": "24.04"}
  pop: {title: Pop!_OS, spellings: [popos]}

# Ubuntu's releases between the long-term ones, by which a derivative may name what it is made from.
interim:
  ubuntu-22.10: {codename: kinetic, glibc: "2.36"}
  ubuntu-23.04: {codename: lunar, glibc: "2.37"}
  ubuntu-23.10: {codename: mantic, glibc: "2.38"}
  ubuntu-24.10: {codename: oracular, glibc: "2.40"}
  ubuntu-25.04: {codename: plucky, glibc: "2.41"}
  ubuntu-25.10: {codename: questing, glibc: "2.42"}

# The machines that NVIDIA's repositories know by another name.
vendor_machines: {aarch64: sbsa}

# What torchyard_inside: auto chooses from. It takes the first that has a stack with nothing unconfirmed.
inside: [ubuntu-24.04, ubuntu-22.04, ubuntu-26.04, ubuntu-20.04, ubuntu-18.04]

# As in December 2026. The targets are read from the files of its rocBLAS.
rolling:
  debian-unstable:
    base: debian-13
    row:
      codename: sid
      python: "3.14"
      glibc: "2.43"
      gcc: {default: 16, packaged: [13, 14, 15, 16]}
      clang: {default: 21, packaged: [19, 21, 22]}
      own_rocm: 6.4.3
      own_rocm_archs: [gfx803, gfx900, gfx906, gfx908, gfx90a, gfx1010, gfx1030, gfx1100, gfx1101, gfx1102]
    for_rocm:
      toolkit: distribution
      torch_version: 2.6.0 # the only one that has been compiled against it
      compiler: {family: clang, major: 21} # the one that its hipcc calls
      build_env: {USE_NCCL: "0"} # it has no RCCL for this ROCm

# Oldest first within a lineage.
releases:
  ubuntu-18.04:
    codename: bionic
    python: "3.6"
    glibc: "2.27"
    gcc: {default: 7, packaged: [7, 8]}
    clang: {default: 10, packaged: [7, 8, 9, 10]} # its own default is named clang-6.0
    newest_torch: "2.5"
  ubuntu-20.04:
    codename: focal
    python: "3.8"
    glibc: "2.31"
    gcc: {default: 9, packaged: [7, 8, 9, 10]}
    clang: {default: 10, packaged: [7, 8, 9, 10, 11, 12]}
  ubuntu-22.04:
    codename: jammy
    python: "3.10"
    glibc: "2.35"
    gcc: {default: 11, packaged: [9, 10, 11, 12]}
    clang: {default: 14, packaged: [11, 12, 13, 14, 15]}
    cuda: {min: "11.7"}
  ubuntu-24.04:
    codename: noble
    python: "3.12"
    glibc: "2.39"
    gcc: {default: 13, packaged: [9, 10, 11, 12, 13, 14]}
    clang: {default: 18, packaged: [14, 15, 16, 17, 18, 19]}
    cuda: {min: "12.5"}
  ubuntu-26.04:
    codename: resolute
    python: "3.14"
    glibc: "2.43"
    gcc: {default: 15, packaged: [13, 14, 15]}
    clang: {default: 21, packaged: [19, 20, 21]}
    cuda: {min: "13.3"}
  debian-11:
    codename: bullseye
    python: "3.9"
    glibc: "2.31"
    gcc: {default: 10, packaged: [9, 10]}
    clang: {default: 11, packaged: [9, 11, 13]}
  debian-12:
    codename: bookworm
    python: "3.11"
    glibc: "2.36"
    gcc: {default: 12, packaged: [11, 12]}
    clang: {default: 14, packaged: [13, 14, 15, 16, 19]}
    cuda: {min: "12.3"}
    own_rocm: 5.2.3
  debian-13:
    codename: trixie
    python: "3.13"
    glibc: "2.41"
    gcc: {default: 14, packaged: [12, 13, 14]}
    clang: {default: 19, packaged: [17, 18, 19]}
    cuda: {min: "13.1"}
    own_rocm: 5.7.1
  el-7:
    python: "3.6"
    glibc: "2.17"
    gcc: {default: 4, packaged: [4, 7, 8, 9, 10, 11]}
    newest_torch: "2.5"
  el-8:
    python: "3.6"
    glibc: "2.28"
    gcc: {default: 8, packaged: [8, 9, 10, 11, 12, 13, 14]}
    cuda: {min: "10.2"}
  el-9:
    python: "3.9"
    glibc: "2.34"
    gcc: {default: 11, packaged: [11, 12, 13, 14]}
    cuda: {min: "11.7"}
  el-10:
    python: "3.12"
    glibc: "2.39"
    gcc: {default: 14, packaged: [14]}
    cuda: {min: "13.0"}
