---
__toolchain_openmp_package: libiomp-dev
