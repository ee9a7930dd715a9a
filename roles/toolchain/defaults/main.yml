---
toolchain_set_default: false
toolchain_remove_added: false
toolchain_keep_packages: []
