---
# Oldest first; RocmRow in ../catalogue.py explains the fields.
# From AMD's release notes and compatibility matrices, and the rocBLAS kernels in AMD's packages.
- releases: [3.3.0]
  systems: [ubuntu-18.04, el-7]
  archs: [gfx803, gfx900, gfx906]

- releases: [3.5.0, 3.5.1]
  systems: []
  unconfirmed_systems: [ubuntu-18.04, el-7]
  archs: [gfx803, gfx900, gfx906]

# From 3.7 on, rocBLAS gives wrong results on gfx803.
- releases: [3.7.0, 4.0.0, 4.2.0, 4.3.0, 4.5.2, 5.0.2, 5.1.1, 5.2.3]
  systems: []
  unconfirmed_systems: [ubuntu-18.04, ubuntu-20.04, el-7, el-8]
  archs: []
  unconfirmed_archs: [gfx900, gfx906, gfx908, gfx90a, gfx1030]

- releases: [5.3.0, 5.4.0, 5.4.2, 5.4.3]
  systems: [ubuntu-20.04, ubuntu-22.04]
  unconfirmed_systems: [el-7, el-8, el-9]
  archs: [gfx906, gfx908, gfx90a, gfx1030]
  unconfirmed_archs: [gfx900]

- releases: [5.5.0, 5.6.0, 5.6.1]
  systems: [ubuntu-20.04, ubuntu-22.04]
  unconfirmed_systems: [el-7, el-8, el-9]
  archs: [gfx906, gfx908, gfx90a, gfx1030]
  unconfirmed_archs: [gfx900, gfx1010, gfx1012, gfx1100, gfx1101, gfx1102]

- releases: [5.7.0, 5.7.1]
  systems: [ubuntu-20.04, ubuntu-22.04]
  unconfirmed_systems: [el-7, el-8, el-9]
  archs: [gfx906, gfx908, gfx90a, gfx1030]
  unconfirmed_archs: [gfx900, gfx942, gfx1010, gfx1012, gfx1100, gfx1101, gfx1102]

- releases: [6.0.0, 6.0.2, 6.1.0, 6.1.1, 6.1.2]
  systems: [ubuntu-20.04, ubuntu-22.04, el-7, el-8, el-9]
  archs: &rocm6 [gfx900, gfx906, gfx908, gfx90a, gfx940, gfx941, gfx942, gfx1030, gfx1100, gfx1101, gfx1102]

- releases: [6.1.5]
  systems: [ubuntu-20.04, ubuntu-22.04, el-8, el-9]
  archs: *rocm6

- releases: [6.2.0, 6.2.1, 6.2.2, 6.2.4, 6.3.0]
  systems: [ubuntu-22.04, ubuntu-24.04, el-8, el-9]
  unconfirmed_systems: [ubuntu-20.04]
  archs: *rocm6

- releases: [6.3.1, 6.3.2, 6.3.3]
  systems: [ubuntu-22.04, ubuntu-24.04, debian-12, el-8, el-9]
  archs: *rocm6

- releases: [6.4.0, 6.4.1, 6.4.2, 6.4.3, 6.4.4]
  systems: [ubuntu-22.04, ubuntu-24.04, debian-12, el-8, el-9]
  archs: [gfx908, gfx90a, gfx942, gfx1030, gfx1100, gfx1101, gfx1102, gfx1200, gfx1201]

- releases: [7.0.0, 7.0.1, 7.0.2]
  systems: &systems7 [ubuntu-22.04, ubuntu-24.04, debian-12, debian-13, el-8, el-9, el-10]
  archs: &rocm7 [gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1101, gfx1102, gfx1150, gfx1151, gfx1200, gfx1201]
  unconfirmed_archs: [gfx1010, gfx1012]

- releases: [7.1.0, 7.1.1, 7.2.0, 7.2.1, 7.2.2, 7.2.3, 7.2.4]
  systems: *systems7
  archs: *rocm7
  unconfirmed_archs: [gfx1010, gfx1012, gfx1103, gfx1152, gfx1153]

- releases: [7.13.0, 7.14.0, 10.0.0]
  therock: true
  systems: &therock [ubuntu-22.04, ubuntu-24.04, ubuntu-26.04, debian-12, debian-13, el-8, el-9, el-10]
  archs: []
  unconfirmed_archs: &packaged [
    gfx908, gfx90a, gfx942, gfx950, gfx1010, gfx1011, gfx1012, gfx1030, gfx1031, gfx1032, gfx1033, gfx1034, gfx1035,
    gfx1036, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153, gfx1200, gfx1201, gfx1250]

- releases: [10.1.0, 10.2.0]
  therock: true
  systems: *therock
  archs: *packaged
