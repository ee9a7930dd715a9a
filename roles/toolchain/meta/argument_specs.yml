---
argument_specs:
  main:
    short_description: Install the planned compiler and the packages that a PyTorch build needs
    description:
      - Acts on builders only. Sets the facts C(toolchain_cc), C(toolchain_cxx) and C(toolchain_path).
    options: &options
      toolchain_set_default:
        description: Make the planned compiler the host's default. Needs V(default_compiler) in C(torchyard_allow).
        type: bool
        default: false
      toolchain_remove_added:
        description: After the build, remove the packages that this role added.
        type: bool
        default: false
      toolchain_keep_packages:
        description: Packages that the removal leaves installed, along with all they depend on.
        type: list
        elements: str
        default: []
  remove_added:
    short_description: Remove the packages that the role added, if toolchain_remove_added is set
    options: *options
  restore_default:
    short_description: Undo toolchain_set_default
    options: {}
