---
argument_specs:
  main:
    short_description: Install or check CUDA, cuDNN and the NVIDIA driver
    description:
      - Acts on hosts planned for CUDA. Sets the fact C(cuda_toolkit_todo).
    options:
      cuda_toolkit_url:
        description: The directory that holds NVIDIA's repositories, one for each system.
        type: str
        default: https://developer.download.nvidia.com/compute/cuda/repos
      cuda_toolkit_fingerprints:
        description: The fingerprints to accept for NVIDIA's signing key, in place of the one that the role knows.
        type: list
        elements: str
        default: []
      cuda_toolkit_version:
        description: The exact update of the planned CUDA to install, such as V(12.8.2). If empty, the newest update is installed.
        type: str
        default: ""
      cuda_toolkit_driver_branch:
        description: >-
          The branch of the driver to install, such as V(580). With 0, the role chooses one that fits the cards and is
          in the repository.
        type: int
        default: 0
