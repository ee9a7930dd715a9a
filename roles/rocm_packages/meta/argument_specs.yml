---
argument_specs:
  main:
    short_description: Install, change or remove ROCm, its kernel driver, and users' access to the GPU
    description: The version is C(torchyard_rocm_version), or that of the stack.
    options:
      rocm_packages_state:
        description: Whether this version is wanted. Removal needs C(replace_toolkit) in C(torchyard_allow).
        type: str
        choices: [present, absent]
        default: present
      rocm_packages_extra:
        description: More ROCm packages, such as C(rocm-opencl-runtime). The role adds the version to each name.
        type: list
        elements: str
        default: []
      rocm_packages_hold:
        description: Have the package manager hold AMD's packages at their version, so that a system upgrade leaves them alone.
        type: bool
        default: true
      rocm_packages_usecases:
        description: Install these use cases with C(amdgpu-install), instead of the role's own list of packages.
        type: list
        elements: str
        default: []
      rocm_packages_make_default:
        description:
          - Point C(/opt/rocm), C(PATH) and the library path at this version even if the host has another.
          - That needs C(replace_toolkit) in C(torchyard_allow). A host's only ROCm is always its default.
        type: bool
        default: false
      rocm_packages_users:
        description: Users who get access to the GPU, besides C(torchyard_user).
        type: list
        elements: str
        default: []
      rocm_packages_checks:
        description: The tools that must see the GPU, where they are installed.
        type: list
        elements: str
        choices: [rocminfo, rocm-smi, clinfo]
        default: [rocminfo, rocm-smi, clinfo]
