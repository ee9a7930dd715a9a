---
argument_specs:
  main:
    short_description: Provide the planned Python, from conda or from the system
    description:
      - Makes the plan's interpreter exist and checks that it can make virtual environments.
    options:
      conda_env_executable:
        description: Path on the host of your own conda, mamba or micromamba. If empty, micromamba is provided.
        type: str
        default: ""
  hide_linker:
    short_description: Move conda's compiler_compat/ld aside for a build
    options: {}
  restore_linker:
    short_description: Put conda's compiler_compat/ld back
    options: {}
