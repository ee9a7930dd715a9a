---
cmake_patches_keep: false
