---
argument_specs:
  main:
    short_description: Make a conda environment for other roles; a direct call is refused
    options: {}
  on_controller:
    short_description: Give the controller a Python, and pack its packages for hosts
    options: &shared
      conda_python_version:
        description: The version of Python.
        type: str
        required: true
      conda_python_site:
        description: >-
          The settings, or a plan's C(site). The role reads C(downloads), C(fetch), C(mirrors), C(conda_channel),
          C(download_env), C(host_micromamba), C(micromamba), C(micromamba_url) and C(micromamba_checksum).
        type: dict
        required: true
  on_host:
    short_description: Make the environment on a host, which needs no Python for it. Not for check mode.
    options:
      <<: *shared
      conda_python_directory:
        description: Where the environment goes.
        type: str
        required: true
      conda_python_cache:
        description: The directory for downloads.
        type: str
        required: true
      conda_python_copy_to:
        description: Where micromamba goes if the host has none.
        type: str
        required: true
      conda_python_owner:
        description: The user who makes the environment. If empty, the current one.
        type: str
        required: true
      conda_python_executable:
        description: The host's own conda, mamba or micromamba. If empty, micromamba is provided.
        type: str
        required: true
      conda_python_packages:
        description: What to install in place of Python. The host must fetch these itself.
        type: list
        elements: str
      conda_python_title:
        description: What messages call those packages.
        type: str
      conda_python_finish:
        description: Shell commands that complete an environment of those packages. They run in its directory.
        type: str
