---
__toolchain_system_gcc: 8
