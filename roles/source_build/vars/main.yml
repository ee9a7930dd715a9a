---
# The account that compiles when the releases' owner is root.
__source_build_account: torchyard
# The entries that are collected, and not compiled.
__source_build_collected: [dependencies, ready_made]
