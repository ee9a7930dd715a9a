---
argument_specs:
  main:
    short_description: Let torch 1.6 and older find ROCm's CMake packages
    description:
      - Patches ROCm's CMake files if the planned torch needs that, and sets the fact C(cmake_patches_env) for the build.
      - Where the files cannot be written, the fact alone does the job.
    options: &options
      cmake_patches_keep:
        description: Leave the patches in place when the build ends. They can break the builds of other projects.
        type: bool
        default: false
  undo:
    short_description: Restore ROCm's CMake files
    options: *options
