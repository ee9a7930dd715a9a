---
# Every setting that several roles share; meta/argument_specs.yml describes them.
# Plain values only: torchyard.gpu.read_settings reads this file where the role is not in scope.

# What to build. Null means "from the stack, or following the versions that are given".
torchyard_stack: auto
torchyard_stacks: {}
torchyard_backend: auto
torchyard_archs: null
torchyard_torch_version: null
torchyard_vision_version: null
torchyard_rocm_version: null
torchyard_cuda_version: null
torchyard_cudnn_version: null
torchyard_python_version: null
torchyard_torch_repo: null
torchyard_torch_ref: null
torchyard_vision_repo: null
torchyard_vision_ref: null
torchyard_torch_patches: []
torchyard_vision_patches: []
torchyard_torch_source: null
torchyard_vision_source: null
torchyard_wheels: []
torchyard_image: null

# How to build it
torchyard_method: wheel
torchyard_python: null
torchyard_compiler: null
torchyard_toolkit: auto
torchyard_inside: null
torchyard_mpi: null
torchyard_build_env: {}
torchyard_build_requirements: []
torchyard_build_packages: []
torchyard_blas_packages: auto
torchyard_build_label: null
torchyard_builders: []

# What a release holds, and how it is checked
torchyard_extensions: {}
torchyard_packages: []
torchyard_compile: false
torchyard_verify: device
torchyard_checks: []
torchyard_test_files: []
torchyard_mnist: null

# How it is spread
torchyard_batch: 10
torchyard_failure_budget: 10%
torchyard_before: null
torchyard_after: null
torchyard_switch: true
torchyard_release_name: null

# What a run may do
torchyard_system_packages: true
torchyard_allow: []
torchyard_amdgpu_dkms: false
torchyard_update: false
torchyard_force: false

# Where things go
torchyard_user: null
torchyard_prefix: /opt/torchyard
torchyard_shared_prefix: auto
torchyard_work_dir: /var/lib/torchyard
torchyard_wheelhouse: null
torchyard_report_dir: null
torchyard_export_dir: null
torchyard_export_url: null
torchyard_keep_reports: 30

# Signatures
torchyard_signing_key: null
torchyard_trusted_keys: []

# Downloads
torchyard_fetch: hosts
torchyard_mirrors: {}
torchyard_proxy: null
torchyard_no_proxy: []
torchyard_ca_bundle: null
torchyard_micromamba_url: https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
torchyard_micromamba_checksum: sha256:366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
torchyard_micromamba: null
torchyard_host_micromamba: null

# Planning for a host that does not exist yet
torchyard_os: null
