---
# What the planner takes where no setting speaks. Defaults in ../defaults.py explains the fields.
compiler: gcc
follows_upstream: false
newest_torch: 2.14.1
prefers_own_code: false
blas_packages: auto
build_env: {}
constraints: []
caffe2: false
arch_separator: " " # torch 2.12 and 2.13 lose options if a variable holds a semicolon

when:
  - {if: {torch: "<2.0"}, arch_separator: ;} # before 1.11 only semicolons part targets
  - {if: {torch: "<2.3"}, constraints: [numpy<2]}
  - {if: {torch: "<1.11", builds_torch: true}, caffe2: true}
  - {if: {torch: "<1.13", builds_torch: true}, build_env: {BUILD_CAFFE2_OPS: "0"}}

revisions:
  - fixes: A derivative such as Linux Mint gets the rules of the release that it is made from.
    if: {derivative: true}
    follows_upstream: true
  - fixes: torch 2.15 and 2.16 are chosen where they fit.
    if: {torch_from: planner, backend: [cpu, cuda]}
    newest_torch: 2.16.0
  - fixes: torch's main branch is built as 2.16.
    if: {torch_from: trunk}
    newest_torch: 2.16.0
  - fixes: A Radeon 780M gets code of its own where a ROCm with its kernels fits, and then needs no override.
    if: {risky_override: true, builds_torch: true}
    prefers_own_code: true
